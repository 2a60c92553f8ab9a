package gate

import (
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/common/operators"
)

// maxCases bounds the search for a condition that tells a mutant from the gate.
const maxCases = 5000

// Equivalent says why no real object can tell the mutant from the gate. It is empty if that is not known.
func (m Mutant) Equivalent() string {
	if m.change.equivalent == "" && m.selectsTheSame() {
		return "it gives the same result for every condition that the contract lists"
	}
	return m.change.equivalent
}

// selectsTheSame tries the predicate around the change, before and after, on every value of its variables.
func (m Mutant) selectsTheSame() bool {
	if len(m.macros) == 0 {
		return false
	}
	predicate := m.macros[len(m.macros)-1].args[2]
	mutated := predicate.replace(m.change.old, m.change.replacement)
	before, after := m.mutator.expression.part(predicate), m.mutator.expression.part(mutated)
	if mutated == predicate || before == nil || after == nil {
		return false
	}
	words := slices.Concat(stringsIn(m.mutator.expression.tree()), stringsIn(mutated))
	for generation := range int64(2) {
		cases := m.cases(before.Usage().Reads, generation+1, words)
		for _, variables := range cases {
			held, beforeErr := before.Holds(variables)
			holds, afterErr := after.Holds(variables)
			if held != holds || (beforeErr == nil) != (afterErr == nil) {
				return false
			}
		}
		if len(cases) == 0 {
			return false
		}
	}
	return true
}

// cases returns every assignment of the variables read, or nil if they cannot all be listed.
func (m Mutant) cases(reads []Read, generation int64, words []string) []map[string]any {
	domains := map[string][]any{"metadata": {map[string]any{"generation": generation}}}
	for _, macro := range m.macros {
		name, list := macro.args[1].name, macro.args[0]
		domains[name] = m.mutator.facts.Conditions(m.mutator.fields[list].path, generation, words)
		if list.kind == listNode && !slices.ContainsFunc(list.args, func(member *node) bool { return member.kind != literalNode }) {
			for _, member := range list.args {
				domains[name] = append(domains[name], member.value)
			}
		}
	}
	cases := []map[string]any{{}}
	for _, read := range reads {
		name, below := read.Path[0], read.Path[1:].String()
		listed := []string{"", "type", "status", "reason", "observedGeneration"}
		if name == "metadata" {
			listed = []string{"generation"}
		}
		if len(domains[name]) == 0 || !slices.Contains(listed, below) {
			return nil
		}
		if _, assigned := cases[0][name]; assigned {
			continue
		}
		if len(cases)*len(domains[name]) > maxCases {
			return nil
		}
		var wider []map[string]any
		for _, variables := range cases {
			for _, value := range domains[name] {
				wider = append(wider, maps.Clone(variables))
				wider[len(wider)-1][name] = value
			}
		}
		cases = wider
	}
	return cases
}

func stringsIn(n *node) (words []string) {
	if word, ok := n.value.(string); ok {
		return []string{word}
	}
	for _, arg := range n.args {
		words = append(words, stringsIn(arg)...)
	}
	return words
}

func (m *mutator) isGeneration(n *node) bool {
	return m.fields[unwrapped(n)].path.String() == "metadata.generation"
}

func (m *mutator) isObservedGeneration(n *node) bool {
	return strings.HasSuffix(m.fields[unwrapped(n)].path.String(), ".observedGeneration")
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
