package proof

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// MaxMutants is how many mutants one gate may have.
const MaxMutants = 2000

func (p *prover) mutate(ctx context.Context) error {
	mutants := p.gate.Mutants(p.auditor)
	if len(mutants) > MaxMutants {
		p.report(ruleid.MutantSurvived, p.entry.Locate(gate.KeyCurrent, ""),
			fmt.Sprintf("the gate has %d mutants, over the limit of %d", len(mutants), MaxMutants), "Simplify the expressions.")
		return nil
	}
	// Every gate is held to the blank statuses as well as to its own steps.
	samples := slices.Clone(p.fixtures.Samples)
	for _, object := range p.auditor.Blanks(p.gate) {
		verdict := string(p.gate.Evaluate(ctx, object).Verdict)
		samples = append(samples, catalogue.Sample{Name: "an empty status", Object: object, Step: catalogue.Step{Verdict: verdict}})
	}
	killers := map[string]string{}
	for _, mutant := range mutants {
		if err := ctx.Err(); err != nil {
			return err
		}
		verdictOf, err := mutant.Compile()
		if err != nil {
			// Flux would refuse it, as with an altered timestamp, so it says nothing about the fixtures.
			continue
		}
		p.Mutants++
		killer := slices.IndexFunc(samples, func(sample catalogue.Sample) bool { return string(verdictOf(sample.Object)) != sample.Verdict })
		listed := slices.ContainsFunc(p.fixtures.Equivalent, func(entry catalogue.Equivalent) bool { return entry.Mutant == mutant.Name })
		switch killers[mutant.Name] = ""; {
		case killer >= 0:
			p.Killed++
			killers[mutant.Name] = samples[killer].Name
		case listed || mutant.Equivalent() != "":
			p.Equivalent++
		default:
			p.Survived++
			p.add(finding.Finding{
				Rule: ruleid.MutantSurvived, Position: p.entry.Locate(mutant.Key, mutant.Before),
				Message: "no step notices the mutant " + strconv.Quote(mutant.Name),
				Fix:     "Add " + mutant.Killer + "; if the operator writes no such status, simplify the gate or list the mutant under `equivalent`.",
			})
		}
	}
	for _, entry := range p.fixtures.Equivalent {
		switch killer, exists := killers[entry.Mutant]; {
		case !exists:
			p.report(ruleid.FixturesIncomplete, p.inFixtures(entry.Line), fmt.Sprintf("the gate has no mutant named %q", entry.Mutant), "Remove the entry, or copy the name that test prints.")
		case killer != "":
			p.report(ruleid.FixturesIncomplete, p.inFixtures(entry.Line), fmt.Sprintf("%q is listed as equivalent, and %s kills it", entry.Mutant, killer), "Remove the entry.")
		}
	}
	return nil
}
