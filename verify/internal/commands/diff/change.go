package diff

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// Action is what a merge does to an object.
type Action string

// The actions, in the order in which they are listed.
const (
	Deleted Action = "deleted"
	// Recreated means that it is deleted, and then made again from the working tree.
	Recreated Action = "recreated"
	// Orphaned means that it leaves the repo and stays in the cluster.
	Orphaned Action = "orphaned"
	Changed  Action = "changed"
	Created  Action = "created"
)

var actions = []Action{Deleted, Recreated, Orphaned, Changed, Created}

// Change is what a merge does to one object, in the clusters where it does the same.
type Change struct {
	Action Action `json:"action"`
	// Object is Kind/namespace/name, and Applier the Kustomization or release that applies it.
	Object  string `json:"object"`
	Applier string `json:"applier"`
	// Target is the kubeConfig reference of an object that goes to another API server.
	Target   string   `json:"target,omitempty"`
	Note     string   `json:"note,omitempty"`
	Fields   []Field  `json:"fields"`
	Clusters []string `json:"clusters"`
	// sharers is set in print, for a change that stands for the same one in all of these objects.
	sharers []string
}

// listChanges records what happens to each object whose form is known in both revisions.
func (c *comparison) listChanges() {
	inherited := map[*fleet.Object]bool{}
	for _, old := range c.before.Objects {
		now := c.successor(old)
		switch {
		case now != nil && !inherited[now] && (now.Applier == c.after.same(old.Applier) || len(c.before.Copies(old.Key())) == 1):
			inherited[now] = true
			c.listUpdate(old, now)
		case now != nil, c.after.hides(old.Applier):
		case c.causeOf(old).cause == old:
			c.add(Deleted, old, "", nil)
		case c.causeOf(old).cause != nil:
			c.add(Deleted, old, "goes with "+c.causeOf(old).cause.ID(), nil)
		default:
			c.add(Orphaned, old, "stays in the cluster", nil)
		}
	}
	for _, now := range c.after.Objects {
		if !inherited[now] && c.before.objects[c.after.placeOf(now)] == nil && !c.before.hides(now.Applier) {
			c.add(Created, now, "", c.fieldsOf(nil, now))
		}
	}
	c.survivors(c.noteUnseen)
}

func (c *comparison) listUpdate(old, now *fleet.Object) {
	action := Changed
	var notes []string
	if c.causeOf(old).cause != nil {
		action = Recreated
	}
	if identityOf(old.Applier) != identityOf(now.Applier) {
		notes = append(notes, "moves from "+old.Applier.ID())
	}
	fields := c.fieldsOf(old, now)
	if old.CipherDigest != now.CipherDigest && len(fields) == 0 {
		notes = append(notes, "its encrypted content changes")
	}
	if action == Recreated || len(notes)+len(fields) > 0 {
		c.add(action, now, strings.Join(notes, "; "), fields)
	}
}

func (c *comparison) add(action Action, object *fleet.Object, note string, fields []Field) {
	switch applier := c.after.same(object.Applier); {
	case c.isHeldBack(applier):
		note = strings.TrimPrefix(note+"; only once the chart's version is raised", "; ")
	case object.IsHookOf("install") && !object.IsHookOf("upgrade") && c.before.same(object.Applier) != nil && !c.reinstalled[c.before.same(object.Applier)]:
		note = strings.TrimPrefix(note+"; a hook of the install alone, which an upgrade does not run", "; ")
	case c.undeployed[applier]:
		note = strings.TrimPrefix(note+"; what comes from the chart's edits waits until its version is raised", "; ")
	}
	c.touched[object.ID()] = true
	c.changes = append(c.changes, Change{
		Action: action, Object: c.masker().Text(object.ID()), Applier: object.Applier.ID(), Target: object.Applier.Target,
		Note: note, Fields: append([]Field{}, fields...), Clusters: []string{c.after.Name},
	})
}

// noteUnseen lists as unchecked an applier whose objects could not be compared, unless that is already said.
func (c *comparison) noteUnseen(old, now *fleet.Applier) {
	skip := func(id unchecked.ID, reason, fix string) {
		c.unchecked = append(c.unchecked, finding.Unchecked{ID: id, Object: now.ID(), Reason: reason, Fix: fix})
	}
	switch {
	case old.State == fleet.Broken && now.State == fleet.Broken:
		skip(unchecked.BuildBroken, "it fails to build in both revisions, so what changes in it is unknown", "Run `fluxgate verify` to see the error.")
	case now.State == fleet.Broken:
		skip(unchecked.BuildBroken, "it fails to build now, so what changes in it is unknown", "Correct the error first.")
	case old.State == fleet.Broken:
		skip(unchecked.BuildBroken, "it fails to build in the base, so what changes in it is unknown", "None: compare with an earlier revision that builds.")
	case old.State == fleet.Unavailable && now.State == fleet.Resolved:
		skip(unchecked.ChartNotPulled, "its chart or source in the base is not at hand, so what changes in it is unknown", "Pass --pull, which pulls for both revisions.")
	case now.State == fleet.Unavailable && c.sourceChanges(now):
		// Its own unchecked entry then counts as part of the change.
		c.touched[now.ID()] = true
	}
}

// sourceChanges reports whether the change touches the source or the values of an applier.
func (c *comparison) sourceChanges(applier *fleet.Applier) bool {
	changed := func(kind, namespace, name string) bool {
		return c.touched[kind+"/"+cmp.Or(namespace, applier.Namespace())+"/"+name]
	}
	if applier.Release == nil {
		source := applier.Kustomization.Spec.SourceRef
		return changed(source.Kind, source.Namespace, source.Name)
	}
	spec := applier.Release.Spec
	for _, values := range spec.ValuesFrom {
		if changed(values.Kind, "", values.Name) {
			return true
		}
	}
	if spec.Chart != nil {
		source := spec.Chart.Spec.SourceRef
		return changed(source.Kind, source.Namespace, source.Name)
	}
	return spec.ChartRef != nil && changed(spec.ChartRef.Kind, spec.ChartRef.Namespace, spec.ChartRef.Name)
}

// mergeChanges joins the changes that differ only in their clusters, and sorts them.
func mergeChanges(changes []Change) []Change {
	merged, indexes := []Change{}, map[string]int{}
	for _, change := range changes {
		clusters := change.Clusters
		change.Clusters = nil
		// A Change holds only strings.
		encoded, _ := json.Marshal(change)
		index, seen := indexes[string(encoded)]
		if !seen {
			index, indexes[string(encoded)] = len(merged), len(merged)
			merged = append(merged, change)
		}
		merged[index].Clusters = append(merged[index].Clusters, clusters...)
	}
	for i := range merged {
		slices.Sort(merged[i].Clusters)
		merged[i].Clusters = slices.Compact(merged[i].Clusters)
	}
	slices.SortStableFunc(merged, func(a, b Change) int {
		return cmp.Or(
			len(b.Clusters)-len(a.Clusters), slices.Compare(a.Clusters, b.Clusters),
			slices.Index(actions, a.Action)-slices.Index(actions, b.Action), cmp.Compare(a.Applier, b.Applier), cmp.Compare(a.Object, b.Object))
	})
	return merged
}
