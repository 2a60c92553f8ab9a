package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var pathEmpty = Rule{
	ID: ruleid.PathEmpty, Harm: finding.LosesData, Severity: finding.Note,
	Summary:     "A Kustomization builds to nothing",
	Explanation: "Flux reports it Ready, and with prune it deletes all that it applied before. Without a kustomization.yaml, only files ending in .yaml or .yml are read.",
	Check: func(pass *Pass) []finding.Finding {
		var findings []finding.Finding
		for _, applier := range pass.Appliers {
			if applier.Kind() != fleet.KindKustomization.Kind || applier.State != fleet.Resolved || len(applier.Objects) > 0 || pass.Standalone {
				continue
			}
			const fix = "Check the path, the file extensions and .sourceignore."
			if applier.Object != nil {
				findings = append(findings, applier.Object.Finding("its path builds to no object, so it is Ready with nothing applied", fix, "spec", "path"))
			} else {
				findings = append(findings, finding.Finding{Message: "the cluster builds to no object", Fix: fix, Object: applier.ID(), Position: finding.Position{File: pass.Entry, Line: 1}})
			}
		}
		return findings
	},
}
