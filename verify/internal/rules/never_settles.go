package rules

import (
	"fmt"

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
		"Add the exemption that the finding names: an entry whose `current` is `true`.",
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
		return findings
	},
}
