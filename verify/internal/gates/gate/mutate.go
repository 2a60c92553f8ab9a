package gate

import (
	"fmt"
	"slices"

	"github.com/google/cel-go/common/operators"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Mutant is a gate with one small fault put in.
type Mutant struct {
	// Name is such as "current: drop has(status.phase)". It is unique within the gate.
	Name string
	// Key is the expression that changed, and Before the text that precedes the change.
	Key, Before string
	// Killer describes the kind of step that would notice.
	Killer string

	mutator *mutator
	change  change
	// macros enclose the change, the innermost last.
	macros []*node
}

// Text is the changed expression.
func (m Mutant) Text() string {
	return m.mutator.expression.tree().replace(m.change.old, m.change.replacement).String()
}

// Compile returns the mutant's verdict as a function of an object.
func (m Mutant) Compile() (func(*unstructured.Unstructured) Verdict, error) {
	changed, err := parse(m.Key, m.Text())
	if err != nil {
		return nil, fmt.Errorf("the mutant %q: %w", m.Name, err)
	}
	expressions := slices.Clone(m.mutator.gate.Expressions)
	expressions[slices.Index(expressions, m.mutator.expression)] = changed
	return func(object *unstructured.Unstructured) Verdict { return rehearse(expressions, object).Verdict }, nil
}

// Facts is what mutation needs to know about a kind.
type Facts interface {
	// IsNumber reports whether a field can be ordered as well as compared.
	IsNumber(Path) bool
	// Conditions returns every condition that a list can hold at a generation, or nil if that is not known.
	// Where any text may stand, it tries each of words.
	Conditions(list Path, generation int64, words []string) []any
}

// Mutants returns every mutant of the gate.
func (g *Gate) Mutants(facts Facts) []Mutant {
	var mutants []Mutant
	for _, expression := range g.Expressions {
		m := &mutator{gate: g, expression: expression, facts: facts, fields: expression.follow(expression.tree()).fields}
		m.visit(expression.tree(), nil, expression.tree())
		mutants = append(mutants, m.mutants...)
	}
	seen := map[string]int{}
	for i := range mutants {
		name := mutants[i].Name
		if seen[name]++; seen[name] > 1 {
			mutants[i].Name = fmt.Sprintf("%s #%d", name, seen[name])
		}
	}
	return mutants
}

type mutator struct {
	gate       *Gate
	expression *Expression
	facts      Facts
	macros     []*node
	fields     map[*node]field
	mutants    []Mutant
}

// change is one replacement of a node. At is the node whose place is reported.
type change struct {
	at, old, replacement     *node
	name, killer, equivalent string
}

func (m *mutator) add(c change) {
	m.mutants = append(m.mutants, Mutant{
		Name: m.expression.Key + ": " + c.name, Key: m.expression.Key, Before: m.expression.before(c.at),
		Killer: c.killer, mutator: m, change: c, macros: slices.Clone(m.macros),
	})
}

func rewritten(from, to *node) string { return from.String() + " => " + to.String() }

// visit mutates n and all below it. Clause is the smallest condition around n, by which a mutant is named.
func (m *mutator) visit(n, parent, clause *node) {
	switch {
	case n.isLogical():
		m.logical(n)
	case n.is(operators.LogicalNot):
		m.add(change{at: n, old: n, replacement: n.args[0], name: rewritten(n, n.args[0]), killer: "a step whose verdict depends on " + n.String()})
	case n.is(operators.Conditional):
		for i, when := range []string{"false", "true"} {
			m.add(change{at: n, old: n, replacement: n.args[i+1], name: rewritten(n, n.args[i+1]), killer: fmt.Sprintf("a step where %s is %s", n.args[0], when)})
		}
	case isComparison(n):
		m.comparison(n)
	case isMacro(n) && n.isMethod("exists", "all", "exists_one"):
		swapped := n.withName("exists")
		if n.name == "exists" {
			swapped.name = "all"
		}
		m.add(change{at: n, old: n, replacement: swapped, name: fmt.Sprintf("use %s in %s", swapped.name, n),
			killer: fmt.Sprintf("a step where %s is empty, or where only some of its items match", n.args[0])})
	case n.kind == listNode:
		for i, member := range n.args {
			m.add(change{at: member, old: n, replacement: n.withArgs(slices.Delete(slices.Clone(n.args), i, i+1)),
				name: fmt.Sprintf("drop %s from the list", member), killer: fmt.Sprintf("a step whose verdict %s decides", member)})
		}
	case n.kind == literalNode:
		m.literal(n, parent, clause)
	}
	for i, arg := range n.args {
		switch {
		case isMacro(n) && i > 1:
			m.macros = append(m.macros, n)
			m.visit(arg, n, arg)
			m.macros = m.macros[:len(m.macros)-1]
		case n.isLogical() || n.is(operators.Conditional) || isComparison(arg):
			m.visit(arg, n, arg)
		default:
			m.visit(arg, n, clause)
		}
	}
}

func (m *mutator) logical(n *node) {
	other, alone := operators.LogicalOr, "false"
	if n.is(operators.LogicalOr) {
		other, alone = operators.LogicalAnd, "true"
	}
	for i, operand := range n.args {
		killer := fmt.Sprintf("a step where %s is the only %s clause", operand, alone)
		if m.pinsGeneration(operand) {
			killer = "a step that edits the spec while the status still shows this state"
		}
		m.add(change{at: operand, old: n, replacement: n.withOperands(i, i+1), name: "drop " + operand.String(), killer: killer})
		if i > 0 {
			pair := n.withArgs(n.args[i-1 : i+1])
			swapped := pair.withName(other)
			m.add(change{at: operand, old: n, replacement: n.withOperands(i-1, i+1, swapped), name: rewritten(pair, swapped),
				killer: fmt.Sprintf("a step where exactly one of %s and %s holds", pair.args[0], pair.args[1])})
		}
	}
}

// withOperands replaces a range of the operands of && or ||.
func (n *node) withOperands(from, to int, operands ...*node) *node {
	args := slices.Replace(slices.Clone(n.args), from, to, operands...)
	if len(args) == 1 {
		return args[0]
	}
	return n.withArgs(args)
}

func (m *mutator) comparison(n *node) {
	left, right := n.args[0], n.args[1]
	swap := func(operator, relation string) {
		swapped := n.withName(operator)
		m.add(change{at: n, old: n, replacement: orderable(swapped), name: rewritten(n, swapped), equivalent: m.sameOrdering(n, operator),
			killer: fmt.Sprintf("a step where %s %s %s, and nothing else decides", left, relation, right)})
	}
	const below, above, equal, compared = "is below", "is above", "equals", "is compared with"
	switch n.name {
	case operators.Equals:
		swap(operators.NotEquals, compared)
		if m.numeric(unwrapped(left)) || m.numeric(unwrapped(right)) {
			swap(operators.LessEquals, below)
			swap(operators.GreaterEquals, above)
		}
	case operators.NotEquals:
		swap(operators.Equals, compared)
	case operators.Less:
		swap(operators.LessEquals, equal)
		swap(operators.GreaterEquals, compared)
	case operators.LessEquals:
		swap(operators.Less, equal)
		swap(operators.Greater, compared)
	case operators.Greater:
		swap(operators.GreaterEquals, equal)
		swap(operators.LessEquals, compared)
	case operators.GreaterEquals:
		swap(operators.Greater, equal)
		swap(operators.Less, compared)
	case operators.In:
		negated := &node{kind: callNode, name: operators.LogicalNot, args: []*node{n}}
		m.add(change{at: n, old: n, replacement: negated, name: "negate " + n.String(), killer: "a step whose verdict depends on " + n.String()})
	}
}

// orderable rewrites an ordering of optionals, which CEL lacks, as one of their values.
func orderable(comparison *node) *node {
	isWrapped := func(side *node) bool { return unwrapped(side) != side }
	if comparison.is(operators.Equals) || comparison.is(operators.NotEquals) || !slices.ContainsFunc(comparison.args, isWrapped) {
		return comparison
	}
	all := &node{kind: callNode, name: operators.LogicalAnd}
	var values []*node
	for _, side := range comparison.args {
		all.args = append(all.args, &node{kind: methodNode, name: "hasValue", args: []*node{side}})
		values = append(values, &node{kind: methodNode, name: "value", args: []*node{side}})
	}
	all.args = append(all.args, comparison.withArgs(values))
	return all
}

func (m *mutator) literal(n, parent, clause *node) {
	altered := *n
	switch value := n.value.(type) {
	case string:
		altered.value = value + "X"
		if parent != nil && parent.is("duration") {
			altered.value = value + "1s"
		}
	case int64:
		altered.value = value + 1
	case float64:
		altered.value = value + 1
	case bool:
		altered.value = !value
	}
	c := change{at: n, old: n, replacement: &altered, name: rewritten(clause, clause.replace(n, &altered)),
		killer: fmt.Sprintf("a step whose verdict %s decides", n)}
	switch {
	case parent != nil && parent.kind == listNode:
		c.name = rewritten(n, &altered)
	case parent != nil && parent.isMethod("orValue"):
		c.killer = fmt.Sprintf("a step where %s is absent and its default decides", parent.args[0])
		c.equivalent = inertDefault(n, &altered, parent, clause)
	}
	m.add(c)
}

func (m *mutator) numeric(n *node) bool {
	switch n.value.(type) {
	case int64, float64:
		return true
	}
	path := m.fields[n].path
	return isSize(n) || n.is("int") || m.isGeneration(n) || path != nil && m.facts.IsNumber(path)
}

func isSize(n *node) bool { return n.is("size") || n.isMethod("size") }
