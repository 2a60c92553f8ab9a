package resolve

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// sourceRef names a Flux source on one API server.
type sourceRef struct{ target, kind, namespace, name string }

func (s sourceRef) String() string { return s.kind + " " + s.namespace + "/" + s.name }

func (s sourceRef) key() fleet.Key {
	return fleet.Key{GroupKind: schema.GroupKind{Group: fleet.SourceGroup, Kind: s.kind}, Namespace: s.namespace, Name: s.name}
}

// artifact is a source's content on disk.
type artifact struct {
	tree source.Tree
	// layout and reads are set when it was put together from other sources.
	layout source.Layout
	reads  inputs.Set
	// foreign marks pulled content, whose files the user cannot edit here.
	foreign bool
	// err is set when it could not be written.
	err error
}

// sourceLookup is an artifact, or the reason why there is none.
type sourceLookup struct {
	artifact *artifact
	// object is the source's manifest, where the repo has one.
	object *fleet.Object
	// undeclared means that no manifest is known so far, so waiting may help.
	undeclared  bool
	id          unchecked.ID
	reason, fix string
	// problem is set when the repo shows that the source cannot produce an artifact.
	problem *finding.Finding
}

// ownSource identifies the source that serves this repo.
type ownSource struct {
	namespace, name string
	// url is canonical, and empty until known.
	url string
	// declared means that the root Kustomization is in the repo and names the source.
	declared bool
	// root is the directory that it serves, where that is not the repo's root.
	root string
}

// maxSourceNesting stops sources that include each other.
const maxSourceNesting = 8

// findSource returns the content of a GitRepository, OCIRepository, Bucket or ExternalArtifact.
func (c *run) findSource(ref sourceRef) sourceLookup { return c.findNestedSource(ref, 0) }

func (c *run) findNestedSource(ref sourceRef, depth int) sourceLookup {
	object := c.sourceObject(ref)
	lookup := sourceLookup{object: object, id: unchecked.SourceUnknown, fix: fmt.Sprintf("Run `fluxgate pull`, or give a checkout with --source %s=DIR.", ref.name)}
	dir := c.mappedDir(ref)
	switch {
	case depth > maxSourceNesting:
		lookup.reason, lookup.fix = ref.String()+" includes itself", "Break the cycle."
	case dir != "":
		return c.withIncludes(lookup, ref, asServedBy(ref.kind, c.checkout(dir, object)), depth)
	case ref.kind == sourcev1.ExternalArtifactKind:
		return c.generatedArtifact(lookup, ref, depth)
	case ref.kind == sourcev1.HelmChartKind && object != nil:
		return c.packagedChart(lookup, ref)
	case c.isOwn(ref, object):
		return c.withIncludes(lookup, ref, asServedBy(ref.kind, c.checkout(cmp.Or(c.own.root, c.Root), object)), depth)
	case object == nil:
		lookup.undeclared, lookup.reason = true, "its source, "+ref.String()+", is not in the repo"
		lookup.fix = fmt.Sprintf("Give a checkout with --source %s=DIR; --source %[1]s=. says that it is this repo.", ref.name)
	default:
		if pulled := c.pulledSource(&lookup, ref); pulled != nil {
			return c.withIncludes(lookup, ref, pulled, depth)
		}
		c.explainSubdirectory(&lookup, ref)
	}
	return lookup
}

// mappedDir returns the checkout that the user gave for a source, or "".
func (c *run) mappedDir(ref sourceRef) string {
	return cmp.Or(c.Sources[ref.kind+"/"+ref.namespace+"/"+ref.name], c.Sources[ref.namespace+"/"+ref.name], c.Sources[ref.name])
}

// isOwn reports whether a source serves this repo as it is: it is the root's, or has the same address and revision.
func (c *run) isOwn(ref sourceRef, object *fleet.Object) bool {
	if ref.name == c.own.name && (ref.namespace == c.own.namespace || c.cluster.Standalone) {
		return true
	}
	if object == nil || ref.kind != sourcev1.GitRepositoryKind {
		return false
	}
	url := source.CanonicalURL(fieldpath.Text(object.Object, "spec", "url"))
	if own := c.cluster.Find("", sourceRef{kind: ref.kind, namespace: c.own.namespace, name: c.own.name}.key()); own != nil {
		return url == source.CanonicalURL(fieldpath.Text(own.Object, "spec", "url")) && revisionOf(object) == revisionOf(own)
	}
	onMainBranch := slices.Contains([]string{"main", "master"}, revisionOf(object))
	return onMainBranch && url != "" && (url == c.own.url || c.Git.Prefix == "" && c.isRemote(url))
}

// revisionOf follows source-controller's precedence among the fields of spec.ref.
func revisionOf(repository *fleet.Object) string {
	field := func(name string) string { return fieldpath.Text(repository.Object, "spec", "ref", name) }
	if name := field("name"); field("commit") == "" && path.Dir(name) == "refs/heads" {
		return path.Base(name)
	}
	return cmp.Or(field("commit"), field("name"), field("semver"), field("tag"), field("branch"), "master")
}

// electOwnSource settles which source is this repo when nothing says: the one whose users' paths exist here.
func (c *run) electOwnSource(root *fleet.Applier) {
	if c.own.declared || c.cluster.Find("", sourceRef{kind: sourcev1.GitRepositoryKind, namespace: c.own.namespace, name: c.own.name}.key()) != nil {
		return
	}
	view := source.NewView(source.Tree{Root: c.Root})
	defer func() { c.reads.Include(view.Reads) }()
	var elected sourceRef
	votes := map[sourceRef]int{}
	for _, object := range root.Objects {
		ref, dir, ok := sourceAndPath(object.Declares)
		if !ok {
			continue
		}
		if c.isOwn(ref, c.cluster.Find(ref.target, ref.key())) {
			return
		}
		dir = path.Join("/", dir)
		// A near miss for the bootstrap source is a slip, and not this repo's other name.
		slip := ref.name == c.own.name || text.Nearest(ref.name, []string{c.own.name}) != ""
		switch {
		case slip && c.cluster.Find(ref.target, ref.key()) == nil:
		case dir == "/":
		case view.Exists(view.Join(dir)),
			source.IsPushed(ref.kind) && slices.ContainsFunc(c.sourceRoots(), func(root string) bool { return view.Exists(view.Join(root + dir)) }):
			votes[ref] += 2
		case path.Dir(dir) != "/" && view.Exists(view.Join(path.Dir(dir))):
			votes[ref]++
		}
		if votes[ref] > votes[elected] {
			elected = ref
		}
	}
	if elected.name == "" {
		return
	}
	c.own.namespace, c.own.name = elected.namespace, elected.name
	if c.cluster.Find(elected.target, elected.key()) == nil && c.Sources[elected.name] == "" && !c.cluster.Standalone {
		c.cluster.AddUnchecked(unchecked.SourceUnknown, elected.kind+"/"+elected.namespace+"/"+elected.name, "the source is not in the repo, and is taken to be this repo since its users' paths are here",
			fmt.Sprintf("Confirm it with --source %s=. or under sources in .fluxgate.yaml.", elected.name))
	}
}

// sourceAndPath returns where an applier reads a directory from, if it reads one from a repo.
func sourceAndPath(applier *fleet.Applier) (ref sourceRef, dir string, ok bool) {
	switch {
	case applier == nil:
		return ref, "", false
	case applier.Release == nil:
		ref, dir = sourceOf(applier), applier.Kustomization.Spec.Path
	case applier.Release.Spec.Chart != nil:
		chart := applier.Release.Spec.Chart.Spec
		ref = sourceRef{target: applier.Home(), kind: chart.SourceRef.Kind, namespace: cmp.Or(chart.SourceRef.Namespace, applier.Namespace()), name: chart.SourceRef.Name}
		dir = chart.Chart
	}
	return ref, dir, slices.Contains([]string{sourcev1.GitRepositoryKind, sourcev1.OCIRepositoryKind, sourcev1.BucketKind}, ref.kind)
}

func sourceOf(kustomization *fleet.Applier) sourceRef {
	written := kustomization.Kustomization.Spec.SourceRef
	return sourceRef{target: kustomization.Home(), kind: written.Kind, namespace: cmp.Or(written.Namespace, kustomization.Namespace()), name: written.Name}
}
