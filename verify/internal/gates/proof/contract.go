package proof

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/gates/audit"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// classed is a value of a sample, as its contract sees it. Class is empty when the contract lacks the value.
type classed struct {
	path, text, pattern string
	class               catalogue.Class
}

func (p *prover) classify(sample catalogue.Sample) (values []classed) {
	for _, path := range slices.Sorted(maps.Keys(p.entry.Contract.Status)) {
		field, at := p.entry.Contract.Status[path], "status."+path
		if len(field.Values) == 0 {
			continue
		}
		if field.Type == catalogue.Conditions || field.Type == catalogue.List {
			at += fieldpath.Each
		}
		for _, value := range fieldpath.Values(sample.Object.Object, at) {
			found := classed{path: path, text: fmt.Sprint(value)}
			if field.Type == catalogue.Conditions {
				found.text = catalogue.ConditionOf(value).String()
			}
			found.pattern, found.class, _ = field.Classify(value)
			values = append(values, found)
		}
	}
	return values
}

// checkContractHolds reports fixtures that show what the operator never writes.
func (p *prover) checkContractHolds() {
	const fix = "Correct the step, or the contract if the operator does write this."
	schema := audit.ContractSchema(&p.entry.Contract)
	for _, sample := range p.fixtures.Samples {
		complain := func(format string, args ...any) {
			p.report(ruleid.FixtureBreaksContract, p.inFixtures(sample.Line), fmt.Sprintf(format, args...), fix)
		}
		violations := audit.SchemaViolations(schema, sample.Object.Object, nil)
		for _, violation := range violations {
			complain("by the contract, %s %s", fieldpath.Join(violation.Path), violation.Cause)
		}
		if len(violations) > 0 {
			continue
		}
		for _, path := range p.neverWrittenPaths() {
			if len(fieldpath.Values(sample.Object.Object, path)) > 0 {
				complain("the step holds %s, which the contract says is never written", path)
			}
		}
		for _, path := range slices.Sorted(maps.Keys(p.entry.Contract.Status)) {
			field := p.entry.Contract.Status[path]
			for _, value := range fieldpath.Values(sample.Object.Object, "status."+path) {
				if field.Constant != nil && field.Unless == nil && value != field.Constant {
					complain("status.%s holds %v, and the contract says that it is always %v", path, value, field.Constant)
				}
			}
		}
		for _, value := range p.classify(sample) {
			switch value.class {
			case catalogue.NeverWritten:
				complain("status.%s holds %q, which the contract says is never written", value.path, value.text)
			case "":
				complain("status.%s holds %q, which the contract does not list%s", value.path, value.text, p.suggest(value))
			}
		}
		for _, path := range p.generationPaths() {
			for _, value := range fieldpath.Values(sample.Object.Object, path) {
				if observed, _ := value.(int64); observed > sample.Object.GetGeneration() {
					complain("%s is %d, ahead of the generation; a step raises the generation by having a spec", path, observed)
				}
			}
		}
	}
}

func (p *prover) suggest(value classed) string {
	listed := slices.Concat(slices.Collect(maps.Values(p.entry.Contract.Status[value.path].Values))...)
	if nearest := text.Nearest(value.text, listed); nearest != "" {
		return fmt.Sprintf("; the nearest is %q", nearest)
	}
	return ""
}

func (p *prover) generationPaths() []string {
	paths := []string{"status.observedGeneration"}
	for _, path := range slices.Sorted(maps.Keys(p.entry.Contract.Status)) {
		if p.entry.Contract.Status[path].Type == catalogue.Conditions {
			paths = append(paths, "status."+path+"[].observedGeneration")
		}
	}
	return paths
}

func (p *prover) neverWrittenPaths() []string {
	paths := slices.DeleteFunc(p.generationPaths(), func(path string) bool { return !p.auditor.NeverWritten(fieldpath.Split(path)) })
	for _, path := range p.entry.Contract.NeverWritten {
		paths = append(paths, "status."+path)
	}
	return paths
}

func (p *prover) findCRD() *apiextensionsv1.CustomResourceDefinition {
	for _, crd := range p.options.CRDs {
		if crd.Spec.Group == p.kind().Group && crd.Spec.Names.Kind == p.kind().Kind {
			return crd
		}
	}
	return nil
}

// checkCRD holds the contract and the fixtures against the real schema.
func (p *prover) checkCRD(crd *apiextensionsv1.CustomResourceDefinition) {
	if served := audit.Served(crd); !slices.Contains(served, p.kind().Version) {
		p.report(ruleid.ContractBreaksCRD, p.inContract(1), fmt.Sprintf("the CRD serves %s, not %s", strings.Join(served, ", "), p.kind().Version),
			"Name a served version in the contract and the gate.")
		return
	}
	before := len(p.Findings)
	for _, path := range slices.Sorted(maps.Keys(p.entry.Contract.Status)) {
		field := p.entry.Contract.Status[path]
		if cause := p.fieldAgainstCRD(path, field); cause != "" && field.Versions == "" {
			p.report(ruleid.ContractBreaksCRD, p.inContract(field.Line), cause, "Correct the contract, or give the field `versions` if only some versions of the operator have it so.")
		}
	}
	contractIsWrong := len(p.Findings) > before
	for _, sample := range p.fixtures.Samples {
		object := maps.Clone(sample.Object.Object)
		maps.DeleteFunc(object, func(key string, _ any) bool {
			return key == "apiVersion" || key == "kind" || key == "metadata" || key == "status" && (contractIsWrong || before > 0)
		})
		for _, violation := range audit.SchemaViolations(p.auditor.Schema, object, nil) {
			if !p.auditor.VariesByVersion(violation.Path) {
				p.report(ruleid.ContractBreaksCRD, p.inFixtures(sample.Line), fmt.Sprintf("by the CRD, %s %s", fieldpath.Join(violation.Path), violation.Cause),
					"Correct the step; the API server would refuse or drop this.")
			}
		}
	}
}

func (p *prover) fieldAgainstCRD(name string, field catalogue.Field) (cause string) {
	path := fieldpath.Split("status." + name)
	lookup := audit.Follow(p.auditor.Schema, path)
	switch want := audit.FieldSchema(field.Type).Type; {
	case lookup.Missing != nil && lookup.Nearest() != "":
		return fmt.Sprintf("the CRD has no %s; the nearest is %s", fieldpath.Join(lookup.Missing), lookup.Nearest())
	case lookup.Missing != nil:
		return "the CRD has no " + fieldpath.Join(lookup.Missing)
	case lookup.Schema == nil:
		return ""
	case !audit.Compatible(want, lookup.Schema.Type):
		return fmt.Sprintf("status.%s has type %s in the CRD, not %s", name, lookup.Schema.Type, want)
	case field.ObservedGeneration && audit.Follow(lookup.Schema, []string{fieldpath.Each, "observedGeneration"}).Missing != nil:
		return fmt.Sprintf("the CRD has no status.%s[].observedGeneration", name)
	}
	for _, class := range catalogue.Classes() {
		for _, text := range field.Values[class] {
			if class == catalogue.NeverWritten || strings.Contains(text, "*") || field.Type != catalogue.String && field.Type != catalogue.Conditions {
				continue
			}
			var value any = text
			if condition, _ := catalogue.ParseCondition(text); field.Type == catalogue.Conditions {
				value = []any{map[string]any{"type": condition.Type, "status": condition.Status}}
			}
			if violations := audit.SchemaViolations(lookup.Schema, value, path); len(violations) > 0 {
				return fmt.Sprintf("by the CRD, %s %s", fieldpath.Join(violations[0].Path), violations[0].Cause)
			}
		}
	}
	return ""
}
