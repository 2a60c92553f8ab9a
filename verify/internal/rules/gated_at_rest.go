package rules

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/readiness"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var gatedAtRest = Rule{
	ID:       ruleid.GatedAtRest,
	Severity: finding.Error,
	Summary:  "An object under a gate is paused, hibernated or scaled to zero",
	Explanation: "A gate passes only what is usable, and an object at rest is neither usable nor failed. The wait therefore runs to its timeout on every attempt.\n\n" +
		"Wake the object, or take the gate off while it rests. A gate covers every object of its kind, so an object that is meant to rest belongs in a release or Kustomization of its own.\n\n" +
		"This is a warning when the expression is not the catalogue's, since it may allow for the state.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, applier := range pass.Appliers {
			for _, item := range contentsOf(pass).Of(applier) {
				if item.Entry != nil && item.Object != nil && !item.IsHook() && startGraph(pass).Awaits(applier, item.Key) {
					findings = append(findings, checkAtRest(item)...)
				}
			}
		}
		return findings
	},
}

func checkAtRest(item *contents.Item) []finding.Finding {
	gate := item.Applier.GateFor(item.GroupKind)
	if gate == nil || readiness.IsExemption(gate) {
		return nil
	}
	for _, rest := range item.Entry.Contract.AtRest {
		value, found, _ := unstructured.NestedFieldNoCopy(item.Object.Object, rest.Path...)
		if !found || fmt.Sprint(value) != rest.Value {
			continue
		}
		var path []any
		for _, step := range rest.Path {
			path = append(path, step)
		}
		resting := item.Object.Finding(
			fmt.Sprintf("%s is %s, so the gate of %s waits for it until the timeout", item, rest.Meaning, item.Applier.ID()),
			"Wake it, or take the gate off while it rests.", path...)
		if known := item.Entry.Check; known == nil || known.Current != gate.Current || item.Object.Uncertain != "" {
			resting.Severity = finding.Warning
			resting.Message += ", unless the expression allows for that"
		}
		return []finding.Finding{resting}
	}
	return nil
}
