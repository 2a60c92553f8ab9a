package conformance

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/cli"
	"github.com/fluxgate/fluxgate/verify/internal/engine"
)

const asProgram = "FLUXGATE_TEST_AS_PROGRAM"

// TestMain lets the test binary be fluxgate, so that the tests see what a user would.
func TestMain(m *testing.M) {
	engine.ServeIfWorker()
	if os.Getenv(asProgram) != "" {
		os.Exit(cli.Main())
	}
	os.Exit(m.Run())
}

// files maps paths to contents.
type files map[string]string

type scenario struct {
	// What says what is tried.
	What string `json:"what"`
	// Fail is given to --fail.
	Fail string `json:"fail"`
	// Flagged is the id of the finding or unchecked entry that foretells what went wrong. It is needed where something did.
	Flagged string `json:"flagged"`
	// Garbled says how an object that the controllers accept is not what the repo holds. What is flagged may then be an error.
	Garbled string `json:"garbled"`

	name string
	// base is nil unless the scenario is a change.
	base, head files
}

const (
	changeDir = "change/"
	removed   = "(removed)"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readParts() files {
	parts := files{}
	for _, part := range must(txtar.ParseFile("testdata/parts.txtar")).Files {
		parts[part.Name] = string(part.Data)
	}
	return parts
}

func scenarios(t *testing.T) (all []*scenario) {
	parts := readParts()
	for _, file := range must(filepath.Glob("testdata/*/*.txtar")) {
		s, err := readScenario(must(txtar.ParseFile(file)), parts)
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		s.name = strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(file), "testdata/"), ".txtar")
		all = append(all, s)
	}
	return all
}

func readScenario(archive *txtar.Archive, parts files) (*scenario, error) {
	s := &scenario{head: files{"clusters/prod/apps.yaml": parts["apps"], "clusters/prod/namespace.yaml": parts["namespace"]}}
	if err := yaml.UnmarshalStrict(archive.Comment, s); err != nil || s.What == "" {
		return nil, errors.Join(errors.New("it must start with what: and may go on with fail: and flagged"), err)
	}
	for _, file := range archive.Files {
		if strings.HasPrefix(file.Name, "charts/app/") {
			s.head["apps/release.yaml"], s.head["charts/app/Chart.yaml"] = parts["release"], parts["Chart"]
		}
	}
	for _, file := range archive.Files {
		name, changes := strings.CutPrefix(file.Name, changeDir)
		if changes && s.base == nil {
			s.base = maps.Clone(s.head)
		} else if !changes && s.base != nil {
			return nil, fmt.Errorf("%s comes after the change", name)
		}
		if err := s.head.write(name, file.Data, parts); err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
	}
	return s, nil
}

func (f files) write(name string, content []byte, parts files) error {
	name, isPatch := strings.CutSuffix(name, "+")
	if !isPatch {
		if f[name] = string(content); strings.TrimSpace(f[name]) == removed {
			delete(f, name)
		}
		return nil
	}
	start, exists := f[name]
	if part, _, _ := strings.Cut(path.Base(name), "."); !exists {
		if start, exists = parts[part]; !exists {
			return fmt.Errorf("there is no part named %s", part)
		}
	}
	patch, err := yaml.YAMLToJSON(content)
	if err != nil {
		return err
	}
	document := must(yaml.YAMLToJSON([]byte(start)))
	if string(patch) != "null" {
		if document, err = jsonpatch.MergePatch(document, patch); err != nil {
			return err
		}
	}
	f[name] = string(must(yaml.JSONToYAML(document)))
	return nil
}

// digest covers all that the controllers get to see.
func (s *scenario) digest() string { return digestOf([]any{s.Fail, s.base, s.head}) }

func digestOf(value any) string { return fmt.Sprintf("%.8x", sha256.Sum256(must(json.Marshal(value)))) }

// checkout writes the repo, with the base as its one commit.
func (s *scenario) checkout(t *testing.T) string {
	dir := t.TempDir()
	save := func(tree files) {
		for name, content := range tree {
			file := filepath.Join(dir, name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(content), 0o600)); err != nil {
				t.Fatal(err)
			}
		}
	}
	if s.base != nil {
		save(s.base)
		for _, args := range []string{"init -q", "add -A", "-c user.name=test -c user.email=test@example.com commit -qm base", "rm -qr ."} {
			git := exec.Command("git", strings.Fields(args)...)
			git.Dir, git.Env = dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
			if output, err := git.CombinedOutput(); err != nil {
				t.Fatalf("git %s: %v: %s", args, err, output)
			}
		}
	}
	save(s.head)
	return dir
}

func program(t *testing.T, dir string, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), must(os.Executable()), args...)
	command.Dir, command.Env = dir, append(os.Environ(), asProgram+"=1")
	return command
}

// fluxgate runs a command on a repo and decodes its report. Exit 1 is a verdict like any other.
func fluxgate[Report any](t *testing.T, dir string, args ...string) (report Report) {
	t.Helper()
	command := program(t, dir, append(args, "--format=json", "--no-cache")...)
	var complaint bytes.Buffer
	command.Stderr = &complaint
	output, err := command.Output()
	if command.ProcessState.ExitCode() == 1 {
		err = nil
	}
	if err = errors.Join(err, json.Unmarshal(output, &report)); err != nil {
		t.Fatalf("fluxgate %s: %v: %s", args[0], err, &complaint)
	}
	return report
}
