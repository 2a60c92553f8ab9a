package proof

import (
	"fmt"
	"maps"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// checkStates reports fixtures that leave part of an object's life out, or that expect the wrong thing of it.
func (p *prover) checkStates() {
	differs := false
	for _, sample := range p.fixtures.Samples {
		p.checkExpectation(sample)
		ungated, _ := gate.Ungated(sample.Object)
		differs = differs || string(ungated) != sample.Verdict
	}
	if !differs {
		p.report(ruleid.FixturesIncomplete, p.inFixtures(1), "no step has a verdict that differs from the one without the gate",
			"Add the step that shows what the gate is for, or keep only the contract.")
	}
	if !p.entry.Exempts() {
		p.checkCoverage()
	}
}

// verdictsFor returns the verdicts that a state calls for.
func (p *prover) verdictsFor(state catalogue.State) []gate.Verdict {
	switch {
	case p.entry.Exempts(), state == catalogue.StateHealthy:
		return []gate.Verdict{gate.Current}
	case state == catalogue.StateNoStatus:
		return []gate.Verdict{gate.Unknown, gate.InProgress}
	case state == catalogue.StateDegraded:
		return []gate.Verdict{gate.InProgress, gate.Current}
	case state == catalogue.StateFailed:
		return []gate.Verdict{gate.Failed}
	}
	return []gate.Verdict{gate.InProgress}
}

func (p *prover) checkExpectation(sample catalogue.Sample) {
	at := p.inFixtures(sample.Line)
	complain := func(cause, fix string) { p.report(ruleid.FixtureBreaksContract, at, sample.Name+" "+cause, fix) }
	_, hasStatus := sample.Object.Object["status"]
	wanted := p.verdictsFor(sample.State)
	usual := slices.Contains(wanted, gate.Verdict(sample.Verdict))
	terminal := slices.ContainsFunc(p.classify(sample), func(value classed) bool { return value.class == catalogue.Terminal })
	switch {
	case sample.State == catalogue.StateNoStatus && hasStatus:
		complain("has a status", "Give it another state, such as first-status.")
	case sample.Verdict == string(gate.Unknown) && hasStatus:
		complain("expects an expression to raise an error although the object has a status", "Guard the field, as in status.?phase.orValue('').")
	case sample.Verdict == string(gate.Failed) && !terminal:
		complain("expects Failed and holds no value that the contract classes as terminal", "Fail only in states that need a person.")
	case sample.State == catalogue.StateEditUnseen && sample.Object.GetGeneration() < 2 && sample.Metadata == nil:
		complain("follows no edit", "Give the step a spec, or a from to its timeline.")
	case !usual && sample.Limit == "" && (hasStatus || sample.Verdict != string(gate.Unknown)):
		complain(fmt.Sprintf("expects %s, and its state calls for %s", sample.Verdict, join(wanted, " or ")),
			"Correct the gate, or say in the step's `limit` why the status cannot tell.")
	case sample.Limit != "" && len(p.entry.Contract.Limits) == 0:
		complain("has a limit, and the contract has no limits", "Tell the gate's users in the contract's `limits`.")
	}
}

func (p *prover) checkCoverage() {
	shown, failedOn := map[catalogue.State]bool{}, map[[2]string]bool{}
	for _, sample := range p.fixtures.Samples {
		shown[sample.State] = true
		for _, value := range p.classify(sample) {
			if sample.State == catalogue.StateFailed {
				failedOn[[2]string{value.path, value.pattern}] = true
			}
		}
	}
	required := []catalogue.State{catalogue.StateNoStatus, catalogue.StateFirstStatus, catalogue.StateStarting, catalogue.StateHealthy,
		catalogue.StateEditUnseen, catalogue.StateRolling, catalogue.StateDegraded, catalogue.StatePaused}
	for _, path := range slices.Sorted(maps.Keys(p.entry.Contract.Status)) {
		field := p.entry.Contract.Status[path]
		for _, pattern := range field.Values[catalogue.Terminal] {
			required = append(required, catalogue.StateRecovering)
			if !failedOn[[2]string{path, pattern}] {
				p.report(ruleid.FixturesIncomplete, p.inContract(field.Line), fmt.Sprintf("no step in state failed holds the terminal value %q of status.%s", pattern, path),
					"Add such a step to "+catalogue.FixturesFile+".")
			}
		}
	}
	var missing []catalogue.State
	for _, state := range catalogue.States() {
		switch absent := p.fixtures.Absent[state] != ""; {
		case absent && shown[state]:
			p.report(ruleid.FixturesIncomplete, p.inFixtures(1), fmt.Sprintf("the state %s is listed under absent, and a step has it", state), "Remove it from absent.")
		case !shown[state] && slices.Contains(required, state) && (!absent || state == catalogue.StateHealthy):
			missing = append(missing, state)
		}
	}
	if len(missing) > 0 {
		p.report(ruleid.FixturesIncomplete, p.inFixtures(1), "no step is in state "+join(missing, ", "),
			"Add a step for each, or list it under `absent` with the reason why the operator does not have it.")
	}
}
