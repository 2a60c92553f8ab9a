package rules

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

var updateManual = flag.Bool("update", false, "rewrite docs/rules.md")

func TestManualIsCurrent(t *testing.T) {
	const path = "../../../docs/rules.md"
	if *updateManual {
		if err := os.WriteFile(path, []byte(manualPage()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if page, err := os.ReadFile(path); err != nil || string(page) != manualPage() {
		t.Errorf("docs/rules.md is out of date (%v): run go test ./verify/internal/rules -run TestManual -update", err)
	}
}

func TestEveryRuleIsDescribed(t *testing.T) {
	kebab := regexp.MustCompile(`^[a-z]+(-[a-z]+)*$`)
	seen := map[string]bool{}
	for _, rule := range All() {
		if !kebab.MatchString(rule.ID) || seen[rule.ID] {
			t.Errorf("id %q is not kebab-case words, or is used twice", rule.ID)
		}
		seen[rule.ID] = true
		if rule.Summary == "" || strings.Contains(rule.Summary, "\n") || len(rule.Explanation) <= len(rule.Summary) {
			t.Errorf("%s needs a summary of one line, and an explanation that says more", rule.ID)
		}
		if rule.Severity != finding.Error && rule.Severity != finding.Warning && rule.Severity != finding.Note {
			t.Errorf("%s has severity %q", rule.ID, rule.Severity)
		}
	}
	for _, reason := range unchecked.All() {
		if id := string(reason.ID); !kebab.MatchString(id) || seen[id] || reason.Summary == "" || reason.Explanation == "" {
			t.Errorf("the unchecked id %q is not kebab-case words, is used twice, or is not described", id)
		}
		seen[string(reason.ID)] = true
	}
}

// manualPage returns docs/rules.md.
func manualPage() string {
	var page strings.Builder
	page.WriteString(`<!-- Generated from verify/internal/rules: go test ./verify/internal/rules -run TestManual -update -->

# Rules

` + "`fluxgate explain RULE`" + ` prints any of these. A rule may lower the severity of a finding for which the repo shows less; its entry says when.

| Severity | Meaning |
|---|---|
| error | The repo shows that Flux will refuse it, wait for ever, or delete data |
| warning | Ready may lie, or it breaks on a cold start or a slow day. Fails with ` + "`--strict`" + ` |
| note | Worth knowing |

Findings that share a cause are shown as one when there are more than two, or when one line is behind them all. The JSON report lists the others under ` + "`also`" + `.

| Rule | Severity | Finds |
|---|---|---|
`)
	all := All()
	for _, rule := range all {
		fmt.Fprintf(&page, "| [%s](#%s) | %s | %s |\n", rule.ID, rule.ID, rule.Severity, strings.ReplaceAll(rule.Summary, "|", `\|`))
	}
	for _, rule := range all {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n", rule.ID, strings.TrimSpace(rule.Explanation))
	}
	page.WriteString("\n## Unchecked\n\nEach entry that could not be judged has one of these ids.\n\n| Id | Means | What follows |\n|---|---|---|\n")
	for _, reason := range unchecked.All() {
		fmt.Fprintf(&page, "| %s | %s | %s |\n", reason.ID, reason.Summary, reason.Explanation)
	}
	return page.String()
}
