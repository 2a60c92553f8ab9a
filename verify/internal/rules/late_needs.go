package rules

import (
	"fmt"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/prereq"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// needsLabelStart begins the label that asks for a component under components/needs.
const needsLabelStart = "needs.fluxgate/"

type lateNeedList []*prereq.Need

// lateNeeds returns the unmet needs worth a finding: one for each consumer and provider,
// and none that mending another finding would also mend.
func lateNeeds(pass *Pass) lateNeedList {
	return oncePerPass(pass, func(pass *Pass) lateNeedList {
		graph := startGraph(pass)
		var open []*prereq.Need
		for _, need := range startNeeds(pass) {
			// A release simply retries until its values are there.
			if need.State == prereq.Deadlocked || need.State == prereq.Unordered && need.Kind != prereq.Values {
				open = append(open, need)
			}
		}
		slices.SortStableFunc(open, func(a, b *prereq.Need) int {
			if a.State != b.State {
				return int(b.State - a.State)
			}
			return int(a.Kind - b.Kind)
		})
		muddled := graph.After(brokenStarts(pass)...)
		told := map[[2]*fleet.Applier]bool{}
		consumers := map[*fleet.Applier][]order.Event{}
		var late lateNeedList
		for _, need := range open {
			pair := [2]*fleet.Applier{need.Consumer, need.Provider()}
			if told[pair] || muddled.Has(order.Started.At(need.Consumer)) || muddled.Has(need.Providers[0]) && need.State == prereq.Deadlocked {
				continue
			}
			told[pair] = true
			if need.State == prereq.Unordered {
				consumers[need.Provider()] = append(consumers[need.Provider()], order.Applied.At(need.Consumer))
			}
			if !pass.Standalone || askerInVain(pass, need) == nil {
				late = append(late, need)
			}
		}
		downstream := map[*fleet.Applier]order.Events{}
		for provider, applied := range consumers {
			downstream[provider] = graph.After(applied...)
		}
		return slices.DeleteFunc(late, func(need *prereq.Need) bool {
			return need.State == prereq.Unordered && downstream[need.Provider()].Has(order.Started.At(need.Consumer))
		})
	})
}

// brokenStarts are the events whose order cannot be known: those in a cycle, or behind a dependency that was not found.
func brokenStarts(pass *Pass) (events []order.Event) {
	for _, cycle := range startCycles(pass) {
		events = append(events, cycle[0].To)
	}
	for _, applier := range pass.Appliers {
		if slices.ContainsFunc(startGraph(pass).Dependencies(applier), func(dependency order.Dependency) bool {
			return dependency.Target == nil && (applier.Release != nil || dependency.Name != "flux-system")
		}) {
			events = append(events, order.Started.At(applier))
		}
	}
	return events
}

// askerInVain returns the applier with a needs label whose component is not listed, which has a finding of its own.
// The label may be on an umbrella, whose order its children inherit.
func askerInVain(pass *Pass, need *prereq.Need) *fleet.Applier {
	if need.State != prereq.Unordered {
		return nil
	}
	labels := labelCheck{pass: pass}
	isProvider := func(dependency order.Dependency) bool { return dependency.Target == need.Provider() }
	for asker := need.Consumer; asker != nil; asker = asker.Parent {
		for _, key := range []string{needsLabelStart + need.Label, needsLabelStart + need.Provider().Name()} {
			if carriesLabel(asker, key) && asker.Object.GetLabels()[key] != retryLabelOff &&
				!slices.ContainsFunc(startGraph(pass).Dependencies(asker), isProvider) && !labels.hadEffect(asker, key) {
				return asker
			}
		}
	}
	return nil
}

func needer(need *prereq.Need) string {
	if need.Item == nil {
		return need.Consumer.ID()
	}
	return need.Item.String()
}

// allowingForBootstrap lowers a finding about an operator's chart where another tool installs charts before Flux.
// Such repos leave out the order on purpose.
func allowingForBootstrap(pass *Pass, need *prereq.Need, found finding.Finding) finding.Finding {
	if need.Kind <= prereq.Webhook && need.Provider().Release != nil && startGraph(pass).Controllers.Bootstrapped {
		found.Severity, found.Cause = finding.Note, "bootstrap"
		found.Detail = "Flux is itself a Helm release here, so whatever installs it may install this chart first too."
	}
	return found
}

// allowingForGuesses joins the findings about what pods read, which are one habit. What only the values of a chart
// that is not at hand suggest is a note, since nothing shows that the release waits for a pod that reads it; a database's Secret is the exception.
func allowingForGuesses(need *prereq.Need, found finding.Finding) finding.Finding {
	if need.Link == nil || need.Link.To.Group != "" {
		return found
	}
	if need.State == prereq.Unordered {
		found.Cause = "what pods read"
	}
	maker := need.Link.Providers[0]
	if isDatabase := maker.Product != nil && maker.Entry != nil && maker.Entry.Contract.DeletionLosesData; need.Link.Guessed && !isDatabase {
		found.Severity = finding.Note
	}
	return found
}

// checkOrdered makes the rule for one kind of need.
func checkOrdered(kind prereq.Kind) func(*Pass) []finding.Finding {
	return func(pass *Pass) (findings []finding.Finding) {
		for _, need := range lateNeeds(pass) {
			if need.Kind != kind || need.State != prereq.Unordered {
				continue
			}
			message := fmt.Sprintf("%s needs %s, and nothing orders %s after %s, which provides it",
				needer(need), need.Subject, need.Consumer.Name(), need.Provider().ID())
			found := orderingAdvice(pass, need, message).Concerning(need.About)
			if asker := askerInVain(pass, need); asker != nil {
				found.FollowsFrom = []finding.Ref{{Rule: ruleid.LabelWithoutEffect, Object: asker.ID()}, {Rule: ruleid.LabelInvalid, Object: asker.ID()}}
			}
			// A Kustomization tries again until it gets through, and counting on that is one habit.
			if found.Cause = "retried"; need.Consumer.Release != nil {
				found.Cause = need.Provider().ID()
			}
			findings = append(findings, allowingForGuesses(need, allowingForBootstrap(pass, need, found)))
		}
		return findings
	}
}
