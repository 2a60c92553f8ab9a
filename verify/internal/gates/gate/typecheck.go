package gate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/operators"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
)

// TypeError is a fault that parsing lets through, and so Flux does too.
type TypeError struct {
	// Message completes a sentence that starts with the expression's key.
	Message, Fix string
	Before       string
}

// TypeCheck returns the first fault that shows without knowing the object, or nil.
func (e *Expression) TypeCheck() *TypeError {
	if typeError := e.unknownFunction(e.tree()); typeError != nil {
		return typeError
	}
	var variables []cel.EnvOption
	for _, name := range slices.Compact(slices.Sorted(slices.Values(e.follow(e.tree()).variables))) {
		variables = append(variables, cel.Variable(name, cel.DynType))
	}
	env, err := environment().Extend(variables...)
	if err != nil {
		return nil
	}
	checked, issues := env.Compile(e.Text)
	if issues.Err() != nil {
		return e.typeErrorOf(issues)
	}
	if result := checked.OutputType(); !result.IsExactType(cel.BoolType) && !result.IsExactType(cel.DynType) {
		return &TypeError{Message: fmt.Sprintf("gives a value of type %s, and Flux needs true or false", cel.FormatCELType(result)),
			Fix: "Compare the value with something, or unwrap an optional with orValue()."}
	}
	return nil
}

// typeErrorOf keeps what also goes wrong unchecked. Mixed lists, mixed branches and 1 == 1.0 work at run time.
func (e *Expression) typeErrorOf(issues *cel.Issues) *TypeError {
	message := issues.Errors()[0].Message
	equality := strings.Contains(message, operators.Equals) || strings.Contains(message, operators.NotEquals) || strings.Contains(message, operators.In)
	optional := strings.Contains(message, "optional")
	if !strings.Contains(message, "no matching overload") || strings.Contains(message, operators.Conditional) ||
		equality && !optional && (strings.Contains(message, "double") || strings.Contains(message, "uint") || strings.Contains(message, "null")) {
		return nil
	}
	located := invalid(e.Key, e.Text, "mixes types", issues)
	typeError := &TypeError{Message: located.Cause, Fix: "Give both sides the same type.", Before: located.Before}
	if optional {
		typeError.Fix = "Unwrap the optional with orValue(); an optional never equals a plain value."
	}
	return typeError
}

func (e *Expression) unknownFunction(n *node) *TypeError {
	if (n.kind == callNode || n.kind == methodNode) && !isMacro(n) && !n.is("has") && !environment().HasFunction(n.name) {
		if namespaced := n.kind == methodNode && environment().HasFunction(n.args[0].name+"."+n.name); !namespaced {
			return &TypeError{Message: fmt.Sprintf("calls %s(), which Flux's CEL environment lacks%s", n.name, inThisForm(n)),
				Fix: functionFix(n.name), Before: e.before(n)}
		}
	}
	for _, arg := range n.args {
		if typeError := e.unknownFunction(arg); typeError != nil {
			return typeError
		}
	}
	return nil
}

func inThisForm(n *node) string {
	if slices.Contains(macroNames(), n.name) {
		return " in this form"
	}
	return ""
}

func macroNames() []string { return []string{"all", "exists", "exists_one", "filter", "has", "map"} }

func functionFix(name string) string {
	known := slices.AppendSeq(macroNames(), maps.Keys(environment().Functions()))
	if nearest := text.Nearest(name, known); nearest != "" && len(name) > 4 {
		return fmt.Sprintf("Write %s().", nearest)
	}
	return "Use standard CEL, optional types, or the strings, sets and encoders extensions; Flux has no clock, no two-variable macros and none of the Kubernetes libraries."
}
