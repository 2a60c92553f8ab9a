package rules

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/prereq"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/refs"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var startDeadlock = Rule{
	ID:       ruleid.StartDeadlock,
	Severity: finding.Error,
	Summary:  "On a new cluster something waits for what can only come after it",
	Explanation: "Circles also form through parents, `wait` and `healthChecks`, and through what objects need. " +
		`The commonest is a Kustomization that holds an operator's HelmRelease together with one of its custom resources, or with an object in a namespace that the release creates. Flux dry-runs all of them before it applies any, so the release is never created. A running cluster hides this, because the CRD or namespace is already there.

Split the objects into two Kustomizations and order them with ` + "`dependsOn` and `wait: true`" + `.

This is a warning where the repo does not show all of it: a chart or source is not at hand, the CRD was given with ` + "`--crds`" + `, a bootstrap script may create the Namespace, a health-checked object has another writer, or the repo has a bootstrap directory that Flux does not apply. It is a note where Flux is itself a Helm release, since another tool then installs charts first.`,
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, cycle := range startCycles(pass) {
			if !isOnlyDependsOn(cycle) {
				findings = append(findings, waitCycleFinding(pass, cycle))
			}
		}
		for _, need := range lateNeeds(pass) {
			if need.State == prereq.Deadlocked && need.Kind != prereq.Values {
				findings = append(findings, deadlockedNeedFinding(pass, need))
			}
		}
		return findings
	},
}

func waitCycleFinding(pass *Pass, cycle []order.Edge) finding.Finding {
	verbs := map[order.Via]string{
		order.ViaParent: "is applied by", order.ViaDependsOn: "depends on", order.ViaWait: "waits for", order.ViaHealthCheck: "health-checks",
	}
	var steps []string
	for _, edge := range cycle {
		if edge.Via != order.ViaSelf {
			steps = append(steps, verbs[edge.Via]+" "+edge.From.Applier.ID())
		}
	}
	first, field := cycle[0], "dependsOn"
	if first.Via == order.ViaHealthCheck {
		field = "healthChecks"
	}
	found := aboutApplier(first.To.Applier, "deadlock: "+first.To.Applier.ID()+" "+strings.Join(steps, ", which "),
		"Remove this entry, or one of the other waits.", "spec", field, first.Index)
	for _, edge := range cycle {
		if root, other := edge.To.Applier, edge.From.Applier; edge.Via == order.ViaDependsOn && root.Parent == nil && other.Parent == root &&
			path.Dir(root.Object.Source.Locate().File) == path.Dir(other.Object.Source.Locate().File) {
			found.Severity, found.Message = finding.Warning, found.Message+"; unless their whole directory is first applied by hand"
		}
		if edge.Via != order.ViaHealthCheck {
			continue
		}
		checker := edge.To.Applier
		if checked := order.Checks(checker)[edge.Index]; slices.ContainsFunc(referencesOf(pass).Providers(checker.Target, checked), hasAnotherWriter) {
			found.Severity, found.Message = finding.Warning, found.Message+"; unless something else makes "+checked.String()+" first"
		}
	}
	return found
}

func hasAnotherWriter(provider refs.Provider) bool {
	return provider.Product != nil || provider.Object != nil && provider.Object.IsShared()
}

func deadlockedNeedFinding(pass *Pass, need *prereq.Need) finding.Finding {
	consumer, provider := need.Consumer, need.Provider()
	var reason, fix string
	switch {
	case provider == consumer:
		reason = "which comes from the same " + consumer.Kind() + " and is not there when its objects are checked"
		fix = "Move the custom resource to a " + consumer.Kind() + " of its own that depends on this one."
		if need.Providers[0].Stage == order.Applied {
			fix += " Or move the CRD to the chart's crds directory."
		}
	case order.Within(provider, consumer):
		reason = fmt.Sprintf("but that comes from %s, which is held up in the same apply of %s", provider.ID(), consumer.Name())
		fix = fmt.Sprintf("Move it to a %s of its own that depends on %s, and let that one wait for %s.", consumer.Kind(), consumer.Name(), provider.Name())
	default:
		reason = fmt.Sprintf("but that comes from %s, which waits for %s", provider.ID(), consumer.ID())
		fix = fmt.Sprintf("Reverse the order, or move it to something that starts after %s.", provider.Name())
	}
	if need.Kind >= prereq.Reference && !order.Within(provider, consumer) {
		fix = fmt.Sprintf("Let %s depend on %s and not the other way round, or move %s to something that does not wait for %[1]s.",
			consumer.Name(), provider.Name(), need.Subject)
	}
	if need.Kind == prereq.Namespace {
		fix = "Add a Namespace manifest to " + consumer.Name() + ", or to a Kustomization that comes before it."
	}
	message := fmt.Sprintf("deadlock on a new cluster: %s needs %s, %s", needer(need), need.Subject, reason)
	var found finding.Finding
	if need.Item != nil && need.Item.Object != nil {
		found = need.Item.Object.Finding(message, fix, need.Path...)
	} else {
		found = aboutApplier(consumer, message, fix, need.Path...)
	}
	if !need.Certain || pass.Standalone {
		found.Severity = finding.Warning
		found.Cause = cmp.Or(pass.Bootstrap, consumer.ID())
		found.Message += "; unless something outside Flux provides it first"
	} else if pass.Bootstrap != "" && need.Kind <= prereq.Namespace {
		found.Severity, found.Cause = finding.Warning, pass.Bootstrap
		found.Message += "; unless " + pass.Bootstrap + " provides it first"
	}
	return allowingForGuesses(need, allowingForBootstrap(pass, need, found.Concerning(need.About)))
}
