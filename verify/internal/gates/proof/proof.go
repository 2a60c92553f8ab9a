// Package proof shows that a gate is right: its component builds, its fixtures agree with its contract
// and cover an object's life, every step gets its verdict, and no small change to it goes unnoticed.
package proof

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/worker"
	"github.com/fluxgate/fluxgate/verify/internal/gates/audit"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// Options says how far to go.
type Options struct {
	// CRDs are those at hand. A kind that has none is checked against its contract alone.
	CRDs   []*apiextensionsv1.CustomResourceDefinition
	Mutate bool
	// Pool builds the components. It may be nil.
	Pool *worker.Pool
}

// Counts says how much was proved. Mutants are either killed, equivalent or survived.
type Counts struct {
	Gates    int `json:"gates"`
	Fixtures int `json:"fixtures"`
	// Failed counts the fixtures that got the wrong verdict.
	Failed     int `json:"failed"`
	Mutants    int `json:"mutants"`
	Killed     int `json:"killed"`
	Equivalent int `json:"equivalent"`
	Survived   int `json:"survived"`
	// Contracts includes those without a gate. WithCRD counts those that were held against a CRD.
	Contracts int `json:"contracts"`
	WithCRD   int `json:"withCRD"`
}

// Result is the outcome for one entry, or the sum for many.
type Result struct {
	Counts
	Findings []finding.Finding
}

// Run proves each entry, and returns their results in the same order.
func Run(ctx context.Context, entries []*catalogue.Entry, options Options) ([]Result, error) {
	results := make([]Result, len(entries))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, entry := range entries {
		group.Go(func() error {
			p := &prover{entry: entry, options: options}
			err := p.prove(ctx)
			results[i] = p.Result
			return errors.Join(err, ctx.Err())
		})
	}
	return results, group.Wait()
}

// Sum adds results up and sorts their findings.
func Sum(results []Result) (sum Result) {
	for _, r := range results {
		sum.Counts = Counts{
			Gates: sum.Gates + r.Gates, Fixtures: sum.Fixtures + r.Fixtures, Failed: sum.Failed + r.Failed,
			Mutants: sum.Mutants + r.Mutants, Killed: sum.Killed + r.Killed, Equivalent: sum.Equivalent + r.Equivalent,
			Survived: sum.Survived + r.Survived, Contracts: sum.Contracts + r.Contracts, WithCRD: sum.WithCRD + r.WithCRD,
		}
		sum.Findings = append(sum.Findings, r.Findings...)
	}
	sum.Findings = finding.Merge(sum.Findings)
	return sum
}

type prover struct {
	Result
	entry    *catalogue.Entry
	options  Options
	fixtures *catalogue.Fixtures
	auditor  *audit.Auditor
	// gate is as built. It is nil for a contract alone.
	gate *gate.Gate
}

func (p *prover) prove(ctx context.Context) error {
	p.Contracts = 1
	if p.entry.Check != nil {
		p.Gates = 1
	}
	if !p.readFixtures() {
		return nil
	}
	p.checkFilledIn()
	p.checkWaits()
	crd := p.findCRD()
	p.auditor = audit.New(audit.Kind{Contract: &p.entry.Contract, Samples: p.fixtures.Samples, Schema: audit.SchemaOf(crd, p.kind().Version)})
	p.checkContractHolds()
	if crd != nil {
		p.WithCRD = 1
		p.checkCRD(crd)
	}
	if p.entry.Check == nil {
		p.replayUngated(ctx)
		return nil
	}
	if err := p.compile(ctx); err != nil || p.gate == nil {
		return err
	}
	p.checkStates()
	p.checkExpressions(ctx)
	// Against fixtures that fail, every mutant would count as killed.
	if p.options.Mutate && p.Failed == 0 {
		return p.mutate(ctx)
	}
	return nil
}

func (p *prover) kind() schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(p.entry.Contract.Resource.APIVersion, p.entry.Contract.Resource.Kind)
}

func (p *prover) readFixtures() (ok bool) {
	var err error
	switch p.fixtures, err = p.entry.Fixtures(); {
	case err != nil:
		p.Findings = append(p.Findings, catalogue.Unreadable(p.entry.File(catalogue.FixturesFile), err))
		return false
	case p.fixtures == nil && p.entry.Check != nil:
		p.report(ruleid.FixturesIncomplete, p.entry.Locate(gate.KeyCurrent, ""), "the gate has no "+catalogue.FixturesFile, "Write its timelines, as docs/writing-a-gate.md describes.")
		return false
	case p.fixtures == nil:
		p.fixtures = &catalogue.Fixtures{}
	}
	return true
}

func (p *prover) compile(ctx context.Context) error {
	check, err := p.buildComponent(ctx)
	if check == nil {
		return err
	}
	if resource := p.entry.Contract.Resource; check.APIVersion != resource.APIVersion || check.Kind != resource.Kind {
		p.report(ruleid.GateComponentBroken, p.entry.Locate("apiVersion", ""),
			fmt.Sprintf("the gate is for %s %s, and its contract for %s %s", check.APIVersion, check.Kind, resource.APIVersion, resource.Kind),
			"Give both the same apiVersion, with its group, and the same kind.")
		return nil
	}
	p.gate, err = gate.Compile(*check)
	if invalid, ok := errors.AsType[*gate.InvalidError](err); ok {
		p.reportIssue(audit.Invalid(invalid))
		return nil
	}
	return err
}

func (p *prover) checkExpressions(ctx context.Context) {
	var issues []audit.Issue
	issues, p.Failed = p.auditor.Prove(ctx, p.gate)
	p.Fixtures = len(p.fixtures.Samples)
	for _, issue := range issues {
		p.reportIssue(issue)
	}
}

// replayUngated checks the verdicts of a contract that has no gate.
func (p *prover) replayUngated(ctx context.Context) {
	issue, failed := p.auditor.Replay(ctx, nil)
	if p.Fixtures, p.Failed = len(p.fixtures.Samples), failed; issue != nil {
		issue.Fix = "Give each step the verdict of kstatus, since the kind has no gate."
		p.add(issue.Finding(p.inFixtures(1)))
	}
}

func (p *prover) reportIssue(issue audit.Issue) {
	p.add(issue.Finding(p.entry.Locate(issue.Key, issue.Before)))
}

func (p *prover) report(rule string, position finding.Position, message, fix string) {
	p.add(finding.Finding{Rule: rule, Position: position, Message: message, Fix: fix})
}

func (p *prover) add(found finding.Finding) {
	found.Severity = finding.Error
	// Later steps inherit what an earlier one wrote.
	if !slices.ContainsFunc(p.Findings, func(earlier finding.Finding) bool { return earlier.Message == found.Message }) {
		p.Findings = append(p.Findings, found)
	}
}

func (p *prover) inFixtures(line int) finding.Position {
	return finding.Position{File: p.entry.File(catalogue.FixturesFile), Line: max(line, 1)}
}

func (p *prover) inContract(line int) finding.Position {
	return finding.Position{File: p.entry.File(catalogue.ContractFile), Line: max(line, 1)}
}

func join[T ~string](names []T, separator string) string {
	texts := make([]string, len(names))
	for i, name := range names {
		texts[i] = string(name)
	}
	return strings.Join(texts, separator)
}
