package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var dependencySkipsReady = Rule{
	ID:       ruleid.DependencySkipsReady,
	Harm:     finding.ReadyLies,
	Severity: finding.Warning,
	Summary:  "A readyExpr never reads the dependency's status",
	Explanation: "A `readyExpr` replaces Flux's own test of the dependency, unless the feature gate AdditiveCELDependencyCheck is on. " +
		`One that only compares labels or versions is true while the dependency is still installing, or has failed.

Make the expression test the Ready condition and the generation as well.`,
	Check: func(pass *Pass) (findings []finding.Finding) {
		graph := startGraph(pass)
		for _, applier := range pass.Appliers {
			for _, dependency := range graph.Dependencies(applier) {
				if !dependency.ChecksReady() && !graph.Controllers.AdditiveReadyExpr && readyExprFault(pass, applier, dependency) == nil {
					findings = append(findings, byLine(aboutApplier(applier,
						"readyExpr replaces the Ready check of "+dependency.Name+" and never reads its status",
						"Add `&& dep.status.observedGeneration == dep.metadata.generation && dep.status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')`.",
						"spec", "dependsOn", dependency.Index, "readyExpr")))
				}
			}
		}
		return findings
	},
}
