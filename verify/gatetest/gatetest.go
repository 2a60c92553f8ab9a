// Package gatetest lets a chart's own Go tests run its health gates, the entries of healthCheckExprs,
// against timelines of what an operator writes. Flux's own evaluator gives each verdict. It starts no API server.
package gatetest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/fluxcd/pkg/apis/kustomize"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/gates/audit"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// Gate is an entry of healthCheckExprs.
type Gate = kustomize.CustomHealthCheck

// Find returns the gates in YAML manifests, such as the output of helm template. It is an error if there is none.
func Find(manifests []byte) ([]Gate, error) {
	written, err := catalogue.FindChecks("manifests", manifests)
	if err == nil && len(written) == 0 {
		err = errors.New("the manifests hold no entry of healthCheckExprs")
	}
	var gates []Gate
	for _, entry := range written {
		gates = append(gates, entry.Check)
	}
	return gates, err
}

// Timelines are the statuses that an operator writes for one kind, step by step, each with the verdict that it should get.
type Timelines struct {
	// kind is nil for timelines that are read from a file, which are played for the kind of the gate.
	kind *audit.Kind
	file string
	data []byte
}

// Builtin returns fluxgate's own timelines for the kind that a gate names.
func Builtin(check Gate) (Timelines, error) {
	known, err := catalogue.BuiltinFor([]string{check.Kind})
	if err != nil {
		return Timelines{}, err
	}
	entry := known.ForKind(resourceOf(check).GroupKind())
	if entry == nil || entry.Check == nil {
		return Timelines{}, fmt.Errorf("fluxgate has no timelines for %s: write your own, and pass them to Read", gate.Name(check))
	}
	fixtures, err := entry.Fixtures()
	if err != nil {
		return Timelines{}, err
	}
	return Timelines{kind: &audit.Kind{Contract: &entry.Contract, Samples: fixtures.Samples, Gated: !entry.Exempts()}}, nil
}

// Read returns the timelines in a file with the format of a gate's fixtures.yaml.
func Read(file string) (Timelines, error) {
	data, err := yamlfile.Read(file)
	if err == nil {
		_, err = catalogue.ParseFixtures(file, data)
	}
	return Timelines{file: file, data: data}, err
}

func resourceOf(check Gate) catalogue.Resource {
	return catalogue.Resource{APIVersion: check.APIVersion, Kind: check.Kind}
}

// Check returns what is wrong with a gate, or nothing.
//
// Against built-in timelines that is what `fluxgate verify` reports as an error or a warning: the gate need not be
// fluxgate's own, only never pass too early, fail too early or wait for ever. Against timelines of your own,
// every step must get its verdict.
func (t Timelines) Check(ctx context.Context, check Gate) (faults []error) {
	compiled, err := gate.Compile(check)
	if err != nil {
		return []error{fmt.Errorf("the gate for %s: %w", gate.Name(check), err)}
	}
	issues, err := t.issues(ctx, compiled)
	if err != nil {
		return []error{err}
	}
	for _, issue := range issues {
		faults = append(faults, &Fault{Rule: issue.Rule, Message: "in the gate for " + gate.Name(check) + ", " + issue.Message, Status: issue.Detail})
	}
	return faults
}

func (t Timelines) issues(ctx context.Context, compiled *gate.Gate) ([]audit.Issue, error) {
	if t.kind != nil {
		report := audit.New(*t.kind).Examine(ctx, compiled)
		if report.Unchecked != "" {
			return nil, fmt.Errorf("not checked: %s", report.Unchecked)
		}
		return slices.DeleteFunc(report.Issues, func(issue audit.Issue) bool { return issue.Severity == finding.Note }), nil
	}
	fixtures, err := catalogue.ParseFixtures(t.file, t.data)
	if err != nil {
		return nil, err
	}
	contract := &catalogue.Contract{Knowledge: catalogue.Knowledge{Resource: resourceOf(compiled.Check)}}
	if err := fixtures.Play(t.file, contract); err != nil {
		return nil, err
	}
	if issue, _ := audit.New(audit.Kind{Samples: fixtures.Samples}).Replay(ctx, compiled); issue != nil {
		return []audit.Issue{*issue}, nil
	}
	return nil, nil
}

// Fault is a wrong answer of a gate.
type Fault struct {
	// Rule is the id that `fluxgate explain` knows.
	Rule    string
	Message string
	// Status is the status that shows it, if there is one.
	Status string
}

func (f *Fault) Error() string { return strings.TrimSpace(f.Rule + ": " + f.Message + "\n" + f.Status) }

// Run fails the test for each fault of a gate: against the timelines in the files, or with none, against the built-in ones.
func Run(t testing.TB, check Gate, files ...string) {
	t.Helper()
	report := func(timelines Timelines, err error) {
		t.Helper()
		if err != nil {
			t.Error(err)
			return
		}
		for _, fault := range timelines.Check(t.Context(), check) {
			t.Error(fault)
		}
	}
	if len(files) == 0 {
		report(Builtin(check))
	}
	for _, file := range files {
		report(Read(file))
	}
}
