package diff

import (
	"context"
	"fmt"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/server/dryrun"
)

// checkUpdates has the API server try each changed object on top of its earlier form.
func (c *comparison) checkUpdates(ctx context.Context) error {
	var updates []dryrun.Update
	for _, old := range c.before.Objects {
		if now := c.successor(old); now != nil && (now.Digest != old.Digest || dryrun.IsSentAgain(c.after.Cluster, now)) &&
			!c.isHeldBack(now.Applier) && c.causeOf(old).cause == nil {
			updates = append(updates, dryrun.Update{Before: old, After: now})
			c.checkResize(old, now)
		}
	}
	server := c.head.DryRun()
	if server == nil || len(updates) == 0 {
		return nil
	}
	// These verdicts are known by now. They mark what is refused by itself, which is no fault of the update.
	for _, cluster := range []*fleet.Cluster{c.before.Cluster, c.after.Cluster} {
		if _, err := server.Check(ctx, cluster); err != nil {
			return err
		}
	}
	c.after.Unchecked = nil
	refusals, err := server.CheckUpdates(ctx, c.before.Cluster, c.after.Cluster, updates)
	c.unchecked = append(c.unchecked, c.after.Unchecked...)
	for _, refusal := range refusals {
		if dryrun.Replaces(refusal.After) {
			c.forced[refusal.Before] = refusal.Findings[0]
			continue
		}
		for _, found := range refusal.Findings {
			switch kind := refusal.After.Key().GroupKind; {
			case found.Rule != ruleid.ImmutableField, dryrun.IsSentAgain(c.after.Cluster, refusal.After):
			case kind == fleet.KindCRD:
				found.Fix = "Undo this change: to replace a CRD deletes every object of its kind."
			case lossOf(c.itemOf(refusal.Before), false).rank > 0:
				found.Fix = "Undo this change, or add a second object and move the data. A rename deletes the data."
			case refusal.After.Applier.Release == nil && isReplaceable(refusal.After):
				found.Fix += " Or annotate it with " + refusal.After.Mark("force") + ": enabled to have it deleted and made again."
			}
			c.findings = append(c.findings, found)
		}
	}
	// What is deleted by force takes along all that it applied.
	clear(c.causes)
	return err
}

// isReplaceable reports whether deleting the object is sure to lose nothing.
func isReplaceable(object *fleet.Object) bool {
	return slices.Contains([]string{"Job", "Deployment", "DaemonSet", "ConfigMap", "Secret", "RoleBinding", "ClusterRoleBinding", "StorageClass"}, object.GetKind())
}

func (c *comparison) reportForced(object *fleet.Object, total *deletionSummary) {
	found := c.forced[object]
	found.Detail, found.Cause = found.Message, ""
	found.Message = fmt.Sprintf("the API server refuses to update it, so force deletes it and makes it again%s", consequence(object, total))
	if len(total.irreversible) == 0 {
		found.Fix = "Do nothing if it may be missing for a moment; a Job runs again."
		c.report(ruleid.ForceRecreates, finding.Note, found)
		return
	}
	found.Fix = "Undo the change, or move the data to an object of another name." + acknowledgement(object)
	c.report(ruleid.ForceRecreates, finding.Error, found)
}
