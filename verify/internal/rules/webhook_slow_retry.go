package rules

import (
	"fmt"
	"time"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/prereq"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// slowRetry is the interval of `flux bootstrap`, and the one that most guides copy.
const slowRetry = 10 * time.Minute

var webhookSlowRetry = Rule{
	ID:       ruleid.WebhookSlowRetry,
	Harm:     finding.SlowDay,
	Severity: finding.Note,
	Summary:  "A Kustomization that a webhook may refuse once waits long before it tries again",
	Explanation: "A webhook's pod can be Ready a few seconds before its Service answers or its certificate is in place, so even a well-ordered apply may be refused once. " +
		"The next attempt comes after `retryInterval`, which defaults to `interval`.\n\nSet `retryInterval` to a minute or two.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		told := map[*fleet.Applier]bool{}
		for _, need := range startNeeds(pass) {
			applier := need.Consumer
			if need.Kind != prereq.Webhook || need.State != prereq.Met || applier.Kind() != fleet.KindKustomization.Kind || applier.Object == nil ||
				told[applier] || order.Within(need.Provider(), applier) || applier.Kustomization.GetRetryInterval() < slowRetry {
				continue
			}
			told[applier] = true
			findings = append(findings, withCause("retry", aboutApplier(applier,
				fmt.Sprintf("a webhook guards %s; if it is not answering yet, the next attempt comes %s later",
					need.Item, text.Duration(applier.Kustomization.GetRetryInterval())),
				"Set `retryInterval: 1m`.", "spec", "retryInterval")))
		}
		return findings
	},
}
