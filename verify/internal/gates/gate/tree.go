package gate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/parser"
)

type nodeKind int

const (
	literalNode nodeKind = iota
	identNode
	// selectNode reads the field name of args[0]. Optional marks the form x.?name.
	selectNode
	// callNode is an operator, function or macro. A chain of && or of || is one node.
	callNode
	// methodNode is a call whose receiver is args[0].
	methodNode
	listNode
	// opaqueNode is a construct that is not looked into. Name is its text.
	opaqueNode
)

// node is an expression as its author wrote it, with macros unexpanded. Nodes are never changed once made.
type node struct {
	kind     nodeKind
	name     string
	value    any
	optional bool
	args     []*node
	// offset counts code points from the start of the text.
	offset int
}

func readTree(text string) *node {
	parsed, issues := plainSyntax().Parse(text)
	if issues.Err() != nil {
		return &node{kind: opaqueNode, name: text}
	}
	return convert(parsed.NativeRep().Expr(), parsed.NativeRep().SourceInfo())
}

func convert(expr ast.Expr, info *ast.SourceInfo) *node {
	place, _ := info.GetOffsetRange(expr.ID())
	n := &node{kind: opaqueNode, offset: int(place.Start)}
	var children []ast.Expr
	switch expr.Kind() {
	case ast.LiteralKind:
		switch value := expr.AsLiteral().(type) {
		case types.String, types.Int, types.Bool, types.Double:
			n.kind, n.value = literalNode, value.Value()
		}
	case ast.IdentKind:
		n.kind, n.name = identNode, expr.AsIdent()
	case ast.SelectKind:
		n.kind, n.name, children = selectNode, expr.AsSelect().FieldName(), []ast.Expr{expr.AsSelect().Operand()}
	case ast.ListKind:
		if len(expr.AsList().OptionalIndices()) == 0 {
			n.kind, children = listNode, expr.AsList().Elements()
		}
	case ast.CallKind:
		call := expr.AsCall()
		n.kind, n.name, children = callNode, call.FunctionName(), call.Args()
		if call.IsMemberFunction() {
			n.kind, children = methodNode, append([]ast.Expr{call.Target()}, children...)
		} else if n.name == operators.OptSelect {
			n.kind, n.name, n.optional, children = selectNode, fmt.Sprint(children[1].AsLiteral().Value()), true, children[:1]
		}
	}
	if n.kind == opaqueNode {
		n.name, _ = parser.Unparse(expr, info)
	}
	for _, child := range children {
		if arg := convert(child, info); n.isLogical() && arg.is(n.name) {
			n.args = append(n.args, arg.args...)
		} else {
			n.args = append(n.args, arg)
		}
	}
	return n
}

func (n *node) is(operator string) bool { return n.kind == callNode && n.name == operator }

func (n *node) isLogical() bool { return n.is(operators.LogicalAnd) || n.is(operators.LogicalOr) }

func (n *node) isMethod(names ...string) bool {
	return n.kind == methodNode && slices.Contains(names, n.name)
}

// start is the offset of the node's leftmost part.
func (n *node) start() int {
	if len(n.args) == 0 {
		return n.offset
	}
	return min(n.offset, n.args[0].start())
}

func (n *node) withArgs(args []*node) *node {
	changed := *n
	changed.args = args
	return &changed
}

func (n *node) withName(name string) *node {
	changed := *n
	changed.name = name
	return &changed
}

// replace returns the tree with one node exchanged.
func (n *node) replace(old, replacement *node) *node {
	if n == old {
		return replacement
	}
	for i, arg := range n.args {
		if changed := arg.replace(old, replacement); changed != arg {
			args := slices.Clone(n.args)
			args[i] = changed
			return n.withArgs(args)
		}
	}
	return n
}

// String prints the node as CEL on one line.
func (n *node) String() string {
	switch n.kind {
	case literalNode:
		return Literal(n.value)
	case selectNode:
		if n.optional {
			return n.operand(0) + ".?" + n.name
		}
		return n.operand(0) + "." + n.name
	case listNode:
		return "[" + joinNodes(n.args) + "]"
	case methodNode:
		return n.operand(0) + "." + n.name + "(" + joinNodes(n.args[1:]) + ")"
	case callNode:
		return n.callString()
	}
	return n.name
}

func (n *node) callString() string {
	switch n.name {
	case operators.Conditional:
		return n.operand(0) + " ? " + n.operand(1) + " : " + n.operand(2)
	case operators.Index:
		return n.operand(0) + "[" + n.args[1].String() + "]"
	case operators.OptIndex:
		return n.operand(0) + "[?" + n.args[1].String() + "]"
	}
	symbol, isOperator := operators.FindReverse(n.name)
	switch {
	case !isOperator:
		return n.name + "(" + joinNodes(n.args) + ")"
	case len(n.args) == 1:
		return symbol + n.operand(0)
	}
	operands := make([]string, len(n.args))
	for i := range n.args {
		operands[i] = n.operand(i)
	}
	return strings.Join(operands, " "+symbol+" ")
}

// operand prints an argument, in brackets unless it binds more tightly than n.
func (n *node) operand(i int) string {
	arg := n.args[i]
	if arg.looseness() > 0 && (arg.looseness() >= n.looseness() || arg.isLogical() && n.isLogical()) {
		return "(" + arg.String() + ")"
	}
	return arg.String()
}

func (n *node) looseness() int {
	if n.kind != callNode || n.is(operators.Index) || n.is(operators.OptIndex) {
		return 0
	}
	return operators.Precedence(n.name)
}

func joinNodes(nodes []*node) string {
	texts := make([]string, len(nodes))
	for i, n := range nodes {
		texts[i] = n.String()
	}
	return strings.Join(texts, ", ")
}

// Literal prints a string, number or boolean as CEL. Control characters come out escaped.
func Literal(value any) string {
	switch value := value.(type) {
	case string:
		quoted := strconv.Quote(value)
		if strings.ContainsAny(value, `'"`) {
			return quoted
		}
		return "'" + quoted[1:len(quoted)-1] + "'"
	case float64:
		if text := strconv.FormatFloat(value, 'g', -1, 64); strings.ContainsAny(text, ".e") {
			return text
		}
		return strconv.FormatFloat(value, 'f', 1, 64)
	}
	return fmt.Sprint(value)
}
