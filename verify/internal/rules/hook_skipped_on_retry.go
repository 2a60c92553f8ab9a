package rules

import (
	"fmt"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var hookSkippedOnRetry = Rule{
	ID:       ruleid.HookSkippedOnRetry,
	Harm:     finding.ReadyLies,
	Severity: finding.Warning,
	Summary:  "A post-install hook never runs if the first attempt fails under RetryOnFailure",
	Explanation: "RetryOnFailure retries a failed install as an upgrade. A hook that is only `post-install` had not run when the wait failed, and no upgrade runs it. " +
		"The release turns Ready without its work.\n\n" +
		"Make the hook `post-install,post-upgrade` and safe to repeat. For a chart that is not yours, patch the annotation with a post-renderer or switch the hook off in the values.",
	Check: eachRelease(func(pass *Pass, applier *fleet.Applier, policy failure.Policy) []finding.Finding {
		var skipped []*contents.Item
		for _, item := range contentsOf(pass).Of(applier) {
			if policy.Install.Retry && item.IsHook() && order.IsPostInstall(item.Object) &&
				!slices.Contains(item.Object.Hooks, "post-upgrade") && !slices.Contains(item.Object.Hooks, "pre-upgrade") {
				skipped = append(skipped, item)
			}
		}
		if len(skipped) == 0 {
			return nil
		}
		// The Job says more than the ServiceAccount beside it.
		hook := skipped[max(0, slices.IndexFunc(skipped, func(item *contents.Item) bool { return item.Object.RunsToCompletion() }))]
		return []finding.Finding{byLine(hook.Object.Finding(
			fmt.Sprintf("%s is only a post-install hook, and %s retries a failed install as an upgrade, which skips it", hook, applier.ID()),
			"Set `helm.sh/hook: post-install,post-upgrade`, or switch the hook off.", "metadata", "annotations", "helm.sh/hook"))}
	}),
}
