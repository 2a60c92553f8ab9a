package gate

import (
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/common/operators"
)

// each is the step of a Path that stands for every item of a list.
const each = "[]"

// Path leads from a variable to a field. The step [] stands for every item of a list.
type Path []string

func (p Path) String() string { return strings.ReplaceAll(strings.Join(p, "."), "."+each, each) }

// Use is what an expression does with a field.
type Use int

// The uses. AsAny covers everything that is not listed.
const (
	AsAny Use = iota
	AsPresence
	AsBoolean
	AsCollection
	AsString
)

// Read is one mention of a field.
type Read struct {
	Path Path
	Use  Use
	// Guarded means that this mention raises no error when the field is absent.
	Guarded bool
	// Before is the text that precedes it.
	Before string
}

// Comparison sets a field against a literal or against another field.
type Comparison struct {
	Path Path
	// Operator is as written, with == for each member of a list after in.
	Operator string
	// Literal is a string, int64, float64 or bool. It is nil when Other is set.
	Literal any
	Other   Path
	// Item is the same for comparisons that look at the same list item, and 0 outside a list.
	Item   int
	Before string
}

// Usage is what an expression reads.
type Usage struct {
	Reads       []Read
	Comparisons []Comparison
}

// Usage finds the fields that the expression reads, following the variables of macros.
func (e *Expression) Usage() Usage { return e.follow(e.tree()).Usage }

func (e *Expression) follow(root *node) *follower {
	f := &follower{expression: e, fields: map[*node]field{}}
	f.read(root, nil, AsBoolean)
	return f
}

// field is the part of the object that a node stands for. Its path is nil for any other value.
type field struct {
	path Path
	item int
	// members are the values of a variable that runs over a list of literals.
	members []*node
	// guarded means that a step was optional, which makes all later ones so.
	guarded bool
}

func (f field) below(step string) field {
	if f.path == nil {
		return field{}
	}
	return field{path: append(slices.Clip(f.path), step), item: f.item, guarded: f.guarded && step != each}
}

type follower struct {
	Usage
	expression *Expression
	fields     map[*node]field
	items      int
	// variables are the names that no macro binds.
	variables []string
}

// read visits a node whose value is consumed.
func (f *follower) read(n *node, scope map[string]field, use Use) field {
	found := f.visit(n, scope)
	if found.path != nil {
		f.fields[n] = found
		f.Reads = append(f.Reads, Read{Path: found.path, Use: use, Guarded: found.guarded || use == AsPresence, Before: f.expression.before(n)})
	}
	return found
}

func (f *follower) visit(n *node, scope map[string]field) field {
	switch {
	case n.kind == identNode:
		if bound, ok := scope[n.name]; ok || isBuiltinName(n.name) {
			return bound
		}
		f.variables = append(f.variables, n.name)
		return field{path: Path{n.name}}
	case n.kind == selectNode:
		selected := f.visit(n.args[0], scope).below(n.name)
		selected.guarded = selected.guarded || n.optional
		return selected
	case n.is(operators.Index), n.is(operators.OptIndex):
		return f.index(n, scope)
	case n.isMethod("orValue", "value"):
		for _, fallback := range n.args[1:] {
			f.read(fallback, scope, AsAny)
		}
		return f.visit(n.args[0], scope)
	case isMacro(n):
		return f.macro(n, scope)
	case isComparison(n):
		f.compare(n, scope)
		return field{}
	}
	for i, arg := range n.args {
		use := AsAny
		switch {
		case n.isLogical(), n.is(operators.LogicalNot), n.is(operators.Conditional) && i == 0:
			use = AsBoolean
		case n.is("has"):
			use = AsPresence
		case i == 0 && n.isMethod("startsWith", "endsWith", "contains", "matches", "lowerAscii", "upperAscii", "split"):
			use = AsString
		}
		f.read(arg, scope, use)
	}
	return field{}
}

func (f *follower) index(n *node, scope map[string]field) field {
	switch key := n.args[1].value.(type) {
	case string:
		return f.visit(n.args[0], scope).below(key)
	case int64:
		return f.visit(n.args[0], scope).below(each)
	}
	f.read(n.args[0], scope, AsCollection)
	f.read(n.args[1], scope, AsAny)
	return field{}
}

func (f *follower) macro(n *node, scope map[string]field) field {
	var source, element field
	if n.isMethod("optMap", "optFlatMap") {
		element = f.read(n.args[0], scope, AsAny)
	} else {
		// What filter lets through is still the item that it looked at.
		if source = f.read(n.args[0], scope, AsCollection); !n.args[0].isMethod("filter") {
			f.items++
			source.item = f.items
		}
		element = source.below(each)
		element.members = literalsOf(n.args[0])
	}
	inner := maps.Collect(maps.All(scope))
	inner[n.args[1].name] = element
	for _, body := range n.args[2:] {
		if n.isMethod("map", "optMap", "optFlatMap") {
			f.read(body, inner, AsAny)
		} else {
			f.read(body, inner, AsBoolean)
		}
	}
	if n.isMethod("filter") {
		return source
	}
	return field{}
}

func (f *follower) compare(n *node, scope map[string]field) {
	operator, _ := operators.FindReverse(n.name)
	leftNode, rightNode := unwrapped(n.args[0]), unwrapped(n.args[1])
	left, right := f.read(leftNode, scope, AsAny), f.read(rightNode, scope, AsAny)
	if n.is(operators.In) {
		for _, member := range literalsOf(rightNode) {
			f.add(left, "==", member, field{})
		}
		return
	}
	if left.path == nil {
		left, right, rightNode = right, left, leftNode
		operator = strings.NewReplacer("<", ">", ">", "<").Replace(operator)
	}
	for _, member := range right.members {
		f.add(left, operator, member, field{})
	}
	if right.path != nil || rightNode.kind == literalNode {
		f.add(left, operator, rightNode, right)
	}
}

// unwrapped looks through optional.of.
func unwrapped(n *node) *node {
	if n.isMethod("of") && len(n.args) == 2 && n.args[0].name == "optional" {
		return n.args[1]
	}
	return n
}

func literalsOf(list *node) (literals []*node) {
	for _, member := range list.args {
		if member = unwrapped(member); list.kind == listNode && member.kind == literalNode {
			literals = append(literals, member)
		}
	}
	return literals
}

func (f *follower) add(subject field, operator string, against *node, other field) {
	if subject.path == nil {
		return
	}
	f.Comparisons = append(f.Comparisons, Comparison{
		Path: subject.path, Operator: operator, Literal: against.value, Other: other.path,
		Item: subject.item, Before: f.expression.before(against),
	})
}

func isMacro(n *node) bool {
	arity := len(n.args) == 3 || len(n.args) == 4 && n.name == "map"
	return arity && n.isMethod("all", "exists", "exists_one", "filter", "map", "optMap", "optFlatMap") && n.args[1].kind == identNode
}

func isComparison(n *node) bool {
	return n.kind == callNode && slices.Contains([]string{operators.Equals, operators.NotEquals, operators.In,
		operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals}, n.name)
}

// isBuiltinName reports the names of types and of the namespaces of functions.
func isBuiltinName(name string) bool {
	return slices.Contains([]string{"bool", "bytes", "double", "int", "list", "map", "null_type", "optional_type", "string", "type", "uint",
		"base64", "google", "json", "optional", "sets", "strings"}, name)
}
