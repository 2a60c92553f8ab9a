// Package gate gives Flux's verdict on an object, with a health gate and without one.
// It is the only package that knows CEL: it also explains, inspects and mutates expressions.
package gate

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/fluxcd/cli-utils/pkg/kstatus/status"
	"github.com/fluxcd/pkg/apis/kustomize"
	fluxcel "github.com/fluxcd/pkg/runtime/cel"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Verdict is a kstatus status.
type Verdict string

// The verdicts. Only Current ends a wait well, and only Failed ends it early.
const (
	Current     Verdict = "Current"
	InProgress  Verdict = "InProgress"
	Failed      Verdict = "Failed"
	Unknown     Verdict = "Unknown"
	Terminating Verdict = "Terminating"
)

// The keys of an entry that hold expressions.
const (
	KeyInProgress = "inProgress"
	KeyFailed     = "failed"
	KeyCurrent    = "current"
)

// Gate is a compiled entry of healthCheckExprs. It is safe for concurrent use.
type Gate struct {
	Check kustomize.CustomHealthCheck
	// Expressions are those that are set, in the order in which Flux tries them.
	Expressions []*Expression

	evaluator *fluxcel.StatusEvaluator
}

// Compile validates an entry as the controllers do. A fault is an *InvalidError.
func Compile(check kustomize.CustomHealthCheck) (*Gate, error) {
	if check.Current == "" {
		return nil, &InvalidError{Key: KeyCurrent, Cause: "is empty"}
	}
	gate := &Gate{Check: check}
	for _, source := range [][2]string{{KeyInProgress, check.InProgress}, {KeyFailed, check.Failed}, {KeyCurrent, check.Current}} {
		if source[1] == "" {
			continue
		}
		expression, err := parse(source[0], source[1])
		if err != nil {
			return nil, err
		}
		gate.Expressions = append(gate.Expressions, expression)
	}
	var err error
	if gate.evaluator, err = fluxcel.NewStatusEvaluator(&check.HealthCheckExpressions); err != nil {
		return nil, &InvalidError{Key: KeyCurrent, Cause: "is refused by Flux: " + err.Error()}
	}
	return gate, nil
}

// Name is Kind.group, with * for an entry that matches a whole group.
func Name(check kustomize.CustomHealthCheck) string {
	kind := fleet.GateKind(check)
	if kind.Kind == "" {
		kind.Kind = "*"
	}
	return kind.String()
}

// Expression returns the expression under a key, or nil.
func (g *Gate) Expression(key string) *Expression {
	for _, expression := range g.Expressions {
		if expression.Key == key {
			return expression
		}
	}
	return nil
}

// Outcome is a verdict and how it came about.
type Outcome struct {
	Verdict Verdict
	// Decider is the last expression that ran. It is nil when Flux's own comparison of generations decided.
	Decider *Expression
	// Err is why the verdict is Unknown.
	Err error
}

// Evaluate returns the verdict of Flux's evaluator, unless the expressions are too costly to hand to it.
func (g *Gate) Evaluate(ctx context.Context, object *unstructured.Unstructured) Outcome {
	outcome := rehearse(g.Expressions, object)
	if errors.Is(outcome.Err, ErrTooCostly) {
		return outcome
	}
	result, err := g.evaluator.Evaluate(ctx, object)
	if err == nil {
		outcome.Verdict, outcome.Err = Verdict(result.Status), nil
	} else if outcome.Verdict = Unknown; outcome.Err == nil {
		outcome.Err = err
	}
	return outcome
}

// rehearse follows Flux's order under a cost limit, which Flux lacks, and so learns which expression decides.
func rehearse(expressions []*Expression, object *unstructured.Unstructured) Outcome {
	if _, _, lags := generationLags(object); lags {
		return Outcome{Verdict: InProgress}
	}
	outcome := Outcome{Verdict: InProgress}
	for _, expression := range expressions {
		outcome.Decider = expression
		holds, err := expression.Holds(object.Object)
		switch {
		case err != nil:
			outcome.Verdict, outcome.Err = Unknown, err
		case !holds:
			continue
		case expression.Key == KeyFailed:
			outcome.Verdict = Failed
		case expression.Key == KeyCurrent:
			outcome.Verdict = Current
		}
		break
	}
	return outcome
}

func generationLags(object *unstructured.Unstructured) (observed, generation int64, lags bool) {
	observed, hasObserved, _ := unstructured.NestedInt64(object.Object, "status", "observedGeneration")
	generation, hasGeneration, _ := unstructured.NestedInt64(object.Object, "metadata", "generation")
	return observed, generation, hasObserved && hasGeneration && observed != generation
}

// Ungated returns the verdict of kstatus, which Flux uses where no gate matches, and its reason.
func Ungated(object *unstructured.Unstructured) (verdict Verdict, reason string) {
	// kstatus asserts the types of some fields of built-in kinds, and a file may hold anything there.
	defer func() {
		if cause := recover(); cause != nil {
			verdict, reason = Unknown, fmt.Sprint("kstatus cannot read the object: ", cause)
		}
	}()
	result, err := status.Compute(object)
	if err != nil {
		return Unknown, "kstatus cannot read the object: " + err.Error()
	}
	switch message := strings.Join(strings.Fields(result.Message), " "); message {
	case "Resource is current":
		reason = "kstatus finds nothing to wait for"
	case "":
		reason = "kstatus decides, and the object gives no message"
	default:
		reason = "kstatus says: " + message
	}
	return Verdict(result.Status), reason
}
