package internal_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const prefix = "github.com/fluxgate/fluxgate/verify/internal/"

// layers is the table of docs/architecture.md. conformance, fleetgen and repotest serve only tests and the benchmark.
var layers = map[string]int{
	"base": 1, "model": 2, "load": 3, "analysis": 4, "gates": 4, "server": 4,
	"report": 5, "rules": 5, "engine": 6, "commands": 7, "cli": 8, "fleetgen": 9, "repotest": 9, "conformance": 9,
}

// confined names the one package that may import each heavy dependency, which keeps the other tests quick to link.
var confined = map[string]string{
	"github.com/google/cel-go/": "gates/gate",
	"k8s.io/kubernetes/":        "server/apiserver",
	"k8s.io/apiserver/":         "server/apiserver",
}

func TestImportsFollowTheLayers(t *testing.T) {
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata":
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		pkg := filepath.ToSlash(filepath.Dir(path))
		if layers[top(pkg)] == 0 {
			t.Errorf("%s: the directory %s has no layer", path, top(pkg))
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if own, ok := strings.CutPrefix(imported, prefix); ok && top(own) != top(pkg) && layers[top(own)] >= layers[top(pkg)] {
				t.Errorf("%s imports %s, which is not on a lower layer", path, own)
			}
			for dependency, home := range confined {
				if strings.HasPrefix(imported+"/", dependency) && pkg != home {
					t.Errorf("%s imports %s, which only %s may", path, imported, home)
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func top(pkg string) string {
	dir, _, _ := strings.Cut(pkg, "/")
	return dir
}
