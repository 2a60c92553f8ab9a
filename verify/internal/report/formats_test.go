package report

import (
	"encoding/json"
	"encoding/xml"
	"html"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

func validate(t *testing.T, schemaFile, document string) {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(document))
	if err == nil {
		err = schema.Validate(value)
	}
	if err != nil {
		t.Errorf("%v in\n%s", err, document)
	}
}

func TestJSONFollowsItsSchemaAndKeepsText(t *testing.T) {
	for _, r := range []*Report{{}, sample(), awkwardReport()} {
		validate(t, "../../../schemas/report.schema.json", written(t, "json", r, Options{}))
	}
	var read Report
	if err := json.Unmarshal([]byte(written(t, "json", awkwardReport(), Options{})), &read); err != nil {
		t.Fatal(err)
	}
	if got := read.Findings[0].Message; got != strings.ToValidUTF8(awkward, "\uFFFD") {
		t.Errorf("got %q", got)
	}
}

// The schema is OASIS's file and is not kept here, so this runs only when given a copy.
func TestSharedSchemaAcceptsSARIF(t *testing.T) {
	shared := os.Getenv("FLUXGATE_SHARED")
	if shared == "" {
		t.Skip("FLUXGATE_SHARED is not set")
	}
	schema := filepath.Join(shared, "schemas", "sarif-schema-2.1.0.json")
	for _, r := range []*Report{{}, sample(), awkwardReport()} {
		validate(t, schema, written(t, "sarif", r, Options{}))
	}
}

func TestSARIF(t *testing.T) {
	parse := func(r *Report, opts Options) sarifRun {
		var log sarifLog
		if err := json.Unmarshal([]byte(written(t, "sarif", r, opts)), &log); err != nil {
			t.Fatal(err)
		}
		return log.Runs[0]
	}
	root := repoWith(t, "web.yaml", webYAML)
	if err := os.Mkdir(filepath.Join(root, "..", ".git"), 0o755); err != nil {
		t.Fatal(err)
	}
	run := parse(sample(), Options{Root: root, Rules: map[string]Rule{"missing": {Summary: "Something is missing"}}})
	for i, want := range []string{"missing error repo/web.yaml Something is missing", "slow warning repo slow"} {
		result := run.Results[i]
		rule, place := run.Tool.Driver.Rules[result.RuleIndex], result.Locations[0].Physical
		if got := strings.Join([]string{rule.ID, result.Level, place.Artifact.URI, rule.Short.Text}, " "); got != want || place.Region.StartLine < 1 {
			t.Errorf("got %q at line %d, want %q", got, place.Region.StartLine, want)
		}
	}
	if got := run.Invocations[0].Notifications; len(got) != 1 || !strings.Contains(got[0].Message.Text, "Widget/apps/w") {
		t.Errorf("what is unchecked gave %v", got)
	}

	r := awkwardReport()
	r.Findings[0].File = "a:b/c d#%.yaml"
	result := parse(r, Options{}).Results[0]
	if uri, err := url.Parse(result.Locations[0].Physical.Artifact.URI); err != nil || uri.IsAbs() || filepath.Clean(uri.Path) != r.Findings[0].File {
		t.Errorf("got %v, %v", uri, err)
	}
	if text := result.Message.Text; !strings.Contains(text, `\[l\](`) || !strings.Contains(text, "{{0}}") {
		t.Errorf("a link or a placeholder is not escaped in %q", text)
	}
}

func TestJUnit(t *testing.T) {
	twice := sample()
	twice.Findings = append(twice.Findings, twice.Findings[1])
	twice.Findings[2].Message = "cache is missing"
	for name, test := range map[string]struct {
		report                  *Report
		opts                    Options
		failed, skipped, passed int
	}{
		"plain":     {sample(), Options{}, 1, 2, 1},
		"demanding": {sample(), Options{Strict: true, Complete: true}, 3, 0, 1},
		"same line": {twice, Options{}, 2, 2, 1},
		"awkward":   {awkwardReport(), Options{}, 1, 1, 0},
	} {
		var read junitSuites
		if err := xml.Unmarshal([]byte(written(t, "junit", test.report, test.opts)), &read); err != nil {
			t.Fatal(err)
		}
		failed, skipped, names := 0, 0, map[string]bool{}
		for _, c := range read.Suite.Cases {
			names[c.Class+c.Name] = true
			if c.Failure != nil {
				failed++
			} else if c.Skipped != nil {
				skipped++
			}
		}
		s := read.Suite
		if failed != test.failed || skipped != test.skipped || len(names) != failed+skipped+test.passed || s.Failures != failed || s.Skipped != skipped || s.Tests != len(names) {
			t.Errorf("%s: got %+v", name, s)
		}
	}
}

func TestGitHub(t *testing.T) {
	const want = `::error file=web.yaml,line=4,title=missing::db is missing%0AObject: HelmRelease/apps/web%0AClusters: prod%0Aone%0Atwo%0AFix: add db
::warning title=slow::it is slow%0AClusters: prod%0AFix: wait longer
::notice title=unchecked::no CRD%0AObject: Widget/apps/w%0AFix: use --crds
`
	if got := written(t, "github", sample(), Options{}); !strings.HasPrefix(got, want) {
		t.Errorf("got\n%s", got)
	}
	got := written(t, "github", awkwardReport(), Options{})
	command := regexp.MustCompile(`(?m)^::(error|notice) (\w+=[^:,]+,?)+::.*%250A.*$`)
	if len(command.FindAllString(got, -1)) != 2 || strings.Count(got, "\n") != 4 || !strings.HasPrefix(got, "::error file=a%3Ab%2C c#%25") {
		t.Errorf("got\n%s", got)
	}
}

func TestMarkdownTextStaysText(t *testing.T) {
	for _, text := range []string{"*a* _b_ `c` [d](e) <f> &amp; ~g~ $h$ | \\", "# a", "- a", "1. a", "@org/team and #12 at https://x.invalid"} {
		got := MarkdownText(text)
		if html.UnescapeString(regexp.MustCompile(`</?code>`).ReplaceAllString(got, "")) != text {
			t.Errorf("%q reads differently as %q", text, got)
		}
		if bare := regexp.MustCompile(`<code>[^<]*</code>|&#\d+;`).ReplaceAllString(got, "x"); regexp.MustCompile("[*_`\\[<&~$|\\\\#@]|^-|^1\\.|://").MatchString(bare) {
			t.Errorf("%q leaves markup in %q", text, got)
		}
	}
	if got := markdownProse("set `a: <b>` or `c`"); got != "set <code>a: &#60;b&#62;</code> or <code>c</code>" {
		t.Errorf("got %q", got)
	}
	if got := MarkdownCode("`a``\nb"); got != "``` `a``\\nb ```" {
		t.Errorf("got %q", got)
	}
	if got := MarkdownBlock("diff", "a\n````\nb"); got != "`````diff\na\n````\nb\n`````\n" {
		t.Errorf("got %q", got)
	}
}

func TestMarkdownFitsAComment(t *testing.T) {
	huge := sample()
	huge.Findings[1].Message = strings.Repeat("<", 1<<20)
	for _, r := range []*Report{crowded(5000, 5000), crowded(250, 5000), crowded(1, 5000), huge} {
		got := written(t, "markdown", r, Options{})
		if len(got) > CommentLimit || strings.Count(got, "<details>") != strings.Count(got, "</details>") || !strings.Contains(got, "**error**") {
			t.Errorf("%d bytes, ending in %s", len(got), got[len(got)-300:])
		}
		if cut := strings.Contains(got, "more did not fit"); cut != (r != huge) {
			t.Errorf("%d findings: says that it was cut: %v", len(r.Findings), cut)
		}
	}
}
