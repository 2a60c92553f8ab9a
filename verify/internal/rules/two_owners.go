package rules

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var twoOwners = Rule{
	ID: ruleid.TwoOwners, Harm: finding.LosesData, Severity: finding.Warning,
	Summary: "Two Kustomizations or releases apply the same object",
	Explanation: "They overwrite each other at every reconcile, and removing it from either may delete it for both. " +
		"It is an error when only one copy is protected from pruning, since the other strips the protection, except on Flux's own namespace. " +
		"The same happens when a cluster's gotk-sync.yaml names another cluster's path. " +
		"A copy marked kustomize.toolkit.fluxcd.io/ssa: Ignore or IfNotPresent does not count. " +
		"Two HelmReleases with one release name and storage namespace are an error: each upgrade deletes what the other installed.",
	Check: func(pass *Pass) []finding.Finding {
		findings, twins := sharedReleases(pass)
		shared := len(findings)
		for _, object := range pass.Objects {
			copies := pass.Copies(object.Key())
			if len(copies) < 2 || !competes(object) {
				continue
			}
			first := copies[slices.IndexFunc(copies, func(other *fleet.Object) bool {
				return other.Applier.Target == object.Applier.Target && competes(other)
			})]
			if first.Applier == object.Applier || twins[object.Applier] || neverPruned(first) && first.Digest == object.Digest {
				continue
			}
			if takesOverFromEntry(object.Applier, first.Applier) {
				findings = append(findings, leavesEntryFinding(pass, object.Applier))
				continue
			}
			found := object.Finding(
				fmt.Sprintf("it has two owners, %s and %s (%s), which overwrite each other", object.Applier.ID(), first.Applier.ID(), first.Source.Locate()),
				"Keep it in one of them, and make the other depend on that one.")
			// A parent that also picks up its children's files does so for all of them.
			if found.Cause = first.Applier.ID(); !order.Within(object.Applier, first.Applier) {
				found.Cause += object.Applier.ID()
			}
			if first.Digest == object.Digest {
				found.Message = fmt.Sprintf("it has two owners, %s and %s, and removing it from either may delete it for both", object.Applier.ID(), first.Applier.ID())
			} else if first.Applier.Release == nil && object.Applier.Release == nil && neverPruned(first) != neverPruned(object) &&
				object.Key() != (fleet.Key{GroupKind: fleet.KindNamespace, Name: pass.FluxNamespace()}) {
				found.Severity, found.Message = finding.Error, found.Message+"; only one copy disables pruning, so that protection is lost"
			}
			findings = append(findings, found)
		}
		joinBy(findings[shared:], func(found finding.Finding) string { return found.File })
		// Each app may bring its own copy of one source.
		joinBy(findings[shared:], func(found finding.Finding) string {
			kind, _, _ := strings.Cut(found.Object, "/")
			return kind + "/" + path.Base(found.Object)
		})
		return findings
	},
}

// takesOverFromEntry recognises the Kustomization of flux bootstrap in an entry that it does not apply.
func takesOverFromEntry(applier, root *fleet.Applier) bool {
	return root.Object == nil && applier.Parent == root && applier.Release == nil && applier.Name() == fleet.DefaultFluxNamespace
}

func leavesEntryFinding(pass *Pass, sync *fleet.Applier) finding.Finding {
	found := sync.Object.Finding(
		fmt.Sprintf("it stands in %s but applies %s, so Flux leaves the one for the other, and prunes what only the first holds", pass.Entry, sync.Kustomization.Spec.Path),
		"Write ./"+pass.Entry+".", "spec", "path")
	found.Cause = sync.ID()
	return found
}

// joinBy gives one cause to the findings that share a key and had several.
func joinBy(findings []finding.Finding, key func(finding.Finding) string) {
	first, several := map[string]string{}, map[string]bool{}
	for _, found := range findings {
		k := key(found)
		first[k] = cmp.Or(first[k], found.Cause)
		several[k] = several[k] || first[k] != found.Cause
	}
	for i, found := range findings {
		if several[key(found)] {
			findings[i].Cause = key(found)
		}
	}
}

// sharedReleases reports each HelmRelease that manages the same Helm release as an earlier one, and returns those too.
func sharedReleases(pass *Pass) (findings []finding.Finding, twins map[*fleet.Applier]bool) {
	twins = map[*fleet.Applier]bool{}
	owners := map[[3]string]*fleet.Applier{}
	for _, applier := range pass.Appliers {
		if applier.Release == nil || applier.Suspended() || !competes(applier.Object) {
			continue
		}
		name, storage := applier.Release.GetReleaseName(), applier.Release.GetStorageNamespace()
		key := [3]string{applier.Target, storage, name}
		first := owners[key]
		if first == nil || fleet.HasPlaceholder(applier.Target+storage+name) {
			owners[key] = applier
			continue
		}
		twins[applier] = true
		found := applier.Object.Finding(
			fmt.Sprintf("%s also manages the Helm release %s in %s, so each upgrade deletes what the other installed", first.ID(), name, storage),
			"Give one of them another releaseName.", "spec", "releaseName")
		found.Severity = finding.Error
		findings = append(findings, found)
	}
	return findings, twins
}

// competes reports whether the applier keeps writing its copy.
func competes(object *fleet.Object) bool {
	return len(object.Hooks) == 0 && !object.FromCRDsDir && !object.Rejected && !object.Applier.Suspended() &&
		!object.Marked("ssa", "ignore") && !object.Marked("ssa", "ifnotpresent") && !object.Marked("reconcile", "disabled") &&
		!fleet.HasPlaceholder(object.ID())
}

func neverPruned(object *fleet.Object) bool { return object.Marked("prune", "disabled") }
