package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/analysis/prereq"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var webhookNotOrdered = Rule{
	ID:       ruleid.WebhookNotOrdered,
	Harm:     finding.SlowDay,
	Severity: finding.Warning,
	Summary:  "An object may be applied while the webhook that guards it is not up",
	Explanation: "An admission webhook with `failurePolicy: Fail` is registered as soon as its chart is applied, and refuses every matching object until its pod answers. A release that meets this window fails its install, which under the default strategy stalls it.\n\n" +
		"Depend on the webhook's release, or on a Kustomization that waits for it. Webhooks that match every API group are left out.",
	Check: checkOrdered(prereq.Webhook),
}
