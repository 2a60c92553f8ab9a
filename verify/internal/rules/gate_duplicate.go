package rules

import (
	"fmt"
	"slices"

	"github.com/fluxcd/pkg/apis/kustomize"

	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var gateDuplicate = Rule{
	ID:       ruleid.GateDuplicate,
	Severity: finding.Error,
	Summary:  "Two gates name the same group and kind",
	Explanation: "Flux ignores the version, and stalls the object with InvalidCELExpression on a second entry, even where waiting is off. " +
		"Before Flux 2.8 the first entry won silently, which is a warning.\n\n" +
		"Keep one entry. A component that is listed twice, once directly and once through its bundle, also appends twice.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, applier := range pass.Appliers {
			for index, check := range applier.Gates() {
				if first := earlierEntry(applier, index); first >= 0 && !fleet.HasPlaceholder(check.APIVersion+check.Kind) {
					findings = append(findings, duplicateGate(pass, applier, first, index))
				}
			}
		}
		return findings
	},
}

// earlierEntry returns the index of an earlier entry for the same kind, or -1.
func earlierEntry(applier *fleet.Applier, index int) int {
	gates := applier.Gates()
	return slices.IndexFunc(gates[:index], func(other kustomize.CustomHealthCheck) bool {
		return other.Kind == gates[index].Kind && fleet.GateKind(other) == fleet.GateKind(gates[index])
	})
}

func duplicateGate(pass *Pass, applier *fleet.Applier, first, second int) finding.Finding {
	check := applier.Gates()[second]
	message := fmt.Sprintf("healthCheckExprs has a duplicate entry for %s, so Flux stalls the %s with InvalidCELExpression", gate.Name(check), applier.Kind())
	found := aboutApplier(applier, message, "", "spec", "healthCheckExprs", second)
	other := aboutApplier(applier, "", "", "spec", "healthCheckExprs", first).Position
	found.Fix = fmt.Sprintf("Keep either this entry or the one at %s; the version does not tell them apart.", other)
	if entry, own := entryFor(pass, applier, check); check == applier.Gates()[first] && (other == found.Position || own && carriesLabel(applier, entry.Label) && other.File == found.File) {
		found.Fix = "List its component once, either directly or through its bundle: it is applied twice."
	}
	if !pass.FluxAtLeast(fleet.SinceDuplicateGatesStall) {
		found.Severity = finding.Warning
		found.Message = fmt.Sprintf("healthCheckExprs has a duplicate entry for %s, which is ignored now and stalls the %s from Flux 2.8", gate.Name(check), applier.Kind())
	}
	return withCause(found.Fix, found)
}
