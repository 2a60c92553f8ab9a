package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

func TestPatchKeepsSecretsOutOfItsContext(t *testing.T) {
	const before = "kind: HelmRelease\nspec:\n  interval: 1h\n  values:\n    user: kept-private\n"
	patch, exact := Patch("a.yaml", before, strings.Replace(before, "1h\n", "1h\n  timeout: 9m\n", 1), false)
	if !exact || !strings.HasSuffix(patch, "@@ -1,4 +1,5 @@\n kind: HelmRelease\n spec:\n   interval: 1h\n+  timeout: 9m\n   values:\n") {
		t.Errorf("got %v:\n%s", exact, patch)
	}
	patch, exact = Patch("a.yaml", "spec: {values: {user: kept-private}}", "spec: {values: {user: kept-private}, timeout: 9m}", false)
	if exact || strings.Contains(patch, "kept-private") {
		t.Errorf("got %v:\n%s", exact, patch)
	}
}

func TestAnnotationsPastTheTenthKeepTheirPlace(t *testing.T) {
	r := &Report{}
	for line := 1; line <= 11; line++ {
		r.Findings = append(r.Findings, finding.Finding{
			Rule: "r", Severity: finding.Error, Message: fmt.Sprint("fault ", line), Position: finding.Position{File: "a.yaml", Line: line},
		})
	}
	if got := written(t, "github", r, Options{}); !strings.Contains(got, "title=r::fault 10\n") || !strings.Contains(got, "title=r::a.yaml:11: r: fault 11\n") {
		t.Error(got)
	}
}
