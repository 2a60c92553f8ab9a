package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

const full = `version: 1
variables: &shared {domain: example.com, port: 010, debug: true, empty: }
entries:
  - ./clusters/staging/
  - path: clusters/edge
    name: edge-1
    variables: {<<: *shared, domain: edge.example.com}
sources: {platform: ../platform}
charts: {podinfo: vendor/podinfo}
crds: [crds]
fluxVersion: v2.7.1
kubeVersion: 1.30
baseline: old.json
severities: {some-rule: error}
ignores:
  - {rule: other-rule, object: HelmRelease/*, file: apps/, cluster: edge-*, reason: retired soon}
`

func TestParseReadsEveryFieldHoweverTheFileIsSaved(t *testing.T) {
	want := &Config{
		Version: 1,
		Entries: []Entry{{Path: "clusters/staging"}, {
			Path: "clusters/edge", Name: "edge-1",
			Variables: map[string]string{"domain": "edge.example.com", "port": "010", "debug": "true", "empty": ""},
		}},
		Variables: map[string]string{"domain": "example.com", "port": "010", "debug": "true", "empty": ""},
		Sources:   map[string]string{"platform": "../platform"}, Charts: map[string]string{"podinfo": "vendor/podinfo"},
		CRDs: []string{"crds"}, FluxVersion: "v2.7.1", KubeVersion: "1.30", Baseline: "old.json",
		Severities: map[string]finding.Severity{"some-rule": finding.Error},
		Ignores:    []Ignore{{Rule: "other-rule", Object: "HelmRelease/*", File: "apps", Cluster: "edge-*", Reason: "retired soon", Line: 16}},
	}
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + full)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"plain": full, "CRLF": strings.ReplaceAll(full, "\n", "\r\n"), "BOM": "\uFEFF" + full, "UTF-16": string(wide), "empty document": full + "---\n",
	} {
		got, err := Parse([]byte(text))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got.rules, got.paths = nil, nil; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

// The schema must agree with the parser wherever JSON Schema can express the fault.
func TestFaultsAndSchema(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("../../../../schemas/config.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	valid := func(text string) bool {
		var value any
		return yaml.Unmarshal([]byte(text), &value) == nil && schema.Validate(value) == nil
	}
	if !valid(full) {
		t.Error("the schema refuses a valid file")
	}
	const v = "version: 1\n"
	for _, test := range []struct {
		text, want   string
		beyondSchema bool
	}{
		{text: "entries: []", want: `:1: the version is missing`},
		{text: "future: x\nversion: 2", want: `:2: version 2 is newer`},
		{text: "version: one", want: `:1: version must be the number 1`},
		{text: "- a", want: `:1: the document must be a map`},
		{text: v + "ignore: []", want: `:2: unknown key "ignore" in the document; did you mean "ignores"?`},
		{text: v + "entries:\n- {path: a, colour: b}", want: `:3: unknown key "colour" in an item of entries, which takes name, path, variables`},
		{text: v + "entries: clusters", want: `:2: entries must be a list`},
		{text: v + "entries:\n- name: a", want: `:3: an item of entries lacks the key "path"`},
		{text: v + "entries:\n- a/../..", want: `:3: an entry's path must be inside the repo`, beyondSchema: true},
		{text: v + "entries:\n- a\n- ./a", want: `:4: two entries have the path "a"`, beyondSchema: true},
		{text: v + "variables: {TOKEN=hunter2}", want: `:2: the variable "TOKEN" needs a name`},
		{text: v + "variables:\n  a: [b]", want: `:3: a must be text`},
		{text: v + "kubeVersion: latest", want: `:2: kubeVersion must be a version`},
		{text: v + "severities:\n  a: off", want: `:3: a severity is error, warning or note`},
		{text: v + "ignores:\n- rule: a", want: `:3: the ignore has no reason`},
		{text: v + "ignores:\n- {rule: a, reason: ' '}", want: `:3: reason is empty`},
		{text: v + "ignores:\n- reason: a", want: `:3: the ignore would hide everything`},
		{text: v + "ignores:\n- {object: podinfo, reason: a}", want: `:3: object must be Kind/namespace/name`},
		{text: v + "crds: []\ncrds: []", want: `:3: the key "crds" appears twice`},
		{text: v + "---\n" + v, want: `:3: the file holds more than one`, beyondSchema: true},
		{text: v + "variables:\n\ta: b", want: `:3: invalid YAML: the line is indented with a tab`},
		{text: v + "variables: &a {<<: *a}", want: `:2: invalid YAML: an alias refers to a value that contains it`},
	} {
		if _, err := Parse([]byte(test.text)); err == nil || !strings.HasPrefix(err.Error(), FileName+test.want) {
			t.Errorf("%q: got %v, want %s", test.text, err, test.want)
		}
		if valid(test.text) != test.beyondSchema {
			t.Errorf("%q: the schema's verdict is valid=%v", test.text, !test.beyondSchema)
		}
	}
}

func TestChecksAfterParsingKeepTheLine(t *testing.T) {
	config, err := Parse([]byte(full))
	if err != nil {
		t.Fatal(err)
	}
	if err := config.CheckRules([]string{"some-rule", "other-rule"}); err != nil {
		t.Error(err)
	}
	want := `.fluxgate.yaml:16: there is no rule "other-rule": did you mean "other-rules"?`
	if err := config.CheckRules([]string{"some-rule", "other-rules"}); err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
	if err := config.CheckPaths(t.TempDir()); err == nil || !strings.Contains(err.Error(), `:4: "clusters/staging" does not exist`) {
		t.Errorf("got %v", err)
	}
}

func TestLoad(t *testing.T) {
	root := t.TempDir()
	if config, err := Load(root); err != nil || !reflect.DeepEqual(config, &Config{}) {
		t.Errorf("without a file: %+v, %v", config, err)
	}
	if err := os.WriteFile(filepath.Join(root, ".fluxgate.yml"), []byte(full), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(root); err == nil || !strings.Contains(err.Error(), "rename") {
		t.Errorf("with a misnamed file: %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(full))
	f.Add([]byte(`{"version": 1, "findings": [{"rule": "a", "message": "b", "clusters": []}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if config, err := Parse(data); (config == nil) == (err == nil) {
			t.Errorf("got %v and %v", config, err)
		}
		if baseline, err := parseBaseline(data, "b"); (baseline == nil) == (err == nil) {
			t.Errorf("got %v and %v", baseline, err)
		}
	})
}
