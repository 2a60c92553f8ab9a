package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/apis/kustomize"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/gates/audit"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// fromAudit makes the rule for one of the faults that an audit tells apart.
func fromAudit(id string, severity finding.Severity, harm finding.Harm, summary, explanation string) Rule {
	return Rule{ID: id, Severity: severity, Harm: harm, Summary: summary, Explanation: explanation,
		Check: func(pass *Pass) []finding.Finding { return oncePerPass(pass, auditGates).findings[id] }}
}

// gateAudit is one look at every entry, so that each gets the finding for its first fault alone.
type gateAudit struct {
	pass     *Pass
	findings map[string][]finding.Finding
	keys     map[schema.GroupKind]string
	varying  map[*catalogue.Entry]string
}

func auditsOf(pass *Pass) *audit.Cache {
	return oncePerPass(pass, func(pass *Pass) *audit.Cache { return cmp.Or(pass.Audits, new(audit.Cache)) })
}

func auditGates(pass *Pass) *gateAudit {
	a := &gateAudit{pass: pass, findings: map[string][]finding.Finding{}, keys: map[schema.GroupKind]string{}, varying: map[*catalogue.Entry]string{}}
	for _, applier := range pass.Appliers {
		for index := range applier.Gates() {
			a.entry(applier, index)
		}
	}
	return a
}

func (a *gateAudit) entry(applier *fleet.Applier, index int) {
	check := applier.Gates()[index]
	entry, own := entryFor(a.pass, applier, check)
	report := func(issue audit.Issue) {
		a.findings[issue.Rule] = append(a.findings[issue.Rule], placeIssue(issue, applier, index, entry))
	}
	if fleet.HasPlaceholder(check.APIVersion + check.Kind + check.Current + check.Failed + check.InProgress) {
		a.pass.AddUnchecked(unchecked.VariableNotInGit, applier.ID(), "a gate holds a variable whose value is not in Git", "Give the value with --var.")
		return
	}
	compiled, fault := auditsOf(a.pass).Compile(check)
	switch stray := strayKey(applier, index); {
	case applier.Object != nil && applier.Object.Rejected && (stray != nil || check.Current == ""):
		// The dry run has said so.
		return
	case stray != nil:
		report(*stray)
		return
	case fault != nil && fault.TooLong:
		a.pass.AddUnchecked(unchecked.ExpressionTooCostly, applier.ID(), fmt.Sprintf("the gate for %s was not evaluated: %v", gate.Name(check), fault), "Shorten the expression.")
		return
	case fault != nil:
		report(audit.Invalid(fault))
		return
	case earlierEntry(applier, index) >= 0 || lacksGroup(check):
		return
	}

	if issue := overreach(a.pass, applier, compiled); issue != nil {
		a.findings[issue.Rule] = append(a.findings[issue.Rule], placeIssue(*issue, applier, index, nil))
	}
	kind := fleet.GateKind(check)
	result := auditsOf(a.pass).Audit(audit.Request{Check: check, Entry: entry, Own: own, CRD: crdFor(a.pass, kind), Keys: a.keysOf(kind), Varying: a.varyingOf(entry)})
	a.pass.Tally.Gates++
	a.pass.Tally.Fixtures += result.Fixtures
	if own && entry.Local && !slices.Contains(a.pass.OwnGates, entry.Dir) {
		a.pass.OwnGates = append(a.pass.OwnGates, entry.Dir)
	}
	if len(result.Issues) == 0 && result.Unchecked == "" || whyNeverRuns(a.pass, applier, check) != nil {
		return
	}
	// What a gate would do matters little while it matches nothing, and that has a rule of its own.
	idle := slices.ContainsFunc(oncePerPass(a.pass, findIdleGates)[applier], func(idle idleGate) bool { return idle.index == index })
	for _, issue := range result.Issues {
		if !idle || issue.Severity == finding.Error {
			report(issue)
		}
	}
	if result.Unchecked != "" && !idle {
		a.pass.AddUnchecked(result.UncheckedID, applier.ID(), result.Unchecked, result.Remedy)
	}
}

// entryFor returns the catalogue's entry for a gate's kind, and whether the gate claims to be that entry's.
func entryFor(pass *Pass, applier *fleet.Applier, check kustomize.CustomHealthCheck) (entry *catalogue.Entry, own bool) {
	if pass.Catalogue == nil {
		return nil, false
	}
	kind := fleet.GateKind(check)
	entry = pass.Catalogue.For(schema.FromAPIVersionAndKind(check.APIVersion, check.Kind))
	for _, candidate := range append(oncePerPass(pass, localEntries), entry) {
		if candidate == nil || candidate.Check == nil || fleet.GateKind(*candidate.Check) != kind {
			continue
		}
		if gate.Same(*candidate.Check, check) || carriesLabel(applier, candidate.Label) || candidate.Local && candidate.Label == "" {
			return candidate, true
		}
	}
	return entry, false
}

type catalogueEntries []*catalogue.Entry

func localEntries(pass *Pass) catalogueEntries { return slices.Clip(pass.Catalogue.Local()) }

func placeIssue(issue audit.Issue, applier *fleet.Applier, index int, entry *catalogue.Entry) finding.Finding {
	check := applier.Gates()[index]
	// The proof of the repo's own gate gives this very finding, so the two merge into one that names the clusters.
	if entry != nil && entry.Local && entry.Check != nil && *entry.Check == check {
		return issue.Finding(entry.Locate(issue.Key, issue.Before))
	}
	found := aboutApplier(applier, fmt.Sprintf("in the gate for %s, %s", gate.Name(check), issue.Message), issue.Fix, "spec", "healthCheckExprs", index, issue.Key)
	found.Severity, found.Detail = issue.Severity, issue.Detail
	return withCause(issue.Message, corrected(found, issue, applier, index, entry))
}

// strayKey explains the keys that tutorials teach and Flux does not have.
func strayKey(applier *fleet.Applier, index int) *audit.Issue {
	if applier.Object == nil {
		return nil
	}
	entries := fieldpath.Values(applier.Object.Object, "spec.healthCheckExprs[]")
	if index >= len(entries) {
		return nil
	}
	written, _ := entries[index].(map[string]any)
	known := []string{"apiVersion", "kind", gate.KeyCurrent, gate.KeyFailed, gate.KeyInProgress}
	for _, key := range slices.Sorted(maps.Keys(written)) {
		if slices.Contains(known, key) {
			continue
		}
		issue := &audit.Issue{Rule: ruleid.GateInvalid, Severity: finding.Error, Key: key, Fix: "Use only the keys " + strings.Join(known, ", ") + ".",
			Message: fmt.Sprintf("there is no key %q, so the API server refuses the object", key)}
		switch nearest := text.Nearest(key, known); {
		case key == "name" || key == "namespace":
			issue.Fix = "Remove it; an entry applies to every object of its group and kind."
		case nearest != "":
			issue.Fix = fmt.Sprintf("Write %s.", nearest)
		case written[gate.KeyCurrent] == nil:
			issue.Fix = "Put the expression directly under current, beside apiVersion and kind."
		}
		return issue
	}
	return nil
}

// crdFor prefers the CRD that the cluster installs to one given with --crds.
func crdFor(pass *Pass, kind schema.GroupKind) *apiextensionsv1.CustomResourceDefinition {
	for _, object := range contentsOf(pass).CRDs(kind) {
		if crd := auditsOf(pass).CRD(object.Digest, object.Object); crd != nil {
			return crd
		}
	}
	for _, crd := range pass.ExtraCRDs {
		if crd.Spec.Names.Kind == kind.Kind && crd.Spec.Group == kind.Group {
			return crd
		}
	}
	return nil
}

func (a *gateAudit) keysOf(kind schema.GroupKind) string {
	if _, known := a.keys[kind]; !known {
		keys := map[string]bool{}
		for _, object := range a.pass.OfKind(kind) {
			for key := range object.Object {
				keys[key] = true
			}
		}
		a.keys[kind] = strings.Join(slices.Sorted(maps.Keys(keys)), " ")
	}
	return a.keys[kind]
}

// varyingOf returns the constant fields of an entry that one of the cluster's objects lets vary, or might.
func (a *gateAudit) varyingOf(entry *catalogue.Entry) string {
	if _, known := a.varying[entry]; !known && entry != nil {
		var paths []string
		for path, field := range entry.Contract.Status {
			if len(field.Unless) > 0 && slices.ContainsFunc(contentsOf(a.pass).Items(entry.Contract.Resource.GroupKind()), func(item *contents.Item) bool {
				return item.Object == nil || item.Object.Uncertain != "" ||
					slices.ContainsFunc(field.Unless, func(condition string) bool { return item.Meets(condition) })
			}) {
				paths = append(paths, path)
			}
		}
		slices.Sort(paths)
		a.varying[entry] = strings.Join(paths, " ")
	}
	return a.varying[entry]
}
