package config

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

func fault(rule, object string, line int, clusters ...string) finding.Finding {
	return finding.Finding{
		Rule: rule, Severity: finding.Error, Object: object, Message: fmt.Sprintf("clashes with b.yaml:%d", line+1),
		Position: finding.Position{File: "apps/web/a.yaml", Line: line}, Clusters: clusters,
	}
}

func newFilter() Filter {
	return Filter{Rules: map[string]finding.Severity{
		"one": finding.Error, "two": finding.Error,
		ruleid.IgnoreUnused: finding.Warning, ruleid.IgnoreInvalid: finding.Error, ruleid.BaselineUnused: finding.Note,
	}}
}

func outline(result Filtered) string {
	var lines []string
	for _, found := range result.Findings {
		lines = append(lines, fmt.Sprintf("%s %s:%d%v", found.Severity, found.Rule, found.Line, found.Clusters))
	}
	for _, entry := range result.Unchecked {
		lines = append(lines, "unchecked "+entry.Object)
	}
	return strings.Join(lines, "; ")
}

func TestFilter(t *testing.T) {
	const web = "HelmRelease/apps/web"
	const untouched = "error one:3[prod staging]"
	annotation := func(rule string, hasReason bool) []Annotation {
		return []Annotation{{Object: web, Rule: rule, HasReason: hasReason, Position: finding.Position{File: "z.yaml", Line: 5}}}
	}
	for name, test := range map[string]struct {
		ignore     *Ignore
		severities map[string]finding.Severity
		marks      map[string]ClusterIgnores
		blind      NotChecked
		want       string
	}{
		"by rule":                   {ignore: &Ignore{Rule: "one"}},
		"by object":                 {ignore: &Ignore{Object: "HelmRelease/*/web"}},
		"by directory":              {ignore: &Ignore{File: "apps"}},
		"by file pattern":           {ignore: &Ignore{File: "apps/**/*.yaml"}},
		"in one cluster":            {ignore: &Ignore{Rule: "one", Cluster: "stag*"}, want: "error one:3[prod]"},
		"part of a name":            {ignore: &Ignore{File: "app"}, want: untouched + "; warning ignore-unused:0[]"},
		"all fields must match":     {ignore: &Ignore{Rule: "two", Object: web}, want: untouched + "; warning ignore-unused:0[]"},
		"rule did not run":          {ignore: &Ignore{Rule: "two"}, blind: NotChecked{Rules: []string{"two"}}, want: untouched},
		"any rule, static":          {ignore: &Ignore{File: "x"}, blind: NotChecked{Static: true}, want: untouched},
		"its cluster left out":      {ignore: &Ignore{Rule: "two"}, blind: NotChecked{Clusters: []string{"edge"}}, want: untouched},
		"another cluster left out":  {ignore: &Ignore{Rule: "two", Cluster: "prod"}, blind: NotChecked{Clusters: []string{"edge"}}, want: untouched + "; warning ignore-unused:0[]"},
		"behind a failed build":     {ignore: &Ignore{Rule: "two"}, marks: map[string]ClusterIgnores{"prod": {Broken: []string{web}}}, want: untouched},
		"ignored failed build":      {ignore: &Ignore{Rule: "one"}, marks: map[string]ClusterIgnores{"prod": {Broken: []string{web}}}, want: "unchecked " + web},
		"lowered":                   {severities: map[string]finding.Severity{"one": finding.Note}, want: "note one:3[prod staging]"},
		"unused ignores raised":     {ignore: &Ignore{Rule: "two"}, severities: map[string]finding.Severity{ruleid.IgnoreUnused: finding.Error}, want: "error ignore-unused:0[]; " + untouched},
		"annotated in one cluster":  {marks: map[string]ClusterIgnores{"prod": {Annotations: annotation("one", true)}}, want: "error one:3[staging]"},
		"annotation used elsewhere": {marks: map[string]ClusterIgnores{"prod": {Annotations: annotation("one", true)}, "edge": {Annotations: annotation("one", true)}}, want: "error one:3[staging]"},
		"annotation unused":         {marks: map[string]ClusterIgnores{"prod": {Annotations: annotation("two", true)}}, want: untouched + "; warning ignore-unused:5[prod]"},
		"annotation, partial run":   {marks: map[string]ClusterIgnores{"prod": {Annotations: annotation("two", true)}}, blind: NotChecked{Clusters: []string{"edge"}}, want: untouched},
		"annotation without reason": {marks: map[string]ClusterIgnores{"prod": {Annotations: annotation("one", false)}}, want: untouched + "; error ignore-invalid:5[prod]"},
		"annotation misspelt":       {marks: map[string]ClusterIgnores{"prod": {Annotations: annotation("onee", true)}}, blind: NotChecked{Everywhere: true}, want: untouched + "; error ignore-invalid:5[prod]"},
	} {
		filter := newFilter()
		filter.Severities, filter.ByCluster, filter.NotChecked = test.severities, test.marks, test.blind
		if test.ignore != nil {
			filter.Ignores = []Ignore{*test.ignore}
		}
		if got := outline(filter.Apply([]finding.Finding{fault("one", web, 3, "prod", "staging")})); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func saved(t *testing.T, baseline *Baseline) (*Baseline, string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), BaselineName)
	if err := baseline.Write(path); err != nil {
		t.Fatal(err)
	}
	read, err := ReadBaseline(path, BaselineName)
	if err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(path)
	return read, string(text)
}

func TestBaseline(t *testing.T) {
	old := []finding.Finding{fault("one", "A/b/c", 3, "prod", "staging"), fault("one", "A/b/c", 9, "prod"), fault("two", "", 1)}
	shifted := []finding.Finding{fault("two", "", 11), fault("one", "A/b/c", 13, "prod"), fault("one", "A/b/c", 19, "prod", "staging")}
	reworded := slices.Clone(old)
	reworded[2].Message = "in other words"
	another := slices.Clone(old)
	another[2].About = "another field"

	filter := newFilter()
	var text string
	filter.Baseline, text = saved(t, filter.Record(old))
	if _, again := saved(t, filter.Record(shifted)); again != text {
		t.Errorf("moving lines changed the file from\n%s\nto\n%s", text, again)
	}
	for name, test := range map[string]struct {
		findings []finding.Finding
		want     string
	}{
		"shifted":             {shifted, ""},
		"one more the same":   {append(slices.Clone(old), fault("one", "A/b/c", 20, "prod")), "error one:20[prod]"},
		"in another cluster":  {append(slices.Clone(old[:2]), fault("two", "", 1), fault("one", "A/b/c", 3, "edge")), "error one:3[edge]"},
		"reworded":            {reworded, ""},
		"about another thing": {another, "error two:1[]; note baseline-unused:24[]"},
		"fixed":               {old[1:], "note baseline-unused:5[prod staging]"},
	} {
		if got := outline(filter.Apply(test.findings)); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}

	filter.NotChecked.Clusters = []string{"prod"}
	staging := []finding.Finding{fault("one", "A/b/c", 3, "staging")}
	if result := filter.Apply(staging); outline(result) != "" || result.Ignored != 1 {
		t.Errorf("a partial run gave %+v", result)
	}
	if _, again := saved(t, filter.Record(staging)); again != text {
		t.Errorf("a partial run dropped entries that it could not see:\n%s", again)
	}
}

func TestBaselineOfVersion1(t *testing.T) {
	filter := newFilter()
	var err error
	filter.Baseline, err = parseBaseline([]byte(`{"version": 1, "findings": [
		{"rule": "one", "object": "A/b/c", "message": "old words", "clusters": ["prod"]},
		{"rule": "one", "object": "A/b/c", "message": "more old words", "clusters": ["prod"]},
		{"rule": "two", "object": "A/(redacted)/db", "message": "old words", "clusters": ["prod"]}]}`), "b")
	if err != nil {
		t.Fatal(err)
	}
	unmasked := fault("two", "A/postgres/db", 1, "prod")
	part := func(about string) finding.Finding { return fault("one", "A/b/c", 3, "prod").Concerning(about) }
	for name, test := range map[string]struct {
		findings []finding.Finding
		want     string
	}{
		"folded":         {[]finding.Finding{unmasked, part("a")}, ""},
		"split":          {[]finding.Finding{unmasked, part("a"), part("b"), part("c")}, ""},
		"another object": {[]finding.Finding{unmasked, part("a"), fault("one", "A/b/d", 7, "prod")}, "error one:7[prod]"},
		"another rule":   {[]finding.Finding{unmasked, part("a"), fault("two", "A/b/c", 7, "prod")}, "error two:7[prod]"},
		"fixed":          {[]finding.Finding{part("a")}, "note baseline-unused:4[prod]"},
	} {
		if got := outline(filter.Apply(test.findings)); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestDamagedBaseline(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "b:1: unexpected end of JSON input; this is not a baseline",
		"{}":                                   "the version is missing",
		`{"version": 3, "findings": 7}`:        "version 3 is newer",
		"{\n\"version\": 1,\n<<<<<<< HEAD\n}":  "b:3: an unresolved merge conflict",
		"{\"version\": 1,\n\"findings\": [7]}": "b:2: an item of findings must be a map",
		`{"version": 1, "summary": {}}`:        `unknown key "summary"`,
	} {
		if _, err := parseBaseline([]byte(text), "b"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
