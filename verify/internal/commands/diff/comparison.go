package diff

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// comparison is one cluster in two revisions.
type comparison struct {
	*run
	before, after *side
	// fresh is the working tree as a new cluster would get it, where after holds releases as upgrades. Otherwise it is nil.
	fresh *side

	// These cost time, and most clusters of a fleet never need them.
	masker func() *redact.Masker
	// secretsDigest tells apart the clusters that would mask the same object differently.
	secretsDigest func() [sha256.Size]byte
	items         func() *contents.Index
	headItems     func() *contents.Index
	headOrder     func() *order.Graph

	// reinstalled holds the base's releases that are uninstalled because their target changes,
	// and forced the base's objects that are deleted because they cannot be updated, with the refusal.
	reinstalled map[*fleet.Applier]bool
	forced      map[*fleet.Object]finding.Finding
	// undeployed holds the releases, as they are now, whose changed chart Flux will not pick up.
	undeployed map[*fleet.Applier]bool
	causes     map[*fleet.Object]deletionCause

	findings  []finding.Finding
	unchecked []finding.Unchecked
	changes   []Change
	upgrades  []Upgrade
	// touched holds the ids of the objects that the change creates or alters.
	touched map[string]bool
}

// side is a cluster in one revision.
type side struct {
	*fleet.Cluster
	objects  map[place]*fleet.Object
	appliers map[string]*fleet.Applier
}

// place identifies an object among all the API servers of a cluster.
type place struct {
	target string
	fleet.Key
}

func newSide(cluster *fleet.Cluster) *side {
	s := &side{Cluster: cluster, objects: make(map[place]*fleet.Object, len(cluster.Objects)), appliers: map[string]*fleet.Applier{}}
	for _, object := range slices.Backward(cluster.Objects) {
		s.objects[s.placeOf(object)] = object
	}
	for _, applier := range slices.Backward(cluster.Appliers) {
		s.appliers[identityOf(applier)] = applier
	}
	return s
}

// placeOf leaves out the namespace that kustomize may have given a cluster-scoped object.
func (s *side) placeOf(object *fleet.Object) place {
	key := object.Key()
	if key.Namespace != "" {
		if namespaced, known := s.Scope(key.GroupKind); known && !namespaced {
			key.Namespace = ""
		}
	}
	return place{object.Applier.Target, key}
}

// identityOf is empty for the root, which stays the same applier whatever the repo calls it.
func identityOf(applier *fleet.Applier) string {
	if applier.Parent == nil {
		return ""
	}
	return applier.Home() + " " + applier.ID()
}

// same returns this side's form of an applier of the other side, or nil.
func (s *side) same(applier *fleet.Applier) *fleet.Applier { return s.appliers[identityOf(applier)] }

// hides reports whether this side may hold the objects of the other side's applier unseen.
func (s *side) hides(applier *fleet.Applier) bool {
	for ; applier != nil; applier = applier.Parent {
		if same := s.same(applier); same != nil {
			return same.State != fleet.Resolved
		}
	}
	return false
}

func newComparison(r *run, before, after *fleet.Cluster) *comparison {
	c := &comparison{
		run: r, before: newSide(before), after: newSide(after),
		masker: sync.OnceValue(func() *redact.Masker { return redact.NewMasker(slices.Concat(before.SecretValues, after.SecretValues)) }),
		secretsDigest: sync.OnceValue(func() [sha256.Size]byte {
			return sha256.Sum256(fmt.Appendf(nil, "%q %q", before.SecretValues, after.SecretValues))
		}),
		items:       sync.OnceValue(func() *contents.Index { return contents.New(before, r.head.Catalogue()) }),
		headOrder:   sync.OnceValue(func() *order.Graph { return order.New(after) }),
		reinstalled: map[*fleet.Applier]bool{}, forced: map[*fleet.Object]finding.Finding{}, undeployed: map[*fleet.Applier]bool{},
		causes: map[*fleet.Object]deletionCause{}, touched: map[string]bool{},
	}
	c.headItems = sync.OnceValue(func() *contents.Index { return contents.New(cmp.Or(c.fresh, c.after).Cluster, r.head.Catalogue()) })
	return c
}

// successor returns what an object of the base becomes, or nil.
func (c *comparison) successor(old *fleet.Object) *fleet.Object {
	first := c.after.objects[c.before.placeOf(old)]
	if first == nil || identityOf(first.Applier) == identityOf(old.Applier) {
		return first
	}
	// Of two owners, the one that it had before is the one that counts.
	owners := c.after.Copies(first.Key())
	if index := slices.IndexFunc(owners, func(owner *fleet.Object) bool {
		return owner.Applier.Target == old.Applier.Target && identityOf(owner.Applier) == identityOf(old.Applier)
	}); index >= 0 {
		return owners[index]
	}
	return first
}

// survivors calls visit for each applier that both revisions declare.
func (c *comparison) survivors(visit func(old, now *fleet.Applier)) {
	for _, now := range c.after.Appliers {
		if old := c.before.same(now); old != nil && old.Object != nil && now.Object != nil && c.after.same(now) == now {
			visit(old, now)
		}
	}
}

func (c *comparison) report(rule string, severity finding.Severity, found finding.Finding) {
	found.Rule, found.Severity = rule, severity
	c.findings = append(c.findings, found)
}

// inWorkingTree turns a position in the base into one that can be opened now. In a file that has been
// edited above it, that is the first edited line.
func (c *comparison) inWorkingTree(at finding.Position) finding.Position {
	old, _ := yamlfile.Read(filepath.Join(c.base.Root(), at.File))
	now, err := yamlfile.Read(filepath.Join(c.head.Root(), at.File))
	if err != nil {
		return at
	}
	common := 0
	for common < min(len(old), len(now)) && old[common] == now[common] {
		common++
	}
	if common < len(old) {
		lines := bytes.Count(bytes.TrimSuffix(now, []byte("\n")), []byte("\n")) + 1
		at.Line = cmp.Or(min(at.Line, bytes.Count(now[:common], []byte("\n"))+1, lines), 1)
	}
	return at
}

// topLevelKey returns the line of a key in a file of the working tree, or its first.
func (c *comparison) topLevelKey(file, key string) finding.Position {
	content, _ := yamlfile.Read(filepath.Join(c.head.Root(), file))
	index := slices.IndexFunc(bytes.Split(content, []byte("\n")), func(line []byte) bool { return bytes.HasPrefix(line, []byte(key+":")) })
	return finding.Position{File: file, Line: max(index, 0) + 1}
}
