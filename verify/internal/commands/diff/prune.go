package diff

import (
	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// deletionCause says whether Flux deletes an object of the base.
type deletionCause struct {
	// cause is the object whose deletion or change starts it: the object itself, or a Kustomization or release above it.
	// It is nil for an object that stays.
	cause *fleet.Object
	// racy means that the same change also turns pruning off, which may or may not arrive in time.
	racy bool
}

func (c *comparison) causeOf(object *fleet.Object) deletionCause {
	known, found := c.causes[object]
	if !found {
		known = c.findCause(object)
		c.causes[object] = known
	}
	return known
}

func (c *comparison) findCause(object *fleet.Object) deletionCause {
	owner := object.Applier
	if _, forced := c.forced[object]; forced {
		return deletionCause{cause: object}
	}
	successor := c.successor(object)
	if c.isRerunAsHook(object, successor) {
		return deletionCause{cause: object}
	}
	if len(object.Hooks) > 0 || object.FromCRDsDir || failure.IsKept(object) {
		return deletionCause{}
	}
	if emptied := c.deletionOfContents(owner); emptied.cause != nil {
		// A parent applies before it prunes, and so has relabelled what it takes over from a child.
		if successor != nil && owner.Release == nil && successor.Applier == c.after.same(owner.Parent) {
			return deletionCause{}
		}
		return emptied
	}

	now := c.after.same(owner)
	switch {
	case now == nil, now.State != fleet.Resolved, successor != nil && successor.Applier == now && len(successor.Hooks) == 0 && !successor.FromCRDsDir:
		return deletionCause{}
	case now.Target != owner.Target:
		// The old API server is no longer looked at.
		return deletionCause{}
	case owner.Release != nil:
		return deletionCause{cause: object}
	case !owner.Kustomization.Spec.Prune && !now.Kustomization.Spec.Prune, successor != nil && c.takesOverFirst(successor.Applier, now):
		return deletionCause{}
	// One that waits for its parent to have applied this revision has its new spec by then.
	case !now.Kustomization.Spec.Prune && now.Parent != nil && c.takesOverFirst(now.Parent, now):
		return deletionCause{}
	}
	return deletionCause{cause: object, racy: !now.Kustomization.Spec.Prune}
}

// isRerunAsHook reports whether an upgrade deletes, as one of its hooks, an object that applying again does not restore.
func (c *comparison) isRerunAsHook(old, now *fleet.Object) bool {
	return now != nil && len(now.Hooks) > 0 && now.Applier == c.after.same(old.Applier) && failure.IsRecreatedAsHook(old, now) &&
		c.isUpgraded(old.Applier, now.Applier) && len(failure.Delete(c.items(), c.itemOf(old)).Harmful()) > 0
}

// deletionOfContents is the deletion of all that an applier holds.
func (c *comparison) deletionOfContents(applier *fleet.Applier) deletionCause {
	switch {
	case applier.Parent == nil:
		return deletionCause{}
	case failure.EmptiesOnDeletion(applier) && c.causeOf(applier.Object).cause != nil:
		return c.causeOf(applier.Object)
	case c.reinstalled[applier]:
		return deletionCause{cause: applier.Object}
	}
	return deletionCause{}
}

// takesOverFirst reports whether the new owner is sure to relabel an object before the old one prunes.
// That takes a dependsOn which the old owner already had, on a Kustomization of the same source:
// only then does it wait for the dependency to have applied this very revision.
func (c *comparison) takesOverFirst(taker, giver *fleet.Applier) bool {
	if taker.Release != nil || taker.Kustomization.Spec.SourceRef != giver.Kustomization.Spec.SourceRef {
		return false
	}
	return giver.ListsDependency(taker) && c.before.same(giver).ListsDependency(taker) && taker.Home() == giver.Home()
}
