// Package report prints results: as text, and in the formats that CI systems read.
package report

import "github.com/fluxgate/fluxgate/verify/internal/finding"

// Version is the version of the JSON report.
const Version = 1

// Report is the result of verify.
type Report struct {
	Version   int                 `json:"version"`
	Summary   Summary             `json:"summary"`
	Entries   []Entry             `json:"entries"`
	Findings  []finding.Finding   `json:"findings"`
	Unchecked []finding.Unchecked `json:"unchecked"`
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
