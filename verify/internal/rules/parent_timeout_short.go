package rules

import (
	"fmt"
	"time"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var parentTimeoutShort = Rule{
	ID:       ruleid.ParentTimeoutShort,
	Harm:     finding.SlowDay,
	Severity: finding.Warning,
	Summary:  "A parent gives up before the child that it waits for may",
	Explanation: "On a slow day the child is still within its timeout when the parent's wait ends. " +
		"A Kustomization then reports a failure and holds its dependants until its next retry. " +
		"A parent release counts a failed install or upgrade, and its remediation may uninstall the child.\n\n" +
		"Give a Kustomization at least the timeout of each release that it waits for. " +
		"Give a parent release more than the child's timeout plus its hooks: Helm allows each hook the whole timeout, unless the Job sets `activeDeadlineSeconds`. " +
		"It is a note for a Kustomization that nothing depends on, whose releases ask for no more than the default five minutes.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		relied := reliedOn(pass)
		for _, parent := range pass.Appliers {
			if parent.Object == nil || parent.Kind() == fleet.KindResourceSet.Kind {
				continue
			}
			for _, action := range []string{"install", "upgrade"} {
				if found, short := checkTimeout(startGraph(pass), parent, action, relied[parent]); short {
					findings = append(findings, withCause(parent.Kind(), found))
					break
				}
			}
		}
		return findings
	},
}

// defaultReleaseTimeout is what a release gets that does not say how long it needs.
const defaultReleaseTimeout = 5 * time.Minute

func checkTimeout(graph *order.Graph, parent *fleet.Applier, action string, relied bool) (finding.Finding, bool) {
	var slowest *fleet.Applier
	var longest, hooks time.Duration
	for _, edge := range graph.Into(order.Ready.At(parent)) {
		child := edge.From.Applier
		// A Kustomization's default timeout is only its interval, and says nothing of how long it needs.
		if edge.Via == order.ViaSelf || edge.From.Stage != order.Ready || child.Release == nil && child.Kustomization.Spec.Timeout == nil {
			continue
		}
		var extra time.Duration
		if parent.Release != nil {
			extra = order.HookTime(child, action)
		}
		if total := order.Timeout(child, action) + extra; total > longest {
			slowest, longest, hooks = child, total, extra
		}
	}
	timeout := order.Timeout(parent, action)
	if slowest == nil || timeout == 0 || timeout > longest || timeout == longest && parent.Release == nil {
		return finding.Finding{}, false
	}
	message := fmt.Sprintf("it waits %s for %s, which may take %s", text.Duration(timeout), slowest.ID(), text.Duration(longest))
	if hooks > 0 {
		message += fmt.Sprintf(" (%s of that in hooks)", text.Duration(hooks))
	}
	path, enough := []any{"spec", "timeout"}, longest
	fix := fmt.Sprintf("Raise `timeout` to %s or more, or lower that of %s.", text.Duration(longest), slowest.Name())
	if release := parent.Release; release != nil {
		fix = fmt.Sprintf("Set `install.timeout` and `upgrade.timeout` above %s, or lower the timeout of %s.", text.Duration(longest), slowest.Name())
		enough += time.Minute
		if action == "install" && release.GetInstall().Timeout != nil || action == "upgrade" && release.GetUpgrade().Timeout != nil {
			path = []any{"spec", action, "timeout"}
		}
	}
	found := aboutApplier(parent, message, fix, path...).MendedBy(parent.Object.Set(text.Duration(enough), path...))
	if parent.Release == nil && !relied && slowest.Release != nil && longest <= defaultReleaseTimeout {
		found.Severity = finding.Note
	}
	return found, true
}
