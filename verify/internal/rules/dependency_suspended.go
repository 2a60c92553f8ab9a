package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var dependencySuspended = Rule{
	ID:       ruleid.DependencySuspended,
	Severity: finding.Warning,
	Summary:  "A dependency is suspended in Git, so on a new cluster it never turns Ready",
	Explanation: `A suspended dependency is judged by its last status. On a running cluster that is usually Ready, which hides the fault. On a new cluster it has no status, and its dependants never start.

Resume the dependency, suspend the dependant too, or remove the entry.`,
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, applier := range pass.Appliers {
			for _, dependency := range startGraph(pass).Dependencies(applier) {
				if target := dependency.Target; target != nil && target.Suspended() && !applier.Suspended() && dependency.ChecksReady() {
					findings = append(findings, withCause(target.ID(), aboutApplier(applier,
						"it depends on "+target.ID()+", which is suspended and so never turns Ready on a new cluster",
						"Resume "+target.Name()+", or remove the entry.", "spec", "dependsOn", dependency.Index)))
				}
			}
		}
		return findings
	},
}
