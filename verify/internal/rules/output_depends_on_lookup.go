package rules

import (
	"fmt"
	"path"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var outputDependsOnLookup = Rule{
	ID: ruleid.OutputDependsOnLookup, Harm: finding.Untidy, Severity: finding.Warning,
	Summary: "What a chart renders depends on an object that it looks up in the cluster",
	Explanation: `helm-controller renders only when the chart or the values change, and does not watch what a
template looks up. On a new cluster the object may not exist yet: the release renders without
it, turns Ready, and stays that way after the object arrives.

Pass the value in through valuesFrom. The release then waits for it, and is upgraded when it
changes. In a chart that is not the repo's own this is a note.

A lookup of an object that the release renders itself, the usual way to keep a generated
password, is not reported. Nor is one whose answer does not change the output.`,
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, applier := range pass.Appliers {
			if applier.Chart == nil {
				continue
			}
			for _, lookup := range applier.Chart.Lookups {
				if lookup.Own {
					continue
				}
				subject := "the " + path.Base(lookup.Subject) + " " + lookup.Name
				if lookup.Name == "" {
					subject = "every " + path.Base(lookup.Subject)
				}
				found := finding.Finding{
					Message: fmt.Sprintf("%s of the chart %s looks up %s, and is not rendered again when that appears or changes", lookup.Template, applier.Chart.Name, subject),
					Fix:     "Pass the value in through valuesFrom.", Object: applier.ID(), Position: lookup.Position,
				}
				if found.File == "" {
					found.Severity, found.Position = finding.Note, applier.Object.Source.Locate()
					found.Fix = "Order the release after whatever makes it, or set the chart's values so that it needs no lookup."
				}
				found.Cause = fmt.Sprint(applier.Chart.Name, lookup.Template, lookup.Subject)
				findings = append(findings, found)
			}
		}
		return findings
	},
}
