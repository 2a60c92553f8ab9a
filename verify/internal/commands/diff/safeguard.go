package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/apis/kustomize"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// checkSafeguards finds the gates, dependencies and strategies that an applier loses, and the gates that it gains.
func (c *comparison) checkSafeguards() {
	c.survivors(func(old, now *fleet.Applier) {
		if old.Object.Digest == now.Object.Digest || now.Object.Rejected {
			return
		}
		c.checkGatesLost(old, now)
		c.checkDependenciesLost(old, now)
		if now.Release != nil {
			c.checkRetryLost(old, now)
			c.checkGatesGained(old, now)
		}
	})
}

// covers reports whether the gate judges a kind. One without a kind judges its whole group.
func covers(gate kustomize.CustomHealthCheck, kind schema.GroupKind) bool {
	gated := fleet.GateKind(gate)
	return gated == kind || gated.Kind == "" && gated.Group == kind.Group
}

func (c *comparison) checkGatesLost(old, now *fleet.Applier) {
	for _, gate := range old.Gates() {
		kind := fleet.GateKind(gate)
		// A gate that judged nothing, or has nothing left to judge, is no loss.
		if slices.ContainsFunc(now.Gates(), func(kept kustomize.CustomHealthCheck) bool { return covers(kept, kind) }) || !mayJudge(gate, now) || !order.Waits(old) {
			continue
		}
		found := now.Object.Finding(
			fmt.Sprintf("it loses its gate on %s, so it can be Ready before that is usable", strings.TrimPrefix(kind.String(), ".")),
			"Restore the label or the healthCheckExprs entry. A patch that sets the list replaces all of its entries.", "spec", "healthCheckExprs")
		found.Cause = kind.String()
		c.report(ruleid.GateLost, "", found)
	}
}

func mayJudge(gate kustomize.CustomHealthCheck, applier *fleet.Applier) bool {
	return applier.State != fleet.Resolved ||
		slices.ContainsFunc(applier.Objects, func(object *fleet.Object) bool { return covers(gate, object.Key().GroupKind) }) ||
		applier.Release == nil && slices.ContainsFunc(order.Checks(applier), func(key fleet.Key) bool { return covers(gate, key.GroupKind) })
}

func (c *comparison) checkDependenciesLost(old, now *fleet.Applier) {
	for _, dependency := range old.DependsOn() {
		id := old.Kind() + "/" + dependency.Namespace + "/" + dependency.Name
		target := c.after.appliers[now.Home()+" "+id]
		if target == nil || now.ListsDependency(target) || c.headOrder().Before(order.Ready.At(target), order.Started.At(now)) {
			continue
		}
		found := now.Object.Finding(
			fmt.Sprintf("it no longer depends on %s, and nothing else starts it after that", id),
			"Restore the label or the dependsOn entry. A patch that sets the list replaces all of its entries.", "spec", "dependsOn")
		found.Cause = id
		c.report(ruleid.DependencyLost, "", found)
	}
}

func (c *comparison) checkRetryLost(old, now *fleet.Applier) {
	before := failure.PolicyOf(old.Release, c.before.FeatureGate(old, fleet.DefaultToRetryOnFailure))
	after := failure.PolicyOf(now.Release, c.after.FeatureGate(now, fleet.DefaultToRetryOnFailure))
	var lost []string
	outcome := "stops for good"
	for _, pair := range [][2]failure.Action{{before.Install, after.Install}, {before.Upgrade, after.Upgrade}} {
		if pair[0].Retry && !pair[1].Retry {
			lost = append(lost, pair[1].Name)
			if pair[1].Uninstalls() {
				outcome = "is uninstalled"
			} else if pair[1].RollsBack() && outcome != "is uninstalled" {
				outcome = "is rolled back"
			}
		}
	}
	if len(lost) == 0 {
		return
	}
	found := now.Object.Finding(
		fmt.Sprintf("it loses RetryOnFailure on %s, so after a failure the release %s", strings.Join(lost, " and "), outcome),
		"Set strategy.name: RetryOnFailure on both install and upgrade, or list the retry-on-failure component.", "spec", lost[0], "strategy", "name")
	if harm := failure.RetryOf(c.headItems(), cmp.Or(c.fresh, c.after).same(now)).Harm(); harm != "" && !after.Install.Retry {
		found.Fix += " " + failure.RetryCaveat(harm)
	}
	found.Cause = found.Message + found.Fix
	c.report(ruleid.RetryLost, "", found)
}

func (c *comparison) checkGatesGained(old, now *fleet.Applier) {
	if c.isUpgraded(old, now) || c.causeOf(old.Object).cause != nil {
		return
	}
	for index, gate := range now.Gates() {
		if !slices.Contains(old.Gates(), gate) {
			c.report(ruleid.GateNotYetRun, finding.Note, now.Object.Finding(
				fmt.Sprintf("its new gate on %s first runs at the next upgrade, and this change causes none", strings.TrimPrefix(fleet.GateKind(gate).String(), ".")),
				fmt.Sprintf("To try it after the merge, run `flux reconcile helmrelease %s --namespace %s --force`.", shellWord(now.Name()), shellWord(now.Namespace())),
				"spec", "healthCheckExprs", index))
			return
		}
	}
}
