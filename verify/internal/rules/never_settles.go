package rules

import (
	"fmt"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/prereq"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/readiness"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var neverSettles = Rule{
	ID:       ruleid.NeverSettles,
	Severity: finding.Warning,
	Summary:  "A wait includes a kind that may rest for ever without being Ready",
	Explanation: "Some objects keep `Ready=False` in normal use, such as a volume that waits for its first consumer. " +
		"Flux waits for them until the timeout. Under RetryOnFailure that repeats for ever and holds a controller worker each time; under remediation it can end in an uninstall.\n\n" +
		"Add the exemption that the finding names: an entry whose `current` is `true`. " +
		"A claim whose class binds at its first consumer is reported if no pod mounts it during the wait; a CronJob's pods come too late.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, resource := range customResources(pass) {
			applier := resource.Applier
			if resource.Coverage != readiness.NeverSettles || !startGraph(pass).Awaits(applier, resource.Key) ||
				pass.Standalone && carriesLabel(applier, resource.Entry.Label) {
				continue
			}
			fix := "Add a healthCheckExprs entry for " + resource.GroupKind.String() + " with `current: \"true\"`."
			if resource.Entry.Check != nil {
				fix = componentAdvice(pass, applier, resource.Entry)
			}
			found := aboutHolder(applier, resource.Item,
				fmt.Sprintf("%s may never settle and has no exemption, so the wait of %s can time out on every attempt", resource.Item, applier.Name()),
				fix, "metadata", "name")
			findings = append(findings, withCause(resource.GroupKind.String(), withGates(pass, found, resource.Item)))
		}
		for _, claim := range prereq.UnboundClaims(startGraph(pass), referencesOf(pass)) {
			findings = append(findings, aboutHolder(claim.Applier, claim,
				fmt.Sprintf("%s binds only once a pod uses it, and none does while %s waits for it, so that wait times out", claim, claim.Applier.Name()),
				"Apply the claim together with the workload that mounts it, or give it a class that binds at once.", "metadata", "name").Concerning(claim.String()))
		}
		return findings
	},
}
