package rules

import (
	"fmt"
	"time"

	"github.com/fluxgate/fluxgate/verify/internal/finding"
	"github.com/fluxgate/fluxgate/verify/internal/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/order"
	"github.com/fluxgate/fluxgate/verify/internal/prereq"
)

// slowRetry is the interval of `flux bootstrap`, and the one that most guides copy.
const slowRetry = 10 * time.Minute

var webhookSlowRetry = Rule{
	ID:       "webhook-slow-retry",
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
			findings = append(findings, sharing("retry", aboutApplier(applier,
				fmt.Sprintf("a webhook guards %s; if it is not answering yet, the next attempt comes %s later",
					need.Item, order.Duration(applier.Kustomization.GetRetryInterval())),
				"set `retryInterval: 1m`", "spec", "retryInterval")))
		}
		return findings
	},
}
