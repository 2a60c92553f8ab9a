// Package report prints results: as text, and in the formats that CI systems read.
package report

import (
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/plan"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// Version is the version of the JSON report.
const Version = 1

// Report is the result of verify.
type Report struct {
	Version   int                 `json:"version"`
	Summary   Summary             `json:"summary"`
	Entries   []Entry             `json:"entries"`
	Findings  []finding.Finding   `json:"findings"`
	Unchecked []finding.Unchecked `json:"unchecked"`
	// Plans hold each cluster's graph, which only the HTML page shows.
	Plans []*plan.Plan `json:"-"`
}

// Entry says which directory was taken for a cluster, and why.
type Entry struct {
	Cluster string `json:"cluster"`
	Path    string `json:"path"`
	Reason  string `json:"reason"`
}

// Summary holds counts. Those of objects are summed over clusters; those of findings count merged findings.
type Summary struct {
	Clusters       int `json:"clusters"`
	Kustomizations int `json:"kustomizations"`
	Releases       int `json:"releases"`
	Objects        int `json:"objects"`
	DryRun         int `json:"dryRun"`
	Gates          int `json:"gates"`
	Fixtures       int `json:"fixtures"`
	Errors         int `json:"errors"`
	Warnings       int `json:"warnings"`
	Notes          int `json:"notes"`
	Unchecked      int `json:"unchecked"`
	// Ignored counts the findings hidden by an ignore or the baseline.
	Ignored int `json:"ignored"`
}

// Tally recounts the errors, warnings, notes and unchecked entries.
func (r *Report) Tally() {
	s := &r.Summary
	s.Errors, s.Warnings, s.Notes, s.Unchecked = 0, 0, 0, len(r.Unchecked)
	for _, found := range r.Findings {
		switch found.Severity {
		case finding.Warning:
			s.Warnings++
		case finding.Note:
			s.Notes++
		default:
			s.Errors++
		}
	}
}

// Fails reports whether anything is at failing severity: errors always, warnings when strict,
// and unchecked entries when complete or required. It reads the findings themselves, not the summary.
func (r *Report) Fails(strict, complete bool, required ...string) bool {
	for _, found := range r.Findings {
		if fails(found.Severity, strict) {
			return true
		}
	}
	return slices.ContainsFunc(r.Unchecked, Options{Complete: complete, Required: required}.failsOn)
}

// failsOn reports whether an unchecked entry fails the run.
func (o Options) failsOn(entry finding.Unchecked) bool {
	return entry.Accepted == "" && (o.Complete || slices.Contains(o.Required, string(entry.ID)))
}

// splitUnchecked sorts entries into those that fail the run, those that the repo accepts, and the rest.
func (o Options) splitUnchecked(entries []finding.Unchecked) (failing, accepted, rest []finding.Unchecked) {
	for _, entry := range entries {
		switch {
		case o.failsOn(entry):
			failing = append(failing, entry)
		case entry.Accepted != "":
			accepted = append(accepted, entry)
		default:
			rest = append(rest, entry)
		}
	}
	return failing, accepted, rest
}

// fails counts an unknown severity as an error, so that a slip cannot turn a run green.
func fails(severity finding.Severity, strict bool) bool {
	return severity != finding.Note && (strict || severity != finding.Warning)
}
