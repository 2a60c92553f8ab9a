package audit

import (
	"context"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/finding"
	"github.com/fluxgate/fluxgate/verify/internal/gate"
)

// Mismatch is a step whose verdict is not the one written beside it.
type Mismatch struct {
	Sample catalogue.Sample
	Issue
}

// Replay holds a gate to the exact verdict of every sample. A nil gate stands for kstatus.
func (a *Auditor) Replay(ctx context.Context, g *gate.Gate) (mismatches []Mismatch) {
	for _, sample := range a.Samples {
		issue := Issue{Rule: RuleFailsFixture, Severity: finding.Error, Key: gate.KeyCurrent}
		verdict, reason := gate.Ungated(sample.Object)
		var outcome gate.Outcome
		if g != nil {
			outcome = g.Evaluate(ctx, sample.Object)
			verdict = outcome.Verdict
		}
		if string(verdict) == sample.Verdict {
			continue
		}
		if g != nil {
			reason, issue.Key = outcome.Explain(sample.Object), blamed(outcome)
			if sample.Verdict == string(gate.Failed) && verdict != gate.Unknown {
				issue.Key = gate.KeyFailed
			}
		}
		issue.Message = fmt.Sprintf("%s must be %s, and is %s: %s", sample.Name, sample.Verdict, verdict, reason)
		issue.Fix, issue.Detail = "correct the expression, or the step if it is wrong about the operator", Evidence(sample.Object)
		mismatches = append(mismatches, Mismatch{sample, issue})
	}
	return mismatches
}

func blamed(outcome gate.Outcome) string {
	if outcome.Decider == nil {
		return gate.KeyCurrent
	}
	return outcome.Decider.Key
}

// Evidence prints the part of an object that a verdict rests on, with each condition on a line.
func Evidence(object *unstructured.Unstructured) string {
	status, ok := object.Object["status"].(map[string]any)
	if !ok {
		return "(no status)"
	}
	shown := map[string]any{}
	var conditions []string
	for key, value := range status {
		items, _ := value.([]any)
		if key != "conditions" || len(items) == 0 {
			shown[key] = value
			continue
		}
		for _, item := range items {
			conditions = append(conditions, "  - "+flowCondition(item)+"\n")
		}
	}
	text, _ := yaml.Marshal(map[string]any{"status": shown})
	evidence := string(text)
	if len(conditions) > 0 {
		evidence = strings.Replace(evidence, "status: {}", "status:", 1) + "  conditions:\n" + strings.Join(conditions, "")
	}
	if object.GetGeneration() > 1 {
		evidence = fmt.Sprintf("metadata: {generation: %d}\n", object.GetGeneration()) + evidence
	}
	return strings.TrimSpace(evidence)
}

func flowCondition(item any) string {
	condition := catalogue.ConditionOf(item)
	text := fmt.Sprintf("{type: %s, status: %q", condition.Type, condition.Status)
	if condition.Reason != "" {
		text += ", reason: " + condition.Reason
	}
	for _, generation := range catalogue.ValuesAt(item, "observedGeneration") {
		text += fmt.Sprint(", observedGeneration: ", generation)
	}
	return text + "}"
}
