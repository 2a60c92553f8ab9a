package diff

import (
	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// fate says whether Flux deletes an object of the base.
type fate struct {
	// cause is the object whose deletion or change starts it: the object itself, or a Kustomization or release above it.
	// It is nil for an object that stays.
	cause *fleet.Object
	// racy means that the same change also turns pruning off, which may or may not arrive in time.
	racy bool
}

func (c *comparison) fateOf(object *fleet.Object) fate {
	known, found := c.fates[object]
	if !found {
		known = c.decideFate(object)
		c.fates[object] = known
	}
	return known
}

func (c *comparison) decideFate(object *fleet.Object) fate {
	owner := object.Applier
	if _, forced := c.forced[object]; forced {
		return fate{cause: object}
	}
	if len(object.Hooks) > 0 || object.FromCRDsDir || failure.IsKept(object) {
		return fate{}
	}
	successor := c.successor(object)
	if emptied := c.emptying(owner); emptied.cause != nil {
		// A parent applies before it prunes, and so has relabelled what it takes over from a child.
		if successor != nil && owner.Release == nil && successor.Applier == c.after.same(owner.Parent) {
			return fate{}
		}
		return emptied
	}

	now := c.after.same(owner)
	switch {
	case now == nil, now.State != fleet.Resolved, successor != nil && successor.Applier == now:
		return fate{}
	case now.Target != owner.Target:
		// The old API server is no longer looked at.
		return fate{}
	case owner.Release != nil:
		return fate{cause: object}
	case !owner.Kustomization.Spec.Prune && !now.Kustomization.Spec.Prune, successor != nil && c.takesOverFirst(successor.Applier, now):
		return fate{}
	}
	return fate{cause: object, racy: !now.Kustomization.Spec.Prune}
}

// emptying is the fate of all that an applier holds.
func (c *comparison) emptying(applier *fleet.Applier) fate {
	switch {
	case applier.Parent == nil:
		return fate{}
	case failure.EmptiesOnDeletion(applier) && c.fateOf(applier.Object).cause != nil:
		return c.fateOf(applier.Object)
	case c.reinstalled[applier]:
		return fate{cause: applier.Object}
	}
	return fate{}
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
