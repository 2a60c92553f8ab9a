package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

func sharedGlob(t *testing.T, pattern string) []string {
	dir := os.Getenv("FLUXGATE_SHARED")
	if dir == "" {
		t.Skip("FLUXGATE_SHARED is not set")
	}
	matches, _ := filepath.Glob(filepath.Join(dir, pattern))
	if len(matches) == 0 {
		t.Fatalf("nothing matches %s in %s", pattern, dir)
	}
	return matches
}

func verifyJSON(t *testing.T, root string) (result report.Report, exitCode int) {
	command := exec.Command("fluxgate", "verify", root, "--no-cache", "--format", "json")
	output, _ := command.Output()
	if err := json.Unmarshal(output, &result); err != nil {
		t.Fatalf("%s: %s: %v", root, command.ProcessState, err)
	}
	return result, command.ProcessState.ExitCode()
}

// TestSharedCases runs pairs of small repos: bad has a fault that case.txt gives a word for, and good does not.
func TestSharedCases(t *testing.T) {
	for _, file := range sharedGlob(t, "cases/*/case.txt") {
		dir := filepath.Dir(file)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			description, _ := os.ReadFile(file)
			word := string(regexp.MustCompile(`(?m)^mentions: (.*)$`).FindSubmatch(description)[1])
			bad, _ := verifyJSON(t, filepath.Join(dir, "bad"))
			if !slices.ContainsFunc(bad.Findings, func(found finding.Finding) bool {
				_, err := os.Stat(filepath.Join(dir, "bad", found.File))
				return found.Severity != finding.Note && strings.Contains(strings.ToLower(found.Message), word) && err == nil && found.Line > 0
			}) {
				t.Errorf("bad: no finding mentions %q: %+v", word, bad.Findings)
			}
			if good, code := verifyJSON(t, filepath.Join(dir, "good")); code != exitClean || good.Summary.Warnings > 0 {
				t.Errorf("good: exit %d with %+v", code, good.Findings)
			}
		})
	}
}

func TestSharedCorpus(t *testing.T) {
	entries := map[string]string{
		"flux2-kustomize-helm-example": "clusters/production clusters/staging", "flux2-multi-tenancy": "clusters/production clusters/staging",
		"flux2-hub-spoke-example": "hub", "flux2-monitoring-example": "clusters/test",
	}
	for name, want := range entries {
		result, code := verifyJSON(t, sharedGlob(t, "corpus/"+name)[0])
		var paths []string
		for _, entry := range result.Entries {
			paths = append(paths, entry.Path)
		}
		if got := strings.Join(paths, " "); got != want || code != exitClean || result.Summary.DryRun == 0 {
			t.Errorf("%s: entries %q, exit %d, %+v, %+v", name, got, code, result.Summary, result.Findings)
		}
	}
}
