package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/pflag"

	"github.com/fluxgate/fluxgate/verify/internal/commands/status"
	"github.com/fluxgate/fluxgate/verify/internal/load/pull/pulltest"
	"github.com/fluxgate/fluxgate/verify/internal/rules"
)

// releasedDir holds what release 8fb99d7 read, wrote and printed. Users have such files, so none is ever regenerated.
const releasedDir = "testdata/released"

func TestReleasedFilesStillWork(t *testing.T) {
	pinned, err := os.ReadFile(filepath.Join(releasedDir, "web-1.0.0.tgz"))
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 releasedDir,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			err := serve(t, env)
			server := env.Values["server"].(*pulltest.Server)
			server.AddChart("web", "1.0.0", pinned)
			server.AddChart("web", "1.1.0", pulltest.Archive("web/", map[string]string{"Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.1.0\n"}))
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "replace": replaceInFile, "fields": hasFields},
	})
}

// replaceInFile edits a file, which must hold the text: replace FILE OLD NEW.
func replaceInFile(ts *testscript.TestScript, _ bool, args []string) {
	content := ts.ReadFile(args[0])
	if !strings.Contains(content, args[1]) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(content, args[1], args[2])), 0o600))
}

// hasFields wants each "PATH TYPE" line of a file in the JSON just printed: fields FILE.
func hasFields(ts *testscript.TestScript, _ bool, args []string) {
	var printed any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &printed))
	present := map[string]bool{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, field := range value {
				walk(path+"."+key, field)
			}
		case []any:
			for _, item := range value {
				walk(path+"[]", item)
			}
		default:
			present[fmt.Sprintf("%s %T\n", path, value)] = true
		}
	}
	walk("", printed)
	for field := range strings.Lines(ts.ReadFile(args[0])) {
		if !present[field] {
			ts.Fatalf("the output has lost %s", field)
		}
	}
}

func TestReleasedSurfaceIsStillThere(t *testing.T) {
	present := map[string]bool{}
	add := func(words ...string) { present[strings.Join(words, " ")+"\n"] = true }
	for _, command := range newRootCommand().Commands() {
		add("command", command.Name())
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			add("flag", command.Name(), "--"+flag.Name)
			add("flag", command.Name(), "--"+flag.Name, "-"+flag.Shorthand)
		})
	}
	for id := range rules.Severities() {
		add("rule", id)
	}
	components, err := runCommand(t.Context(), "add", "--list")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(components) {
		words := strings.Fields(line)
		add("component", words[0])
		add("label", words[0], words[1])
	}
	// status prints most of its fields only for a broken cluster, so they are read from the type.
	eachJSONField(reflect.TypeFor[status.Report](), "", func(path string) { add("status", path) })

	promised, err := os.ReadFile(filepath.Join(releasedDir, "surface.list"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(promised)) {
		if !present[line] {
			t.Errorf("gone since the release: %s", line)
		}
	}
}

func eachJSONField(of reflect.Type, path string, visit func(string)) {
	switch of.Kind() {
	case reflect.Pointer, reflect.Slice:
		eachJSONField(of.Elem(), path, visit)
	case reflect.Struct:
		for _, field := range reflect.VisibleFields(of) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
				visit(path + "." + name)
				eachJSONField(field.Type, path+"."+name, visit)
			}
		}
	}
}
