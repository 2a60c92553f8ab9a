package gate

import (
	"strings"

	fluxcel "github.com/fluxcd/pkg/runtime/cel"
	"github.com/google/cel-go/cel"
)

// KeyReadyExpr is the key of a dependency's expression.
const KeyReadyExpr = "readyExpr"

// CompileReady validates a dependsOn[].readyExpr as the controllers do: unlike a gate, it is type-checked.
// Its variables are self and dep. A fault is an *InvalidError.
func CompileReady(text string) (*Expression, error) {
	expression, err := parse(KeyReadyExpr, text)
	if err != nil {
		return nil, err
	}
	_, err = fluxcel.NewExpression(text, fluxcel.WithCompile(), fluxcel.WithOutputType(cel.BoolType), fluxcel.WithStructVariables("self", "dep"))
	if err == nil {
		return expression, nil
	}
	// Flux's error repeats the whole expression, so the cause is asked for again.
	object := cel.ObjectType("google.protobuf.Struct")
	if env, envErr := environment().Extend(cel.Variable("self", object), cel.Variable("dep", object)); envErr == nil {
		if _, issues := env.Compile(text); issues.Err() != nil {
			return nil, invalid(KeyReadyExpr, text, "does not compile", issues)
		}
	}
	return nil, &InvalidError{Key: KeyReadyExpr, Cause: "is not of type bool: " + strings.TrimPrefix(err.Error(), "CEL expression output type mismatch: ")}
}
