package gate

import (
	"slices"

	"github.com/google/cel-go/common/operators"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Foresee is Evaluate for an object that lacks some fields which a real one may have.
// It reports false unless the verdict is the same whatever they hold. Only a failed that hangs on them is taken to be false,
// so that the rest of the gate can be judged; mayFail says so.
func (g *Gate) Foresee(object *unstructured.Unstructured, unknown func(Path) bool) (outcome Outcome, decided, mayFail bool) {
	var settled []*Expression
	for _, expression := range g.Expressions {
		holds, known := expression.settle(expression.tree(), object, unknown)
		switch {
		case !known && expression.Key != KeyFailed:
			return Outcome{}, false, mayFail
		case !known:
			mayFail = true
			continue
		}
		if settled = append(settled, expression); holds {
			break
		}
	}
	return rehearse(settled, object), true, mayFail
}

// settle evaluates in three-valued logic, in which a clause that reads an unknown field is neither true nor false.
func (e *Expression) settle(n *node, object *unstructured.Unstructured, unknown func(Path) bool) (holds, known bool) {
	if !slices.ContainsFunc(e.follow(n).Reads, func(read Read) bool { return unknown(read.Path) }) {
		part := e.part(n)
		if part == nil {
			return false, false
		}
		holds, err := part.Holds(object.Object)
		// An error in a whole expression is a verdict. One in a clause gives way to a clause that decides.
		return holds || err != nil, err == nil || n == e.tree()
	}
	if n.is(operators.LogicalNot) {
		holds, known = e.settle(n.args[0], object, unknown)
		return !holds, known
	}
	deciding := n.is(operators.LogicalOr)
	if !deciding && !n.is(operators.LogicalAnd) {
		return false, false
	}
	allKnown := true
	for _, operand := range n.args {
		if holds, known = e.settle(operand, object, unknown); known && holds == deciding {
			return deciding, true
		}
		allKnown = allKnown && known
	}
	return !deciding, allKnown
}
