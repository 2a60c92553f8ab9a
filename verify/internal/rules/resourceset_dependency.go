package rules

import (
	"errors"
	"fmt"
	"strings"

	"github.com/fluxcd/pkg/apis/kustomize"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// missingSetDependencies is the part of dependency-missing that is about ResourceSets.
func missingSetDependencies(pass *Pass) (findings []finding.Finding) {
	for _, set := range pass.Appliers {
		for index, entry := range set.SetDependencies() {
			if !pass.GuessNamespaced(entry.GroupKind) {
				entry.Namespace = ""
			}
			if isThere(pass, set, entry.Key) {
				continue
			}
			message, fix, certain := whyNotThere(pass, set, entry.Key)
			if !certain {
				pass.AddUnchecked(unchecked.DependencyUnseen, set.ID(), fmt.Sprintf("it waits for the %s %s, which the repo does not show", entry.Kind, entry.Name),
					"Run `fluxgate pull` if a chart or another source brings it.")
				continue
			}
			findings = append(findings, withCause(message, aboutApplier(set, message, fix, "spec", "dependsOn", index, "name")))
		}
	}
	return findings
}

func isThere(pass *Pass, set *fleet.Applier, key fleet.Key) bool {
	comesWithFlux := key.GroupKind == fleet.KindFluxInstance && key.Namespace != "" || referencesOf(pass).IsRootSource(key) ||
		key.GroupKind == fleet.KindCRD && (strings.HasSuffix(key.Name, ".fluxcd.io") || strings.HasSuffix(key.Name, "."+fleet.KindResourceSet.Group))
	return comesWithFlux || key.Name == "" || fleet.HasPlaceholder(key.String()) || startGraph(pass).Named(set.Home(), key) != nil ||
		missingTarget{key, set.Home()}.hasManifest(pass) || len(referencesOf(pass).Providers(set.Home(), key)) > 0
}

func whyNotThere(pass *Pass, set *fleet.Applier, key fleet.Key) (message, fix string, certain bool) {
	if namespaced, _ := pass.Scope(key.GroupKind); namespaced && key.Namespace == "" {
		return fmt.Sprintf("dependsOn names %s %s with no namespace, and Flux Operator supplies none", key.Kind, key.Name), "Set `namespace` on this entry.", true
	}
	// Any other kind may be made outside Flux.
	if key.GroupKind != fleet.KindKustomization && key.GroupKind != fleet.KindHelmRelease && key.GroupKind != fleet.KindResourceSet ||
		(missingTarget{key, set.Home()}).possibleHolder(pass, []order.Event{order.Started.At(set)}) != nil {
		return "", "", false
	}
	var names []string
	fix = "Add it to the cluster, or remove the entry."
	for _, other := range pass.OfKind(key.GroupKind) {
		if other.GetName() == key.Name {
			fix = fmt.Sprintf("Set `namespace: %s` on this entry.", other.GetNamespace())
		} else if other.GetNamespace() == key.Namespace && other != set.Object {
			names = append(names, other.GetName())
		}
	}
	if nearest := text.Nearest(key.Name, names); nearest != "" {
		fix = fmt.Sprintf("Write `name: %s`.", nearest)
	}
	return fmt.Sprintf("dependsOn names %s %s/%s, which does not exist", key.Kind, key.Namespace, key.Name), fix, true
}

// invalidSetExpressions is the part of ready-expr-invalid that is about ResourceSets. Theirs is parsed like a gate, and not type-checked.
func invalidSetExpressions(pass *Pass) (findings []finding.Finding) {
	for _, set := range pass.Appliers {
		for index, entry := range set.SetDependencies() {
			if entry.ReadyExpr == "" || fleet.HasPlaceholder(entry.ReadyExpr) {
				continue
			}
			path := []any{"spec", "dependsOn", index, gate.KeyReadyExpr}
			if !entry.Ready {
				found := aboutApplier(set, "readyExpr is not evaluated without `ready: true`, so the dependency only has to exist", "Add `ready: true`.", path...)
				found.Severity = finding.Warning
				findings = append(findings, found)
				continue
			}
			_, err := gate.Compile(kustomize.CustomHealthCheck{
				APIVersion: "v1", Kind: entry.Kind, HealthCheckExpressions: kustomize.HealthCheckExpressions{Current: entry.ReadyExpr},
			})
			if fault, invalid := errors.AsType[*gate.InvalidError](err); invalid && !fault.TooLong {
				found := aboutApplier(set, "readyExpr "+fault.Cause, "Correct it: until then the set stalls.", path...)
				found.Detail = fault.Excerpt
				findings = append(findings, found)
			}
		}
	}
	return findings
}
