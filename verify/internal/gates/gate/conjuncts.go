package gate

import "github.com/google/cel-go/common/operators"

// Conjuncts returns the parts that must all hold for the expression to: those around its outermost &&, or else itself.
func (e *Expression) Conjuncts() (parts []*Expression) {
	if !e.tree().is(operators.LogicalAnd) {
		return []*Expression{e}
	}
	for _, clause := range e.tree().args {
		if part := e.part(clause); part != nil {
			parts = append(parts, part.Conjuncts()...)
		}
	}
	return parts
}
