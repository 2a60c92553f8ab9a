package repotest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

type step struct {
	Name, Uses, Run string
	Env             map[string]string
}

// stepsOf reads a workflow or a composite action.
func stepsOf(t *testing.T, file string) []step {
	t.Helper()
	var parsed struct {
		Runs struct{ Steps []step }
		Jobs map[string]struct{ Steps []step }
	}
	check(t, yaml.Unmarshal(must(os.ReadFile(file)), &parsed))
	steps := parsed.Runs.Steps
	for _, job := range parsed.Jobs {
		steps = append(steps, job.Steps...)
	}
	if len(steps) == 0 {
		t.Fatalf("%s has no steps", file)
	}
	return steps
}

func TestWorkflowsPinActionsAndKeepExpressionsOutOfScripts(t *testing.T) {
	pinned := regexp.MustCompile(`@[0-9a-f]{40}$`)
	for _, file := range append(must(filepath.Glob(root+"/.github/workflows/*.yaml")), root+"/action.yml") {
		for _, step := range stepsOf(t, file) {
			if strings.Contains(step.Run, "${{") {
				t.Errorf("%s: pass the expression through env: %s", file, step.Run)
			}
			if step.Uses != "" && !pinned.MatchString(step.Uses) {
				t.Errorf("%s: %s is not pinned to a commit", file, step.Uses)
			}
		}
	}
}

func TestActionPassesInputsAsText(t *testing.T) {
	steps := stepsOf(t, root+"/action.yml")
	script := steps[slices.IndexFunc(steps, func(s step) bool { return s.Name == "Verify" })].Run
	// The stand-in prints its arguments, and exits with the code that the test sets for the command.
	const standIn = "#!/bin/sh\nprintf '[%s]' \"$@\"\nif [ \"$1\" = verify ]; then exit \"$VERIFY\"; fi\nexit \"$DIFF\"\n"
	const (
		shared   = "[--pull=false][--strict=true][--var][a=$(pwd);][*][--][-my repo]"
		verified = "[verify][--format][github]" + shared
		diffed   = "[diff][--base=`pwd` x][--format][markdown]" + shared
	)
	for _, test := range []struct {
		name, base, verify, diff, summary string
		exit                              int
	}{
		{"no base", "", "0", "1", "", 0},
		{"clean", "`pwd` x", "0", "0", diffed, 0},
		{"findings still get a summary", "`pwd` x", "1", "0", diffed, 1},
		{"the change is at fault", "`pwd` x", "0", "1", diffed, 1},
		{"could not run", "`pwd` x", "2", "0", "", 2},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := t.TempDir()
			summary := filepath.Join(dir, "summary")
			check(t, os.WriteFile(filepath.Join(dir, "fluxgate"), []byte(standIn), 0o700))
			check(t, os.WriteFile(summary, nil, 0o600))
			command := exec.CommandContext(t.Context(), "sh", "-e", "-c", script)
			command.Dir = dir
			command.Env = []string{
				"PATH=" + dir, "GITHUB_STEP_SUMMARY=" + summary, "VERIFY=" + test.verify, "DIFF=" + test.diff,
				"INPUT_PATH=-my repo", "INPUT_PULL=false", "INPUT_STRICT=true", "INPUT_BASE=" + test.base, "INPUT_ARGS=--var a=$(pwd);\n*",
			}
			output, _ := command.CombinedOutput()
			got := string(must(os.ReadFile(summary)))
			if exit := command.ProcessState.ExitCode(); exit != test.exit || string(output) != verified || got != test.summary {
				t.Errorf("exit code %d\n output: %s\nsummary: %s", exit, output, got)
			}
		})
	}
}
