package rules

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var failureUnheard = Rule{
	ID: ruleid.FailureUnheard, Severity: finding.Note, Harm: finding.Untidy,
	Summary: "Releases retry for ever, and nothing alerts on them",
	Explanation: "Under RetryOnFailure a broken release never turns Stalled, so it can fail for weeks unnoticed.\n\n" +
		"Add a Flux Alert for HelmReleases, as the `alerts` component does, or an alerting rule on Flux's metrics. " +
		"Nothing is said where a Kustomization that is not at hand may hold one.",
	Check: func(pass *Pass) []finding.Finding {
		if pass.Standalone || mayAlert(pass) {
			return nil
		}
		retrying := eachRelease(func(_ *Pass, applier *fleet.Applier, policy failure.Policy) []finding.Finding {
			if !policy.Upgrade.Retry || applier.Suspended() {
				return nil
			}
			return []finding.Finding{{Position: applier.Object.Source.Locate("spec", "upgrade", "strategy")}}
		})(pass)
		if len(retrying) == 0 {
			return nil
		}
		// It is about the cluster, so it stays the same finding whichever release comes first.
		return []finding.Finding{{
			Object: pass.Appliers[0].ID(), Position: retrying[0].Position,
			Message: "a release that fails is tried again for ever, and nothing in the cluster alerts on it",
			Fix:     "Add a Flux Alert; `fluxgate add alerts` copies one.",
		}}
	},
}

var (
	alertKind         = schema.GroupKind{Group: "notification.toolkit.fluxcd.io", Kind: "Alert"}
	alertingRuleKinds = []schema.GroupKind{
		{Group: "monitoring.coreos.com", Kind: "PrometheusRule"},
		{Group: "operator.victoriametrics.com", Kind: "VMRule"},
	}
)

func mayAlert(pass *Pass) bool {
	if len(pass.OfKind(alertKind)) > 0 || slices.ContainsFunc(pass.Unresolved(), func(a *fleet.Applier) bool { return a.Release == nil }) {
		return true
	}
	for _, kind := range alertingRuleKinds {
		for _, rule := range pass.OfKind(kind) {
			queries := fmt.Sprint(fieldpath.Values(rule.Object, "spec.groups[].rules[].expr"))
			if strings.Contains(queries, "gotk_") || strings.Contains(queries, "flux_") {
				return true
			}
		}
	}
	return false
}
