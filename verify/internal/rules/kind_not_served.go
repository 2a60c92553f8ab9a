package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/apis/kustomize"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/gates/audit"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var kindNotServed = Rule{
	ID:       ruleid.HealthKindNotServed,
	Severity: finding.Warning,
	Summary:  "A gate or health check names a group, version or kind that is not served",
	Explanation: "An apiVersion without a slash is read as a version of the core group, so the gate matches nothing that was meant; without a kind it captures ConfigMaps and Services. " +
		"A misspelt kind under `healthChecks` is waited for until the timeout. " +
		"A version that the CRD does not serve is only a note: Flux reads the preferred version, whose status may differ from the one that the gate was written for.\n\n" +
		"Write the apiVersion and kind as the object itself has them.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, applier := range pass.Appliers {
			idle := oncePerPass(pass, findIdleGates)[applier]
			for index, check := range applier.Gates() {
				path := []any{"spec", "healthCheckExprs", index}
				switch {
				case lacksGroup(check):
					findings = append(findings, groupless(pass, applier, check, append(path, "apiVersion")))
				case earlierEntry(applier, index) >= 0:
				case whyNeverRuns(pass, applier, check) == nil && !slices.ContainsFunc(idle, func(other idleGate) bool { return other.index == index }):
					findings = append(findings, unserved(pass, applier, schema.FromAPIVersionAndKind(check.APIVersion, check.Kind), finding.Warning, path)...)
				}
			}
			for index, key := range order.Checks(applier) {
				version := schema.FromAPIVersionAndKind(applier.Kustomization.Spec.HealthChecks[index].APIVersion, key.Kind).Version
				findings = append(findings, unserved(pass, applier, key.WithVersion(version), finding.Error, []any{"spec", "healthChecks", index})...)
			}
		}
		return findings
	},
}

// lacksGroup reports an entry that Flux reads as one for the core group, although that cannot be meant.
func lacksGroup(check kustomize.CustomHealthCheck) bool {
	if strings.Contains(check.APIVersion, "/") || fleet.HasPlaceholder(check.APIVersion+check.Kind) || check.APIVersion == "" {
		return false
	}
	return strings.Contains(check.APIVersion, ".") || check.Kind != "" && !fleet.BuiltIn(fleet.GateKind(check))
}

func groupless(pass *Pass, applier *fleet.Applier, check kustomize.CustomHealthCheck, path []any) finding.Finding {
	want, isKnown := "GROUP/"+check.APIVersion, false
	if strings.Contains(check.APIVersion, ".") {
		want = check.APIVersion + "/VERSION"
	}
	for _, known := range oncePerPass(pass, listKnownKinds) {
		if known.Kind == check.Kind && (known.Group == check.APIVersion || known.Version == check.APIVersion) {
			want, isKnown = known.GroupVersion().String(), true
			break
		}
	}
	message := fmt.Sprintf("apiVersion %q has no group, so Flux reads it as a version of the core group and the gate never matches a %s", check.APIVersion, check.Kind)
	if check.Kind == "" {
		message = fmt.Sprintf("apiVersion %q has no slash, so Flux reads it as the core group and runs the gate on every ConfigMap, Secret and Service", check.APIVersion)
	}
	found := aboutApplier(applier, message, fmt.Sprintf("Write `apiVersion: %s`.", want), path...)
	if isKnown {
		found = found.MendedBy(applier.Object.Set(want, path...))
	}
	if check.Kind == "" && whyNeverRuns(pass, applier, check) == nil {
		found.Severity = finding.Error
	}
	return withCause(message, found)
}

// unserved judges one reference. Severity is that of a misspelt group or kind.
func unserved(pass *Pass, applier *fleet.Applier, named schema.GroupVersionKind, severity finding.Severity, path []any) []finding.Finding {
	kind := named.GroupKind()
	if crd := crdFor(pass, kind); crd != nil {
		served := audit.Served(crd)
		if len(served) == 0 || slices.Contains(served, named.Version) || fleet.HasPlaceholder(named.Version) {
			return nil
		}
		found := aboutApplier(applier, fmt.Sprintf("%s is not served at %s; its CRD serves %s, and Flux reads the preferred one of those", kind, named.Version, strings.Join(served, ", ")),
			fmt.Sprintf("Write `apiVersion: %s/%s`, and check the expressions against that version.", kind.Group, served[len(served)-1]), append(path, "apiVersion")...)
		found.Severity = finding.Note
		return []finding.Finding{withCause(found.Message, found)}
	}
	if kind.Kind == "" || len(pass.OfKind(kind)) > 0 || contentsOf(pass).Entry(kind) != nil || fleet.BuiltIn(kind) {
		return nil
	}
	for _, known := range oncePerPass(pass, listKnownKinds) {
		if known.Group == kind.Group && isSlipFor(kind.Kind, known.Kind) || known.Kind == kind.Kind && isSlipFor(kind.Group, known.Group) {
			found := aboutApplier(applier, fmt.Sprintf("no known CRD serves %s, so it is never found; %s exists", kind, known.GroupKind()),
				fmt.Sprintf("Write `apiVersion: %s` and `kind: %s`.", known.GroupVersion(), known.Kind), append(path, "kind")...)
			found = retargeted(found, applier, path, known)
			found.Severity = severity
			return []finding.Finding{withCause(found.Message, found)}
		}
	}
	return nil
}

// isSlipFor spares siblings such as VMSingle and VLSingle, which differ near the start.
func isSlipFor(written, actual string) bool {
	const stem = 3
	return min(len(written), len(actual)) > stem && strings.EqualFold(written[:stem], actual[:stem]) && text.Misspelt(written, []string{actual}) != ""
}

type knownKinds []schema.GroupVersionKind

// listKnownKinds lists the kinds of the cluster's objects, then those of CRDs and contracts.
func listKnownKinds(pass *Pass) (kinds knownKinds) {
	seen := map[schema.GroupKind]bool{}
	add := func(kind schema.GroupVersionKind) {
		if !seen[kind.GroupKind()] {
			seen[kind.GroupKind()], kinds = true, append(kinds, kind)
		}
	}
	for _, object := range pass.Objects {
		add(object.GroupVersionKind())
	}
	for _, object := range pass.OfKind(fleet.KindCRD) {
		text := func(path string) string { return fmt.Sprint(append(fieldpath.Values(object.Object, path), "")[0]) }
		add(schema.GroupVersionKind{Group: text("spec.group"), Version: text("spec.versions[].name"), Kind: text("spec.names.kind")})
	}
	for _, crd := range pass.ExtraCRDs {
		for _, version := range audit.Served(crd) {
			add(schema.GroupVersionKind{Group: crd.Spec.Group, Version: version, Kind: crd.Spec.Names.Kind})
		}
	}
	if pass.Catalogue != nil {
		for _, entry := range pass.Catalogue.Entries {
			add(schema.FromAPIVersionAndKind(entry.Contract.Resource.APIVersion, entry.Contract.Resource.Kind))
		}
	}
	return kinds
}
