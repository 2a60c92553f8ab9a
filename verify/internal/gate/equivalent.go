package gate

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/operators"
)

func (m *mutator) isGeneration(n *node) bool {
	return m.fields[n].path.String() == "metadata.generation"
}

func (m *mutator) isObservedGeneration(n *node) bool {
	return strings.HasSuffix(m.fields[n].path.String(), ".observedGeneration")
}

func (m *mutator) pinsGeneration(n *node) bool {
	return isComparison(n) && slices.ContainsFunc(n.args, m.isGeneration)
}

// sameOrdering says why turning an == into the given operator changes nothing, if it does not.
func (m *mutator) sameOrdering(comparison *node, operator string) string {
	larger, smaller := comparison.args[0], comparison.args[1]
	switch {
	case !comparison.is(operators.Equals) || operator == operators.NotEquals:
		return ""
	case operator == operators.LessEquals:
		larger, smaller = smaller, larger
	}
	// The mutant differs only where larger exceeds smaller.
	switch {
	case m.isObservedGeneration(larger) && m.isGeneration(smaller):
		return "an observed generation never exceeds the generation"
	case larger.value == int64(0) && isSize(smaller):
		return "a size is never negative"
	}
	return ""
}

// inertDefault says why altering the string default of an orValue changes nothing, if it does not.
func inertDefault(fallback, altered, call, clause *node) string {
	if _, isString := fallback.value.(string); !isString || !slices.Contains(clause.args, call) {
		return ""
	}
	matches := clause.is(operators.Equals) || clause.is(operators.NotEquals) || clause.is(operators.In) ||
		clause.isMethod("startsWith", "endsWith", "contains")
	for _, other := range clause.args {
		if other != call && mentions(other, fallback.value, altered.value) {
			matches = false
		}
	}
	if !matches {
		return ""
	}
	return "the default only has to differ from what it is compared with"
}

func mentions(n *node, values ...any) bool {
	return n.kind == literalNode && slices.Contains(values, n.value) ||
		slices.ContainsFunc(n.args, func(arg *node) bool { return mentions(arg, values...) })
}
