package rules

import (
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var dependencyCycle = Rule{
	ID:       ruleid.DependencyCycle,
	Severity: finding.Error,
	Summary:  "dependsOn entries form a circle, so none of its members starts",
	Explanation: `Neither controller reports a cycle. Its members wait for each other for ever, and a cycle among Kustomizations also stops every Kustomization on the same source from reacting to new revisions.

Remove one of the entries. If both sides need something of the other, move that part into a third Kustomization or release on which both depend.`,
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, cycle := range startCycles(pass) {
			if !isOnlyDependsOn(cycle) {
				continue
			}
			first := cycle[0].To.Applier
			names := []string{first.Namespace() + "/" + first.Name()}
			for _, edge := range cycle {
				if edge.Via == order.ViaDependsOn {
					names = append(names, edge.From.Applier.Namespace()+"/"+edge.From.Applier.Name())
				}
			}
			findings = append(findings, aboutApplier(first, "dependsOn forms a cycle, so none of these starts: "+strings.Join(names, " -> "),
				"Remove one of the dependsOn entries.", "spec", "dependsOn", cycle[0].Index))
		}
		return findings
	},
}

func startCycles(pass *Pass) [][]order.Edge {
	return oncePerPass(pass, func(pass *Pass) [][]order.Edge { return startGraph(pass).Cycles() })
}

func isOnlyDependsOn(cycle []order.Edge) bool {
	return !slices.ContainsFunc(cycle, func(edge order.Edge) bool { return edge.Via != order.ViaSelf && edge.Via != order.ViaDependsOn })
}
