package failure

import (
	"slices"
	"strings"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

var kindVolume = schema.GroupKind{Kind: "PersistentVolume"}

// Harm is what goes with a deleted object.
type Harm int

const (
	// Harmless means that applying it again restores all.
	Harmless Harm = iota
	// TakesObjects is a CRD or a Namespace, whose objects go with it.
	TakesObjects
	// TakesData is a volume, or an object whose volumes go with it.
	TakesData
)

// Loss is an object that is deleted.
type Loss struct {
	*contents.Item
	Harm Harm
	// Note says how it loses data, where its kind does not.
	Note string
}

func (l Loss) String() string {
	if l.Note == "" {
		return l.Item.String()
	}
	return l.Item.String() + " (" + l.Note + ")"
}

// Deletion is all that one act deletes, down through the releases and Kustomizations among it.
type Deletion struct {
	Losses []Loss
	// Incomplete means that it also deletes the objects of something that is not at hand.
	Incomplete bool
}

// Harmful returns the losses that applying again does not restore, the worst first.
func (d Deletion) Harmful() []Loss {
	harmful := slices.DeleteFunc(slices.Clone(d.Losses), func(loss Loss) bool { return loss.Harm == Harmless })
	slices.SortStableFunc(harmful, func(a, b Loss) int { return int(b.Harm - a.Harm) })
	return harmful
}

// Uninstall is what goes when a release is uninstalled, or a pruning Kustomization deleted.
// Kept objects, hooks and a chart's crds directory stay.
func Uninstall(index *contents.Index, applier *fleet.Applier) Deletion {
	var deletion Deletion
	deletion.empty(index, applier, IsKept)
	return deletion
}

// Remediate is what goes when a failed action is answered with an uninstall. If an install follows, it makes its hooks anew.
func Remediate(index *contents.Index, applier *fleet.Applier, action Action) Deletion {
	deletion := Uninstall(index, applier)
	for _, item := range index.Of(applier) {
		if action.Retries == 0 || !item.IsHook() || HarmOf(item) != TakesData {
			continue
		}
		if policy := item.Object.GetAnnotations()["helm.sh/hook-delete-policy"]; policy == "" || strings.Contains(policy, "before-hook-creation") {
			deletion.add(index, item, false)
		}
	}
	return deletion
}

// Cleanup is what cleanupOnFail may delete: any object that the upgrade creates, kept or not.
func Cleanup(index *contents.Index, applier *fleet.Applier) Deletion {
	var deletion Deletion
	deletion.empty(index, applier, func(*fleet.Object) bool { return false })
	return deletion
}

// Delete is what goes when one object is deleted, whatever its annotations say.
func Delete(index *contents.Index, item *contents.Item) Deletion {
	var deletion Deletion
	deletion.add(index, item, false)
	return deletion
}

func (d *Deletion) empty(index *contents.Index, applier *fleet.Applier, spared func(*fleet.Object) bool) {
	d.Incomplete = d.Incomplete || applier.State != fleet.Resolved
	sweeps := sweepsClaims(applier)
	for _, item := range index.Of(applier) {
		if item.Object == nil || !item.IsHook() && !item.Object.FromCRDsDir && !spared(item.Object) {
			d.add(index, item, sweeps)
		}
	}
}

func (d *Deletion) add(index *contents.Index, item *contents.Item, sweeps bool) {
	d.Losses = append(d.Losses, lossOf(item, sweeps))
	if item.Object == nil {
		return
	}
	// Only a child is followed: the root may declare itself.
	if child := item.Object.Declares; child != nil && child.Parent == item.Applier && EmptiesOnDeletion(child) {
		d.empty(index, child, IsKept)
	}
}

func lossOf(item *contents.Item, sweeps bool) Loss {
	loss := Loss{Item: item}
	switch {
	case item.GroupKind == fleet.KindPVC, item.Entry != nil && item.Entry.Contract.DeletionLosesData:
		loss.Harm = TakesData
	case item.GroupKind == kindVolume && item.Object != nil:
		// A volume that is written by hand is retained unless it says otherwise.
		if policy := fieldpath.Text(item.Object.Object, "spec", "persistentVolumeReclaimPolicy"); policy != "" && policy != "Retain" {
			loss.Harm = TakesData
		}
	case item.GroupKind == fleet.KindCRD, item.GroupKind == fleet.KindNamespace:
		loss.Harm = TakesObjects
	case item.GroupKind == contents.KindStatefulSet && item.Object != nil && len(fieldpath.Select(item.Object.Object, "spec.volumeClaimTemplates[]")) > 0:
		policy := fieldpath.Select(item.Object.Object, "spec.persistentVolumeClaimRetentionPolicy.whenDeleted")
		if len(policy) > 0 && policy[0].Text() == "Delete" {
			loss.Harm, loss.Note = TakesData, "its claims go with it"
		} else if sweeps {
			loss.Harm, loss.Note = TakesData, "a delete hook may remove its claims"
		}
	}
	return loss
}

// IsKept reports whether an annotation or label spares the object when its applier drops it or is deleted.
func IsKept(object *fleet.Object) bool {
	if object.Applier.Release == nil {
		return object.Marked("prune", "disabled") || object.Marked("reconcile", "disabled") || object.Marked("ssa", "ignore")
	}
	return strings.EqualFold(strings.TrimSpace(object.GetAnnotations()["helm.sh/resource-policy"]), "keep")
}

// EmptiesOnDeletion reports whether deleting the applier deletes what it applied.
func EmptiesOnDeletion(applier *fleet.Applier) bool {
	if applier.Suspended() || applier.Release != nil {
		return !applier.Suspended()
	}
	policy := applier.Kustomization.GetDeletionPolicy()
	return policy != kustomizev1.DeletionPolicyOrphan && (policy != kustomizev1.DeletionPolicyMirrorPrune || applier.Kustomization.Spec.Prune)
}

// sweepsClaims recognises a delete hook in a chart that is allowed to delete volume claims.
func sweepsClaims(applier *fleet.Applier) bool {
	if applier.Release == nil || applier.Release.GetUninstall().DisableHooks || !slices.ContainsFunc(applier.Objects, func(object *fleet.Object) bool {
		return (slices.Contains(object.Hooks, "pre-delete") || slices.Contains(object.Hooks, "post-delete")) && object.RunsToCompletion()
	}) {
		return false
	}
	return slices.ContainsFunc(contents.Grants(applier), func(grant contents.Grant) bool {
		return slices.Contains(grant.Resources, "persistentvolumeclaims") &&
			slices.ContainsFunc(grant.Verbs, func(verb string) bool { return verb == "*" || strings.HasPrefix(verb, "delete") })
	})
}

// HarmIfUninstalled is HarmOf, with what the delete hooks of the item's release may do.
func HarmIfUninstalled(item *contents.Item) Harm {
	return lossOf(item, item.GroupKind == contents.KindStatefulSet && sweepsClaims(item.Applier)).Harm
}

// HarmOf is what goes with the item itself.
func HarmOf(item *contents.Item) Harm { return lossOf(item, false).Harm }
