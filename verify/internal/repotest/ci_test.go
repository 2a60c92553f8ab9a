package repotest

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

type step struct {
	Name, Uses, Run string
	With            map[string]any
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
			// go.mod names the oldest patch, and a build takes the latest.
			if version := fmt.Sprint(step.With["go-version"]); strings.HasPrefix(step.Uses, "actions/setup-go@") && (step.With["check-latest"] != true ||
				!strings.HasPrefix(version, "${{") && !strings.Contains(string(must(os.ReadFile(root+"/go.mod"))), "\ngo "+version+".")) {
				t.Errorf("%s: set go-version to the minor release in go.mod, and check-latest", file)
			}
			if step.Uses != "" && !pinned.MatchString(step.Uses) {
				t.Errorf("%s: %s is not pinned to a commit", file, step.Uses)
			}
		}
	}
}
