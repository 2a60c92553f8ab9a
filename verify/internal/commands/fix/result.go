package fix

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

// Result is the edits, which Write has yet to make.
type Result struct {
	// Report is what verify says after the edits, and Patch the edits as text. Both are the caller's to set.
	*report.Report
	Patch string `json:"patch,omitempty"`
	// Mended are the findings that are gone, with the lines that they had.
	Mended []finding.Finding `json:"mended"`
	Files  []File            `json:"files"`
	// Drafted are the results of the copy with the edits.
	Drafted *engine.Results `json:"-"`

	// reasons says why each finding with a mend was left.
	reasons map[identity]string
}

func (r *run) result(first *state) *Result {
	result := &Result{Files: r.draft.files(), Drafted: r.kept.results, reasons: map[identity]string{}}
	// A warning of which only a note is left is mended.
	open := map[finding.Severity]map[tallyKey]int{
		finding.Error: tally(r.kept.findings, finding.Warning), finding.Warning: tally(r.kept.findings, finding.Warning),
		finding.Note: tally(r.kept.findings, finding.Note),
	}
	result.Mended = finding.Fold(slices.DeleteFunc(slices.Clone(first.findings), func(found finding.Finding) bool {
		return !r.wants(found) || slices.ContainsFunc(clustersOf(found), func(cluster string) bool {
			return open[found.Severity][tallyKey{found.Fingerprint, cluster}] > 0
		})
	}))
	for id := range r.kept.byIdentity {
		result.reasons[id] = cmp.Or(r.left[id], r.blocked[id])
	}
	result.Drafted.Outcomes = slices.DeleteFunc(result.Drafted.Outcomes, func(outcome engine.Outcome) bool {
		return slices.Contains(r.leftOut, outcome.Entry.Cluster)
	})
	return result
}

// Explain tells each finding whose mend was not kept why, in place of its edits.
func (r *Result) Explain(results *engine.Results) {
	for _, outcome := range results.Outcomes {
		for i, found := range outcome.Findings {
			if reason := r.reasons[identify(found)]; reason != "" {
				outcome.Findings[i].Edits, outcome.Findings[i].Detail = nil, strings.TrimPrefix(found.Detail+"\nNot mended: "+reason, "\n")
			}
		}
	}
}
