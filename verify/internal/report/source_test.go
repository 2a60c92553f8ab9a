package report

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

func shownOf(root, name string) string {
	var out strings.Builder
	for _, line := range newSources(root).around(finding.Position{File: name, Line: 1}, 100) {
		out.WriteString(line.Text + "\n")
	}
	return out.String()
}

func TestSourceHidesSecrets(t *testing.T) {
	const release = "kind: HelmRelease\nmetadata:\n  name: visible\nspec:\n"
	const secret = "kind: Secret\nmetadata:\n  name: visible\n"
	const kustomization = "resources: [visible]\n"
	for name, test := range map[string]struct{ file, content string }{
		"Secret":                 {content: secret + "data:\n  a: hunter\n"},
		"kind comes last":        {content: "a: hunter\n" + secret},
		"misindented":            {content: secret + "stringData:\na: hunter\n"},
		"anchor":                 {content: secret + "  labels: {a: &a hunter}\ndata: {a: *a}\n"},
		"flow":                   {content: release + "---\n{\"kind\": \"Secret\", \"x\": {\"a\": \"hunter\"}}\n"},
		"second document":        {content: release + "---\n" + secret + "type: hunter\n"},
		"patch of any kind":      {content: release + "data:\n  a: hunter\n"},
		"values":                 {content: release + "  values:\n    a:\n      - b: |\n\n          hunter\n"},
		"values in flow style":   {content: release + "  a: {values: {b: hunter}}\n"},
		"values after a tab":     {content: release + "  values:\n\ta: hunter\n"},
		"values after an action": {content: release + "  values:\n{{- if .a }}\n    a: hunter\n"},
		"variables":              {content: release + "  postBuild:\n    substitute:\n      A: hunter\n"},
		"env":                    {content: release + "  env:\n  - name: A\n    value: hunter\n"},
		"args":                   {content: release + "  args:\n  - -p\n  - hunter\n"},
		"sensitive key":          {content: release + "  dbPassword: >-\n    hunter\n  apiKey: hunter\n"},
		"address":                {content: release + "  url: https://me:hunter@example.com/a\n"},
		"random word":            {content: release + "  a: hunter2hunter2hunter2\n"},
		"comments":               {content: release + "  # was hunter\n  a: b # hunter\n"},
		"no kind":                {content: release + "---\n- op: add\n  a: hunter\n"},
		"literals":               {"kustomization.yaml", kustomization + "secretGenerator:\n- name: a\n  literals:\n  - A=hunter\n"},
		"inline patch":           {"kustomization.yaml", kustomization + "patches:\n- patch: |\n    - op: add\n      path: /data/a\n      value: hunter\n"},
		"configuration":          {".fluxgate.yaml", "crds: [visible]\nvariables:\n  A: hunter\n"},
	} {
		if test.file == "" {
			test.file = "a.yaml"
		}
		for _, content := range []string{test.content, "\uFEFF" + strings.ReplaceAll(test.content, "\n", "\r\n")} {
			if got := shownOf(repoWith(t, test.file, content), test.file); strings.Contains(got, "hunter") || !strings.Contains(got, "visible") {
				t.Errorf("%s: shows\n%s", name, got)
			}
		}
	}
}

func TestSourceShowsReferencesToSecrets(t *testing.T) {
	const content = "kind: HelmRelease\nspec:\n  valuesFrom:\n    - kind: Secret\n      name: db\n  values:\n  secretRef:\n    name: git\n"
	if got := shownOf(repoWith(t, "a.yaml", content), "a.yaml"); got != content {
		t.Errorf("shows\n%s", got)
	}
}

func TestSourceIsReadOnlyWhereItIsSafe(t *testing.T) {
	root := repoWith(t, "a.env", webYAML)
	outside := filepath.Join(root, "..", "outside.yaml")
	if err := os.WriteFile(outside, []byte(webYAML), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(outside, filepath.Join(root, "link.yaml")); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"a.env", "../outside.yaml", outside, "link.yaml", "absent.yaml", ""} {
		if got := shownOf(root, name); got != "" {
			t.Errorf("%s: shows\n%s", name, got)
		}
	}
	masked := finding.Finding{Message: redact.Mask + " is missing", Position: finding.Position{File: "web.yaml", Line: 4}}
	if got := newSources(repoWith(t, "web.yaml", webYAML)).behind(masked, 0); got != nil {
		t.Errorf("the line behind a masked message is shown: %v", got)
	}
}
