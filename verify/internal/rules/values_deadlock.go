package rules

import (
	"fmt"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/prereq"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var valuesDeadlock = Rule{
	ID:       ruleid.ValuesDeadlock,
	Severity: finding.Error,
	Summary:  "A release or a Kustomization needs values or variables that only it, or a dependant, produces",
	Explanation: "helm-controller reads `valuesFrom` before it renders anything. " +
		`If a required Secret is made by the release's own chart, by an operator for one of its objects, or by something that waits for the release, it never appears on a new cluster. Contracts name the Secrets that each kind produces.

Split the release: the first part creates the object that produces the Secret, and the second depends on it and reads the values. Marking the reference ` + "`optional`" + ` only hides the fault, since the first install then runs without the values.

A Kustomization reads substituteFrom before it builds, so the same holds for its variables. A Secret is a warning there, since a bootstrap script may apply it first. So is a ConfigMap, where the repo has a bootstrap directory that Flux does not apply.`,
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, need := range lateNeeds(pass) {
			if need.Kind != prereq.Values {
				continue
			}
			consumer, field := "release", "valuesFrom"
			if need.Consumer.Release == nil {
				consumer, field = "Kustomization", "substituteFrom"
			}
			source := "this " + consumer + " itself"
			if need.Provider() != need.Consumer {
				source = need.Provider().ID() + ", which waits for this " + consumer
			}
			found := aboutApplier(need.Consumer,
				fmt.Sprintf("deadlock on a new cluster: %s requires %s, but that is produced by %s", field, need.Subject, source),
				"Move what produces it to a "+consumer+" of its own, and depend on that.", need.Path...)
			if !need.Certain {
				found.Severity = finding.Warning
			} else if pass.Bootstrap != "" && need.Consumer.Release == nil {
				found.Severity, found.Message = finding.Warning, found.Message+"; unless "+pass.Bootstrap+" provides it first"
			}
			findings = append(findings, found.Concerning(need.About))
		}
		return findings
	},
}
