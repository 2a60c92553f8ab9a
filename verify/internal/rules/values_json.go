package rules

import (
	"fmt"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/refs"
)

// checkProducedJSON judges a targetPath whose value exists only at run time, by what the producer's contract says it holds.
func checkProducedJSON(pass *Pass) (findings []finding.Finding) {
	for _, applier := range pass.Appliers {
		if applier.Release == nil || applier.Object == nil || applier.Object.Applier == nil {
			continue
		}
		for index, from := range applier.Release.Spec.ValuesFrom {
			if from.TargetPath == "" || from.Literal {
				continue
			}
			key := fleet.Key{Namespace: applier.Release.Namespace, Name: from.Name}
			key.Kind = from.Kind
			providers := referencesOf(pass).Providers(applier.Object.Applier.Target, key)
			at := slices.IndexFunc(providers, func(provider refs.Provider) bool {
				return provider.Product != nil && slices.Contains(provider.Product.JSON, from.GetValuesKey())
			})
			if at < 0 {
				continue
			}
			findings = append(findings, aboutApplier(applier,
				fmt.Sprintf("the key %s of %s %s, made for %s, holds JSON, and Helm's --set parser splits it at its commas on the way to the targetPath %s",
					from.GetValuesKey(), from.Kind, from.Name, providers[at].Item, from.TargetPath),
				"Set `literal: true` (Flux 2.9), or drop targetPath so that the document is merged at the root.", "spec", "valuesFrom", index, "targetPath"))
		}
	}
	return findings
}
