package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	Tests   int      `xml:"tests,attr"`
	// Failures has no twin for skipped cases: the schemas allow that count on a suite only.
	Failures int        `xml:"failures,attr"`
	Suite    junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitOutcome `xml:"failure"`
	Skipped *junitOutcome `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// writeJUnit makes a case of each finding and unchecked entry: failed if it fails the run, else skipped,
// since JUnit has no warnings and neither must show as passed. A cluster with nothing against it passes.
func writeJUnit(w io.Writer, r *Report, opts Options) error {
	suite := junitSuite{Name: "fluxgate"}
	paths := fromCheckout(opts.Root)
	blemished := map[string]bool{}
	names := map[[2]string]int{}
	add := func(found finding.Finding, failed bool) {
		for _, cluster := range found.Clusters {
			blemished[cluster] = true
		}
		// A finding that names no cluster, such as one in the configuration, may concern any.
		blemished[""] = blemished[""] || failed && len(found.Clusters) == 0
		test := junitCase{
			Name:  Printable(strings.TrimSpace(found.Object + " " + paths.place(found.Position))),
			Class: Printable(found.Rule), File: Printable(paths.file(found.File)), Line: found.Line,
		}
		if test.Name == "" {
			test.Name = test.Class
		}
		// Readers keep one case of each name.
		key := [2]string{test.Class, test.Name}
		if names[key]++; names[key] > 1 {
			test.Name += fmt.Sprintf(" (%d)", names[key])
		}
		text := describe(found, r.Summary.Clusters)
		if failed {
			test.Failure = &junitOutcome{Message: Printable(found.Message), Type: string(found.Severity), Text: text}
			suite.Failures++
		} else {
			test.Skipped, test.Output = &junitOutcome{Message: Printable(string(found.Severity) + ": " + found.Message)}, text
			suite.Skipped++
		}
		suite.Cases = append(suite.Cases, test)
	}
	for _, found := range r.Findings {
		add(found, fails(found.Severity, opts.Strict))
	}
	for _, entry := range r.Unchecked {
		add(finding.Finding{Rule: "unchecked", Severity: "unchecked", Message: entry.Reason, Fix: entry.Fix, Object: entry.Object, Clusters: entry.Clusters},
			opts.failsOn(entry))
	}
	for _, entry := range r.Entries {
		if !blemished[entry.Cluster] && !blemished[""] {
			suite.Cases = append(suite.Cases, junitCase{Name: Printable(entry.Cluster), Class: "cluster"})
		}
	}
	suite.Tests = len(suite.Cases)
	encoded, err := xml.MarshalIndent(junitSuites{Name: "fluxgate", Tests: suite.Tests, Failures: suite.Failures, Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(encoded)+"\n")
	return err
}
