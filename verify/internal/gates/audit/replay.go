package audit

import (
	"context"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// Prove holds a gate to its own contract and fixtures, with none of the doubt that Examine allows.
// It reports wrong names, or else wrong verdicts, or else a wrong answer to a blank status:
// the later mostly follow from the earlier. Failed counts the samples that got the wrong verdict.
func (a *Auditor) Prove(ctx context.Context, g *gate.Gate) (issues []Issue, failed int) {
	issues = a.forAnyObject().Static(g)
	wrong, failed := a.Replay(ctx, g)
	if len(issues) == 0 && wrong == nil && a.Contract.Role != catalogue.NeverSettles {
		wrong = a.ProbeBlank(ctx, g)
	}
	if len(issues) == 0 && wrong != nil {
		issues = append(issues, *wrong)
	}
	for i := range issues {
		issues[i].Severity = finding.Error
	}
	return issues, failed
}

// Replay compares the verdict of every sample with the one written beside it. A nil gate stands for kstatus.
// The issue describes the first that differs, and lists the others.
func (a *Auditor) Replay(ctx context.Context, g *gate.Gate) (issue *Issue, failed int) {
	const listed = 8
	for _, sample := range a.Samples {
		verdict, reason := gate.Ungated(sample.Object)
		var outcome gate.Outcome
		if g != nil {
			outcome = g.Evaluate(ctx, sample.Object)
			verdict = outcome.Verdict
		}
		if string(verdict) == sample.Verdict {
			continue
		}
		summary := fmt.Sprintf("%s, at %s:%d, must be %s and is %s", sample.Name, catalogue.FixturesFile, sample.Line, sample.Verdict, verdict)
		if failed++; issue != nil {
			if failed <= listed {
				issue.Detail += "\nalso " + summary
			}
			continue
		}
		issue = &Issue{Rule: ruleid.GateFailsFixture, Severity: finding.Error, Key: blamed(outcome), Detail: Evidence(sample.Object),
			Fix: "Correct the expression, or the step if it is wrong about the operator."}
		if g != nil {
			reason = outcome.Explain(sample.Object)
		}
		if sample.Verdict == string(gate.Failed) && verdict != gate.Unknown {
			issue.Key = gate.KeyFailed
		}
		issue.Message = summary + ": " + reason
	}
	if failed > listed {
		issue.Detail += fmt.Sprintf("\nand %d more", failed-listed)
	}
	return issue, failed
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
	for _, generation := range fieldpath.Values(item, "observedGeneration") {
		text += fmt.Sprint(", observedGeneration: ", generation)
	}
	return text + "}"
}
