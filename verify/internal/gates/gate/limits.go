package gate

import (
	"fmt"
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

const (
	// MaxLength is the longest expression that is examined, in bytes.
	MaxLength = 16 << 10
	// MaxCost bounds one evaluation. A unit is about one operation.
	MaxCost = 200_000
	// maxBuilt is the longest string, and the most parts in a list, that an expression may build.
	maxBuilt = 8 << 10
)

// ErrTooCostly means that an evaluation was stopped at MaxCost. Flux itself has no such limit.
var ErrTooCostly = fmt.Errorf("it costs more than the limit of %d operations", MaxCost)

// sizeCost stops the calls that can double a value again and again. Unchecked CEL counts each as one operation.
type sizeCost struct{}

func (sizeCost) CallCost(function, _ string, args []ref.Val, result ref.Val) *uint64 {
	sized, ok := result.(traits.Sizer)
	if !ok || !slices.Contains([]string{operators.Add, "replace", "join", "format", "strings.quote", "base64.encode", "json.encode"}, function) {
		return nil
	}
	size, _ := sized.Size().(types.Int)
	parts := 0
	// The macros map and filter append each of their results with +.
	if countParts(args[len(args)-1], &parts); size > maxBuilt || parts > maxBuilt {
		return new(uint64(MaxCost + 1))
	}
	return new(uint64(1 + (int(size)+parts)/10))
}

// countParts stops counting once past maxBuilt.
func countParts(value ref.Val, count *int) {
	*count++
	container, ok := value.(traits.Iterable)
	if !ok {
		return
	}
	for members := container.Iterator(); *count <= maxBuilt && members.HasNext() == types.True; {
		member := members.Next()
		if mapping, isMap := value.(traits.Mapper); isMap {
			member = mapping.Get(member)
		}
		countParts(member, count)
	}
}

// growth bounds how far literals such as [x, x] can multiply a value. They cost nothing to build, and much to compare.
func growth(parsed *ast.AST) int {
	product := 1
	ast.PreOrderVisit(parsed.Expr(), ast.NewExprVisitor(func(expr ast.Expr) {
		var members []ast.Expr
		switch expr.Kind() {
		case ast.ListKind:
			members = slices.Clone(expr.AsList().Elements())
		case ast.MapKind:
			for _, entry := range expr.AsMap().Entries() {
				members = append(members, entry.AsMapEntry().Value())
			}
		}
		computed := len(slices.DeleteFunc(members, func(member ast.Expr) bool { return member.Kind() == ast.LiteralKind }))
		product = min(product*max(computed, 1), maxBuilt+1)
	}))
	return product
}
