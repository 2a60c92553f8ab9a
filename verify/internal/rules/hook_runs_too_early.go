package rules

import (
	"fmt"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var hookRunsTooEarly = Rule{
	ID:       ruleid.HookRunsTooEarly,
	Severity: finding.Error,
	Summary:  "A hook needs what its own chart makes only later",
	Explanation: "Helm runs `pre-install` hooks one at a time, by weight and then by name, before any ordinary object exists. " +
		"A hook fails without its Namespace or CRD, and a Job never starts without its ServiceAccount, Secrets, ConfigMaps and claims. " +
		"A running cluster hides this, since they are there by then.\n\n" +
		"Make what it needs a hook of a lower weight, put a CRD in the `crds` directory, or run the hook after the install.\n\n" +
		"A `post-install` custom resource whose CRD is among the templates is a warning: Helm does not look for new kinds in between, " +
		"so the first attempt fails and only a retry succeeds.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, applier := range pass.Appliers {
			for _, hook := range contentsOf(pass).Of(applier) {
				if !hook.IsHook() || hook.Object.Rejected {
					continue
				}
				if found, early := firstEarlyNeed(pass, hook); early {
					findings = append(findings, byLine(found))
				}
			}
		}
		return findings
	},
}

func firstEarlyNeed(pass *Pass, hook *contents.Item) (found finding.Finding, early bool) {
	release := hook.Applier.Release
	var needs []contents.Reference
	if hook.Namespace != release.GetReleaseNamespace() && hook.Namespace != hook.Applier.Namespace() {
		needs = append(needs, contents.Reference{Kind: fleet.KindNamespace, Name: hook.Namespace, Path: []any{"metadata", "namespace"}})
	}
	if crds := contentsOf(pass).CRDs(hook.GroupKind); len(crds) > 0 && !isGivenCRD(pass, crds[0].GetName()) {
		needs = append(needs, contents.Reference{Kind: fleet.KindCRD, Name: crds[0].GetName(), Path: []any{"kind"}})
	}
	if hook.Object.RunsToCompletion() {
		needs = append(needs, slices.DeleteFunc(hook.References(), func(reference contents.Reference) bool {
			return reference.Optional || reference.Holds == catalogue.HoldsNothing || reference.Name == "default"
		})...)
	}
	for _, need := range needs {
		key := fleet.Key{GroupKind: need.Kind, Name: need.Name}
		if pass.GuessNamespaced(need.Kind) {
			key.Namespace = need.Namespace
		}
		makers := pass.Copies(key)
		if len(makers) == 0 || slices.ContainsFunc(makers, func(maker *fleet.Object) bool { return !comesAfter(maker, hook.Object) }) {
			continue
		}
		what := (&contents.Item{Key: key}).String()
		fix := "Make it a `pre-install` hook of a lower `helm.sh/hook-weight`, or run this hook after the install."
		switch need.Kind {
		case fleet.KindCRD:
			fix = "Move the CRD to the chart's crds directory, or to something that the release depends on."
		case fleet.KindNamespace:
			fix = "Declare the Namespace beside the HelmRelease and not in the chart."
		case fleet.KindPVC:
			fix = "Run this hook after the install. A claim that is itself a hook of upgrades is deleted by each of them."
		}
		found = hook.Object.Finding(fmt.Sprintf("this hook needs %s, which %s makes only after it, so a first install fails", what,
			hook.Applier.ID()), fix, need.Path...)
		if order.IsPostInstall(hook.Object) && need.Kind == fleet.KindCRD {
			found.Severity = finding.Warning
			found.Message = fmt.Sprintf("this hook needs %s, which is among the templates of %s; Helm does not see the new kind, so the first "+
				"install fails", what, hook.Applier.ID())
		} else if hook.Object.Uncertain != "" || pass.Standalone {
			found.Severity = finding.Warning
		}
		return found, true
	}
	return found, false
}

// comesAfter reports whether an object is the work of a hook's own release, and is not there when the hook runs.
func comesAfter(object, hook *fleet.Object) bool {
	switch {
	case object.Applier != hook.Applier || object.FromCRDsDir:
		return false
	case len(object.Hooks) == 0:
		return !order.IsPostInstall(hook) || object.Key().GroupKind == fleet.KindCRD
	case order.IsPostInstall(object) == order.IsPostInstall(hook) && object.IsHookOf("install"):
		return hook.RunsBefore(object)
	}
	return !slices.Contains(object.Hooks, "pre-install")
}

func isGivenCRD(pass *Pass, name string) bool {
	for _, crd := range pass.ExtraCRDs {
		if crd.Name == name {
			return true
		}
	}
	return false
}
