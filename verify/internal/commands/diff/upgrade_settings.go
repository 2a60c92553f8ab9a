package diff

import (
	"fmt"
	"maps"
	"slices"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

const replaceCRDs = "Set `upgrade.crds: CreateReplace` on the release, or apply the CRD from a Kustomization."

// reportStaleCRDs returns the ids of the objects whose CRD stays as it was, with its release, and of those that get none.
func (c *comparison) reportStaleCRDs() (staleFor map[string]*fleet.Applier, absent map[string]bool) {
	staleFor, absent = map[string]*fleet.Applier{}, map[string]bool{}
	for _, release := range c.after.Appliers {
		if release.Release == nil || release.Chart.Upgrade == nil {
			continue
		}
		var held []string
		for _, crd := range release.Chart.Upgrade.StaleCRDs {
			if slices.ContainsFunc(c.after.Copies(fleet.Key{GroupKind: fleet.KindCRD, Name: crd.Name}), func(other *fleet.Object) bool {
				return other.Applier != release && other.Applier.Target == release.Target
			}) {
				continue
			}
			held = append(held, crd.Name)
			for _, object := range c.after.OfKind(crd.Kind) {
				if object.Applier.Target != release.Target {
					continue
				}
				// An object that the base has shows that the CRD has come from elsewhere.
				if staleFor[object.ID()] = release; crd.Absent && len(c.before.OfKind(crd.Kind)) == 0 {
					absent[object.ID()] = true
					found := object.Finding(fmt.Sprintf("its CRD is new in the chart of %s, and `upgrade.crds: Skip` keeps the upgrade from creating "+
						"it", release.ID()), replaceCRDs, "kind")
					found.Cause = crd.Name
					c.report(ruleid.CRDNotUpgraded, finding.Error, found)
				}
			}
		}
		if len(held) > 0 {
			c.report(ruleid.CRDNotUpgraded, finding.Note, release.Object.Finding(
				"the upgrade does not apply what the chart changes in its crds directory: "+text.FirstFew(held, 3), replaceCRDs, "spec", "upgrade", "crds"))
		}
	}
	return staleFor, absent
}

// checkOwnership finds the objects that a release would have to adopt, and is told not to.
func (c *comparison) checkOwnership() {
	for _, now := range c.after.Appliers {
		if now.Release == nil || now.Suspended() || c.before.hides(now) {
			continue
		}
		action, refuses := "install", now.Release.GetInstall().DisableTakeOwnership
		if old := c.before.same(now); old != nil && !c.reinstalled[old] {
			action, refuses = "upgrade", now.Release.GetUpgrade().DisableTakeOwnership && c.isUpgraded(old, now)
		}
		for _, object := range now.Objects {
			held := c.before.objects[c.after.placeOf(object)]
			if !refuses || held == nil || len(object.Hooks) > 0 || object.FromCRDsDir || c.causeOf(held).cause != nil ||
				held.IsDeletedAt(fleet.HookSucceeded) || isOwnedBy(held, now.Release) {
				continue
			}
			found := now.Object.Finding(
				fmt.Sprintf("%s is already there, from %s, so Helm refuses the %s under %s.disableTakeOwnership", object.ID(), held.Applier.ID(),
					action, action),
				"Remove `"+action+".disableTakeOwnership` for this change, so that the release adopts it.", "spec", action,
				"disableTakeOwnership").Concerning(object.ID())
			found.Cause = now.ID()
			c.report(ruleid.OwnershipRefused, "", found)
		}
	}
}

// isOwnedBy is Helm's own test.
func isOwnedBy(object *fleet.Object, release *helmv2.HelmRelease) bool {
	annotations := fieldpath.Get(object.Object, "metadata", "annotations")
	return fieldpath.Text(object.Object, "metadata", "labels", "app.kubernetes.io/managed-by") == "Helm" &&
		fieldpath.Text(annotations, "meta.helm.sh/release-name") == fleet.ReleaseName(release) &&
		fieldpath.Text(annotations, "meta.helm.sh/release-namespace") == release.GetReleaseNamespace()
}

// checkPreservedValues finds the values that a change removes, and that the upgrade keeps.
func (c *comparison) checkPreservedValues(old, now *fleet.Applier) {
	if !now.Release.GetUpgrade().PreserveValues || c.reinstalled[old] || now.Suspended() || now.Chart.ValuesIncomplete {
		return
	}
	if removed := removedKeys(old.Chart.Values, now.Chart.Values, nil); len(removed) > 0 {
		c.report(ruleid.RemovedValueStays, "", now.Object.Finding(
			fmt.Sprintf("preserveValues keeps %s, which the change removes, so the release never matches Git and is upgraded without end",
				text.FirstFew(removed, 3)),
			"Set the value to what it should be, or remove `upgrade.preserveValues`.", "spec", "upgrade", "preserveValues"))
	}
}

func removedKeys(before, after map[string]any, above []any) (removed []string) {
	for _, key := range slices.Sorted(maps.Keys(before)) {
		path := append(slices.Clip(above), key)
		was, _ := before[key].(map[string]any)
		if value, kept := after[key]; !kept {
			removed = append(removed, fieldpath.String(path))
		} else if is, isMapping := value.(map[string]any); isMapping {
			removed = append(removed, removedKeys(was, is, path)...)
		}
	}
	return removed
}
