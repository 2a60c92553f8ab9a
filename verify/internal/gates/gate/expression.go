package gate

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/ext"
	"github.com/google/cel-go/interpreter"

	"github.com/fluxgate/fluxgate/verify/internal/base/memo"
)

// environment mirrors the one that Flux builds and does not export. A test holds the two together.
var environment = sync.OnceValue(func() *cel.Env {
	return mustEnv(cel.HomogeneousAggregateLiterals(), cel.EagerlyValidateDeclarations(true), cel.DefaultUTCTimeZone(true),
		cel.CrossTypeNumericComparisons(true), cel.OptionalTypes(), ext.Strings(), ext.Sets(), ext.Encoders())
})

// plainSyntax leaves macros as the calls that the author wrote.
var plainSyntax = sync.OnceValue(func() *cel.Env { return mustEnv(cel.OptionalTypes(), cel.ClearMacros()) })

func mustEnv(options ...cel.EnvOption) *cel.Env {
	env, err := cel.NewEnv(options...)
	if err != nil {
		panic(err) // The options are constants.
	}
	return env
}

// InvalidError is an expression that Flux refuses, or one too long to examine.
type InvalidError struct {
	Key string
	// Cause completes a sentence that starts with Key.
	Cause string
	// Before is the text up to the fault. Excerpt shows the fault with a caret under it.
	Before, Excerpt string
	// TooLong means that the limit is ours, and Flux may accept the expression.
	TooLong bool
}

func (e *InvalidError) Error() string { return e.Key + " " + e.Cause }

// Expression is one parsed CEL expression.
type Expression struct {
	// Key is current, failed, inProgress or readyExpr.
	Key  string
	Text string

	program cel.Program
	tree    func() *node
	// parts caches the compiled clauses by their text.
	parts memo.Map[string, *Expression]
}

func parse(key, text string) (*Expression, error) {
	if len(text) > MaxLength {
		return nil, &InvalidError{Key: key, TooLong: true, Cause: fmt.Sprintf("is %d bytes long, over the limit of %d", len(text), MaxLength)}
	}
	parsed, issues := environment().Parse(text)
	if issues.Err() != nil {
		return nil, invalid(key, text, "does not parse", issues)
	}
	if growth(parsed.NativeRep()) > maxBuilt {
		return nil, &InvalidError{Key: key, TooLong: true, Cause: fmt.Sprintf("can build a value of more than the limit of %d parts", maxBuilt)}
	}
	program, err := environment().Program(parsed, cel.EvalOptions(cel.OptOptimize), cel.CostTracking(sizeCost{}), cel.CostLimit(MaxCost))
	if err != nil {
		if typeError := (&Expression{Text: text}).unknownFunction(readTree(text)); typeError != nil {
			return nil, &InvalidError{Key: key, Cause: typeError.Message, Before: typeError.Before}
		}
		return nil, &InvalidError{Key: key, Cause: "cannot be compiled: " + err.Error()}
	}
	return &Expression{Key: key, Text: text, program: program, tree: sync.OnceValue(func() *node { return readTree(text) })}, nil
}

func invalid(key, text, what string, issues *cel.Issues) *InvalidError {
	first := issues.Errors()[0]
	message, _, _ := strings.Cut(strings.TrimPrefix(first.Message, "Syntax error: "), " expecting {")
	message = strings.ReplaceAll(strings.TrimSuffix(message, " (in container '')"), "mismatched input '<EOF>'", "it ends too early")
	lines := strings.Split(text, "\n")
	if first.Location.Line() < 1 || first.Location.Line() > len(lines) {
		return &InvalidError{Key: key, Cause: what + ": " + message}
	}
	row := first.Location.Line() - 1
	line := []rune(lines[row])
	column := min(max(first.Location.Column(), 0), len(line))
	place := fmt.Sprintf("column %d", column+1)
	if row > 0 {
		place = fmt.Sprintf("line %d, %s", row+1, place)
	}
	const margin = 40
	from := max(column-margin, 0)
	return &InvalidError{
		Key: key, Cause: fmt.Sprintf("%s at %s: %s", what, place, message),
		Before:  strings.Join(append(lines[:row:row], string(line[:column])), "\n"),
		Excerpt: string(line[from:min(column+margin, len(line))]) + "\n" + strings.Repeat(" ", column-from) + "^",
	}
}

// Holds evaluates the expression alone, under the cost limit.
func (e *Expression) Holds(variables map[string]any) (bool, error) {
	value, _, err := e.program.Eval(variables)
	if cancelled, ok := errors.AsType[interpreter.EvalCancelledError](err); ok && cancelled.Cause == interpreter.CostLimitExceeded {
		return false, ErrTooCostly
	} else if err != nil {
		return false, err
	}
	holds, ok := value.(types.Bool)
	if !ok {
		return false, fmt.Errorf("the result has type %s, not bool", value.Type().TypeName())
	}
	return bool(holds), nil
}

// before returns the text that precedes a node.
func (e *Expression) before(n *node) string {
	runes := []rune(e.Text)
	return string(runes[:min(max(n.start(), 0), len(runes))])
}
