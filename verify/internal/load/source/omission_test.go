package source

import (
	"os"
	"strings"
	"testing"

	"github.com/fluxcd/pkg/sourceignore"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
)

func TestWhatACheckoutLeavesOut(t *testing.T) {
	const modules = "\ufeff[submodule \"lib\"]\r\n\tpath = vendor/lib\r\n\turl = ../lib\r\n"
	for name, test := range map[string]struct {
		files         map[string]string
		sparse        string
		recurse       bool
		omitted, kept string
	}{
		"a rule far away":          {files: map[string]string{"docs/.sourceignore": "*.md"}, omitted: "docs/a.md", kept: "apps/.sops.yaml"},
		"a file of comments":       {files: map[string]string{"docs/.sourceignore": "# none"}, omitted: "apps/.sops.yaml", kept: "docs/a.md"},
		"sparse":                   {sparse: "./clusters/prod apps", omitted: "clusters/dev/a.yaml", kept: "clusters/prod/a.yaml"},
		"sparse goes by prefix":    {sparse: "apps base/", omitted: "base-old/a.yaml", kept: "apps-old/a.yaml"},
		"rules outside the sparse": {files: map[string]string{".sourceignore": "a.yaml"}, sparse: "apps", omitted: "apps/logo.png", kept: "apps/a.yaml"},
		"a submodule":              {files: map[string]string{".gitmodules": modules}, omitted: "vendor/lib/a.yaml", kept: "vendor/library/a.yaml"},
		"a fetched submodule":      {files: map[string]string{".gitmodules": modules}, recurse: true, omitted: "logo.png", kept: "vendor/lib/a.yaml"},
	} {
		view := NewView(NewSurvey(viewOf(t, test.files).Root).Tree("", strings.Fields(test.sparse), test.recurse))
		if !view.Ignored(view.Join(test.omitted), false) || view.Ignored(view.Join(test.kept), false) {
			t.Errorf("%s: %s should be left out, and %s kept", name, test.omitted, test.kept)
		}
	}
}

func TestASurveyIsStaleOnlyWhenItsAnswerMayChange(t *testing.T) {
	view := viewOf(t, map[string]string{"deep/er/a.yaml": ""})
	reads := NewSurvey(view.Root).Reads
	for _, step := range []struct {
		file  string
		stale bool
	}{{"deep/er/b.yaml", false}, {"deep/er/.sourceignore", true}} {
		must(t, os.WriteFile(view.Join(step.file), []byte("x"), 0o600))
		if new(inputs.Checker).Unchanged(reads) == step.stale {
			t.Errorf("after %s is written, stale should be %v", step.file, step.stale)
		}
	}
}

func TestDefaultExclusionsAreFluxs(t *testing.T) {
	flux := sourceignore.NewDefaultMatcher(nil, nil)
	names := []string{"apps", "release.yaml"}
	for pattern := range strings.SplitSeq(strings.Join([]string{sourceignore.ExcludeVCS, sourceignore.ExcludeExt, sourceignore.ExcludeCI, sourceignore.ExcludeExtra}, ","), ",") {
		names = append(names, strings.Split(strings.Trim(strings.ReplaceAll(pattern, "*", "a"), "/"), "/")...)
	}
	view := NewView(Tree{Root: t.TempDir()})
	for _, first := range names {
		for _, second := range names {
			for _, steps := range [][]string{{first}, {first, second}, {"apps", first, second}, {first, second, "release.yaml"}} {
				if got, want := view.Ignored(view.Join(strings.Join(steps, "/")), false), flux.Match(steps, false); got != want {
					t.Fatalf("%v: ignored is %t, and for Flux %t", steps, got, want)
				}
			}
		}
	}
}
