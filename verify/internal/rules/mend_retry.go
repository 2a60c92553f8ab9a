package rules

import (
	"slices"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

var actions = []string{"install", "upgrade"}

func policyOf(pass *Pass, applier *fleet.Applier) failure.Policy {
	return failure.PolicyOf(applier.Release, startGraph(pass).Controllers.RetryByDefault)
}

// retryObstacle says why a release should not be given RetryOnFailure, if there is a reason.
func retryObstacle(pass *Pass, applier *fleet.Applier) string {
	switch {
	case applier.Release == nil || policyOf(pass, applier).Install.Retry:
		return ""
	case !hasRetryStrategy(pass):
		return "this release of Flux has no RetryOnFailure"
	}
	if harm := failure.RetryOf(contentsOf(pass), applier).Harm(); harm != "" {
		return "it takes RetryOnFailure, and a retry of this release " + harm
	}
	return ""
}

// retryMend gives a release RetryOnFailure on both actions. With spread, that goes beside the failure settings
// that it has, even in a patch of many releases. Such a patch loses its remediation only if it gains the strategy.
func retryMend(pass *Pass, applier *fleet.Applier, spread bool) finding.Mend {
	object, policy := applier.Object, policyOf(pass, applier)
	parts := []finding.Mend{{Obstacle: retryObstacle(pass, applier)}}
	for i, retries := range []bool{policy.Install.Retry, policy.Upgrade.Retry} {
		if retries {
			continue
		}
		action, other := actions[i], actions[1-i]
		strategy := []any{"spec", action, "strategy", "name"}
		set := object.Set(helmv2.ActionStrategyRetryOnFailure, strategy...)
		for _, neighbour := range [][]any{{"spec", action, "remediation"}, {"spec", other, "remediation"}, {"spec", other, "strategy", "name"}} {
			if spread && fieldpath.Get(object.Object, neighbour...) != nil {
				set = object.SetBeside(neighbour, helmv2.ActionStrategyRetryOnFailure, strategy...)
				break
			}
		}
		parts = append(parts, set)
		for _, layer := range object.Layers("spec", action, "remediation") {
			gains := len(set.Changes) > 0 && set.Changes[0].File == layer.File &&
				slices.Equal(set.Changes[0].Address, slices.Concat(layer.Address[:len(layer.Address)-1], []string{"strategy", "name"}))
			if layer.Depth == 3 && layer.File != "" && (gains || !layer.Shared) {
				parts = append(parts, layer.Remove())
			}
		}
	}
	return finding.Together(parts...)
}

// withRetry mends a finding about failure settings: where they are written, or else for this release alone.
func withRetry(pass *Pass, found finding.Finding, applier *fleet.Applier, also ...finding.Mend) finding.Finding {
	for _, spread := range []bool{true, false} {
		found = found.MendedBy(finding.Together(also...), retryMend(pass, applier, spread))
	}
	return found
}
