package proof

import (
	"bytes"
	"fmt"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// checkFilledIn reports what `fluxgate new gate` only guessed. Its guesses agree with each other, so all else passes.
func (p *prover) checkFilledIn() {
	for _, name := range []string{catalogue.GateFile, catalogue.ContractFile, catalogue.FixturesFile} {
		data, _ := p.entry.ReadFile(name) // A file that cannot be read has a finding of its own.
		data = yamlfile.ToUTF8(data)
		if before, _, found := bytes.Cut(data, []byte(catalogue.FillIn)); found {
			p.report(ruleid.FixturesIncomplete, finding.Position{File: p.entry.File(name), Line: 1 + bytes.Count(before, []byte("\n"))},
				fmt.Sprintf("%s has %s marked %s", name, text.Count(bytes.Count(data, []byte(catalogue.FillIn)), "place"), catalogue.FillIn),
				"Replace each guess with what the operator's source or `fluxgate capture` shows, and remove the mark.")
		}
	}
}

// checkWaits reports a wait whose state no timeline shows.
func (p *prover) checkWaits() {
	for _, wait := range p.entry.Contract.WaitsFor {
		if p.fixtures.End(wait.Timeline) == nil {
			p.report(ruleid.FixturesIncomplete, p.inContract(wait.Line), fmt.Sprintf("no timeline is named %q", wait.Timeline),
				"Add a timeline that ends in the state in which the object waits.")
		}
	}
}
