package report

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// awkward holds what is special to a terminal, a CI runner, XML, Markdown or HTML.
const awkward = "a\x1b[2J\r\n::error::x ##[group] </script><img src=x id=leak> & ``` | [l](http://x.invalid) @org/team #1 %0A {0} \u009b\u202e\x00\xff ]]>"

func awkwardReport() *Report {
	return &Report{
		Summary: Summary{Clusters: 1},
		Entries: []Entry{{Cluster: awkward, Path: awkward, Reason: awkward}},
		Findings: []finding.Finding{{
			Rule: "a-rule", Severity: finding.Error, Message: awkward, Fix: awkward, Object: awkward, Detail: awkward,
			Position: finding.Position{File: "a:b, c#%" + awkward, Line: 2}, Clusters: []string{awkward},
			Also: []finding.Place{{Object: awkward}},
		}},
		Unchecked: []finding.Unchecked{{Object: awkward, Reason: awkward, Fix: awkward, Clusters: []string{awkward}}},
	}
}

func sample() *Report {
	return &Report{
		Summary: Summary{Clusters: 2, Kustomizations: 4, Releases: 1, Objects: 9, DryRun: 8},
		Entries: []Entry{{"prod", "clusters/prod", "bootstrap"}, {"staging", "clusters/staging", "given"}},
		Findings: []finding.Finding{
			{Rule: "slow", Severity: finding.Warning, Message: "it is slow", Fix: "wait longer", Clusters: []string{"prod"}},
			{
				Rule: "missing", Severity: finding.Error, Message: "db is missing", Fix: "add db", Object: "HelmRelease/apps/web",
				Position: finding.Position{File: "web.yaml", Line: 4}, Clusters: []string{"prod"}, Detail: "one\ntwo",
			},
		},
		Unchecked: []finding.Unchecked{{Object: "Widget/apps/w", Reason: "no CRD", Fix: "use --crds", Clusters: []string{"prod"}}},
	}
}

// crowded has many findings of each severity, and much that is unchecked.
func crowded(errors, warnings int) *Report {
	r := &Report{Summary: Summary{Clusters: 1}}
	for i := range errors + warnings {
		object := fmt.Sprintf("HelmRelease/apps/web-%d", i)
		found := finding.Finding{
			Rule: fmt.Sprintf("rule-%d", i%5), Severity: finding.Warning, Message: strings.Repeat("wörd ", 20), Fix: "mend it",
			Object: object, Position: finding.Position{File: "web.yaml", Line: i + 1}, Clusters: []string{"prod"},
		}
		if i < errors {
			found.Severity = finding.Error
		}
		r.Findings = append(r.Findings, found)
		r.Unchecked = append(r.Unchecked, finding.Unchecked{Object: object, Reason: fmt.Sprintf("reason %d", i%40), Fix: "pull " + object})
	}
	return r
}

func written(t *testing.T, format string, r *Report, opts Options) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, format, r, opts); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func repoWith(t *testing.T, name, content string) string {
	t.Helper()
	root := filepath.Join(t.TempDir(), "repo")
	if err := os.Mkdir(root, 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(root, name), []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return root
}

const webYAML = "kind: HelmRelease\nspec:\n  dependsOn:\n    - name: db\n"

func TestText(t *testing.T) {
	t.Chdir(filepath.Dir(repoWith(t, "web.yaml", webYAML)))
	const want = `Entries
  prod     clusters/prod     bootstrap
  staging  clusters/staging  given

error missing  repo/web.yaml:4
  HelmRelease/apps/web  in prod
  db is missing
    4 | - name: db
    | one
    | two
  fix: add db

warning slow
  in prod
  it is slow
  fix: wait longer

unchecked no CRD
  Widget/apps/w  in prod
  fix: use --crds

2 clusters: 4 Kustomizations, 1 release, 9 objects (8 dry-run)
Failed: 1 error, 1 warning, 1 unchecked
`
	if got := written(t, "text", sample(), Options{Root: "repo"}); got != want {
		t.Errorf("got\n%s", got)
	}
	coloured := written(t, "text", sample(), Options{Root: "repo", Colour: true})
	if coloured == want || regexp.MustCompile("\x1b\\[[0-9;]+m").ReplaceAllString(coloured, "") != want {
		t.Errorf("colour must add styles and nothing else:\n%q", coloured)
	}
}

func TestTextShortensOnlyWhatDoesNotFail(t *testing.T) {
	short := written(t, "text", crowded(0, 500), Options{})
	if lines := strings.Count(short, "\n"); lines > 80 || !strings.Contains(short, "500 warnings, 500 unchecked  (--verbose lists all)") {
		t.Errorf("%d lines:\n%s", lines, short)
	}
	for _, test := range []struct {
		report *Report
		opts   Options
		each   string
	}{
		{crowded(500, 0), Options{}, "fix: mend it"},
		{crowded(0, 500), Options{Strict: true}, "fix: mend it"},
		{crowded(0, 500), Options{Verbose: true}, "fix: mend it"},
		{crowded(0, 500), Options{Complete: true}, "fix: pull"},
		{crowded(0, 500), Options{Verbose: true}, "fix: pull"},
	} {
		if got := strings.Count(written(t, "text", test.report, test.opts), test.each); got != 500 {
			t.Errorf("%+v shows %q %d times", test.opts, test.each, got)
		}
	}
	if got := written(t, "text", crowded(1, 500), Options{}); !strings.Contains(got, "above\n  error rule-0  web.yaml:1\n\n1 cluster") {
		t.Errorf("the error is not recalled at the end:\n%s", got)
	}
}

func TestTextJoinsReasonsThatDifferInAName(t *testing.T) {
	r := &Report{}
	for _, kind := range strings.Fields("A B C D D") {
		r.Unchecked = append(r.Unchecked, finding.Unchecked{Object: fmt.Sprint(kind, len(r.Unchecked)), Reason: "no CRD for " + kind + ".example.com"})
	}
	if got := written(t, "text", r, Options{}); !strings.HasPrefix(got, "unchecked no CRD for D.example.com, A.example.com and 2 more\n  A0, B1 and 3 more\n\n0 clusters") {
		t.Errorf("got\n%s", got)
	}
}

func TestTextWraps(t *testing.T) {
	got := written(t, "text", crowded(1, 0), Options{Width: 80})
	if want := "\n  " + strings.Repeat("wörd ", 14) + "wörd\n  wörd"; !strings.Contains(got, want) {
		t.Errorf("got\n%s", got)
	}
}

func TestVerdict(t *testing.T) {
	for _, test := range []struct {
		severity  finding.Severity
		unchecked int
		opts      Options
		want      string
	}{
		{finding.Note, 0, Options{Strict: true, Complete: true}, "Passed"},
		{finding.Warning, 0, Options{}, "Passed"},
		{finding.Warning, 0, Options{Strict: true}, "Failed (--strict)"},
		{finding.Note, 1, Options{}, "No errors in what was checked"},
		{finding.Note, 1, Options{Complete: true}, "Failed (--complete)"},
		{finding.Error, 0, Options{}, "Failed"},
		{"", 0, Options{}, "Failed"},
	} {
		r := &Report{Findings: []finding.Finding{{Severity: test.severity}}, Unchecked: make([]finding.Unchecked, test.unchecked)}
		r.Tally()
		if got := verdict(r, test.opts); !strings.HasPrefix(got, test.want+":") || r.Fails(test.opts.Strict, test.opts.Complete) != strings.HasPrefix(got, "Failed") {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestClusters(t *testing.T) {
	names := strings.Fields("a b c d e f")
	for want, got := range map[string]string{"a, b": Clusters(names[:2], 2), "all 6 clusters": Clusters(names, 6), "a, b, c and 3 more": Clusters(names, 7)} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNoFormatLetsAControlCharacterThrough(t *testing.T) {
	for _, format := range Formats {
		got := written(t, format, awkwardReport(), Options{})
		if i := strings.IndexFunc(got, func(r rune) bool { return r != '\n' && isControl(r) }); i >= 0 || got != strings.ToValidUTF8(got, "") {
			t.Errorf("%s has one at offset %d", format, i)
		}
	}
	if got := written(t, "text", awkwardReport(), Options{}); regexp.MustCompile(`(?m)^\s*::|##\[`).MatchString(got) {
		t.Errorf("a CI runner would find a command in\n%s", got)
	}
}
