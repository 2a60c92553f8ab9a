package rules

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
)

func TestEachIDIsSpeltOnce(t *testing.T) {
	described, constants := Severities(), map[string]int{}
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			literal, ok := node.(*ast.BasicLit)
			if !ok || literal.Kind != token.STRING {
				continue
			}
			switch id, _ := strconv.Unquote(literal.Value); {
			case file.Name.Name == "ruleid":
				constants[id]++
			case file.Name.Name == "catalogue" && id == string(catalogue.NeverSettles):
				// A contract's role of the same name.
			case described[id] != "":
				t.Errorf("%s spells the id %s: use its constant in ruleid", path, id)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for id := range described {
		if constants[id] != 1 {
			t.Errorf("the rule %s has %d constants in ruleid", id, constants[id])
		}
	}
	for id := range constants {
		if described[id] == "" {
			t.Errorf("no Rule describes %s", id)
		}
	}
}
