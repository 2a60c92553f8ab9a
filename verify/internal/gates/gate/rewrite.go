package gate

import (
	"strings"

	"github.com/fluxcd/pkg/apis/kustomize"
	"github.com/google/cel-go/common/operators"
)

// Same reports whether two entries are one gate, however their expressions are laid out and whichever version they name.
func Same(a, b kustomize.CustomHealthCheck) bool {
	groupA, _, _ := strings.Cut(a.APIVersion, "/")
	groupB, _, _ := strings.Cut(b.APIVersion, "/")
	return a.Kind == b.Kind && groupA == groupB && sameText(a.Current, b.Current) && sameText(a.Failed, b.Failed) && sameText(a.InProgress, b.InProgress)
}

func sameText(a, b string) bool {
	visible := func(text string) string { return strings.Join(strings.Fields(text), "") }
	// White space counts inside a string, which only the parser can tell.
	return a == b || len(a) <= MaxLength && visible(a) == visible(b) && readTree(a).String() == readTree(b).String()
}

// Requiring rewrites each filter(c, A).all(c, B), which is true when nothing matches, to require a match as well.
// It returns "" if there is none, if the expression requires a match already, or if it has a comment, which would be lost.
func Requiring(expression string) string {
	if len(expression) > MaxLength || strings.Contains(expression, "//") || strings.Contains(expression, ".exists(") {
		return ""
	}
	tree := readTree(expression)
	if rewritten := requiring(tree).String(); rewritten != tree.String() {
		return rewritten
	}
	return ""
}

// requiring stays among conjunctions and disjunctions, since under a negation the empty case may be meant.
func requiring(n *node) *node {
	if n.isLogical() {
		args := make([]*node, len(n.args))
		for i, arg := range n.args {
			args[i] = requiring(arg)
		}
		return n.withArgs(args)
	}
	if !n.isMethod("all") || len(n.args) != 3 {
		return n
	}
	filter := n.args[0]
	if !filter.isMethod("filter") || len(filter.args) != 3 || filter.args[1].name != n.args[1].name {
		return n
	}
	and := func(a, b *node) *node { return &node{kind: callNode, name: operators.LogicalAnd, args: []*node{a, b}} }
	// A list holds one condition of a type. Where more can match, one exists() would pass on any of them.
	if test := filter.args[2]; test.is(operators.Equals) && test.args[0].kind == selectNode && test.args[0].name == "type" {
		return n.withName("exists").withArgs([]*node{filter.args[0], filter.args[1], and(test, n.args[2])})
	}
	return and(filter.withName("exists"), n)
}
