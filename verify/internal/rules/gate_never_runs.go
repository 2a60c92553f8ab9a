package rules

import (
	"fmt"
	"slices"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/kustomize"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/readiness"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var gateNeverRuns = Rule{
	ID:       ruleid.GateNeverRuns,
	Harm:     finding.ReadyLies,
	Severity: finding.Warning,
	Summary:  "A gate stands where Flux does not wait",
	Explanation: "A Kustomization runs its gates only with `wait: true`, or on the objects under `healthChecks`; the releases that it applies do not inherit them. " +
		"A HelmRelease runs them only with the poller and with waiting on. Flux gives no sign of either, and Ready turns true at once.\n\n" +
		"Turn the wait on, or remove the gate. Where a label asks for the gate, this is an error.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, applier := range pass.Appliers {
			var cause *inertness
			var names []string
			labelled := false
			for index, check := range applier.Gates() {
				why := whyNeverRuns(pass, applier, check)
				if why == nil || readiness.IsExemption(&check) || lacksGroup(check) || earlierEntry(applier, index) >= 0 {
					continue
				}
				if _, fault := auditsOf(pass).Compile(check); fault != nil && !fault.TooLong {
					continue
				}
				if cause == nil {
					if cause = why; cause.path == nil {
						cause.path = []any{"spec", "healthCheckExprs", index}
					}
				}
				entry, _ := entryFor(pass, applier, check)
				names, labelled = append(names, gate.Name(check)), labelled || entry != nil && carriesLabel(applier, entry.Label)
			}
			if cause == nil {
				continue
			}
			subject := "the gate for " + names[0] + " never runs"
			if len(names) > 1 {
				subject = "the gates for " + strings.Join(names, ", ") + " never run"
			}
			found := switchedOn(pass, aboutApplier(applier, subject+cause.reason, cause.fix, cause.path...), applier)
			found.Cause = cause.reason
			if labelled {
				found.Severity = finding.Error
			}
			findings = append(findings, found)
		}
		return findings
	},
}

// inertness is why a gate does not run. Reason completes "the gate never runs". Path is nil where the entry itself is the place.
type inertness struct {
	reason, fix string
	path        []any
}

func whyNeverRuns(pass *Pass, applier *fleet.Applier, check kustomize.CustomHealthCheck) *inertness {
	if applier.Release != nil {
		return whyReleaseSkips(pass, applier, check)
	}
	listed := order.Checks(applier)
	switch {
	case applier.Kustomization.Spec.Wait || isUnsetVariable(applier, "wait"):
		return nil
	case len(listed) == 0:
		return &inertness{reason: ": the Kustomization has neither `wait: true` nor healthChecks", fix: "Set `wait: true`, or list the object under healthChecks."}
	case slices.ContainsFunc(listed, func(key fleet.Key) bool {
		return gateMatches(check, key.GroupKind) || fleet.HasPlaceholder(key.GroupKind.String())
	}):
		return nil
	}
	return &inertness{reason: ": `wait` is off, and healthChecks lists no object of that group and kind", fix: "List the object under healthChecks, or set `wait: true`."}
}

func whyReleaseSkips(pass *Pass, applier *fleet.Applier, check kustomize.CustomHealthCheck) *inertness {
	graph, release := startGraph(pass), applier.Release
	onInstall, onUpgrade := release.GetInstall().DisableWait, release.GetUpgrade().DisableWait
	switch strategy := release.GetWaitStrategy(); {
	case !graph.HasPoller():
		// The field does not exist in this Flux, which the dry run says.
		return nil
	case strategy == helmv2.WaitStrategyLegacy:
		return &inertness{": waitStrategy is legacy, which ignores healthCheckExprs", "Set `waitStrategy.name: poller`.", []any{"spec", "waitStrategy", "name"}}
	case strategy == "" && graph.Controllers.Helm3Defaults:
		return &inertness{reason: ": helm-controller has UseHelm3Defaults on, so the wait is the legacy one", fix: "Set `waitStrategy.name: poller`."}
	case !onInstall && !onUpgrade, slices.ContainsFunc(applier.Objects, func(object *fleet.Object) bool {
		return len(object.Hooks) > 0 && gateMatches(check, object.Key().GroupKind)
	}):
		// Helm waits for hooks whatever disableWait says.
		return nil
	case onInstall && onUpgrade:
		return &inertness{": disableWait is set on install and on upgrade", "Remove both disableWait settings.", []any{"spec", "install", "disableWait"}}
	}
	action := map[bool]string{true: "install", false: "upgrade"}[onInstall]
	return &inertness{fmt.Sprintf(" on %s: %[1]s.disableWait is set", action), "Remove " + action + ".disableWait.", []any{"spec", action, "disableWait"}}
}

func gateMatches(check kustomize.CustomHealthCheck, kind schema.GroupKind) bool {
	gated := fleet.GateKind(check)
	return gated.Group == kind.Group && (gated.Kind == "" || gated.Kind == kind.Kind)
}

// isUnsetVariable reports whether a field of the spec holds a variable whose value is not in Git.
func isUnsetVariable(applier *fleet.Applier, field string) bool {
	if applier.Object == nil {
		return false
	}
	spec, _ := applier.Object.Object["spec"].(map[string]any)
	text, _ := spec[field].(string)
	return fleet.HasPlaceholder(text)
}
