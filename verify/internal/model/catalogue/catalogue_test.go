package catalogue

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

const widgetContract = `version: 1
resource: {apiVersion: demo.example.com/v1, kind: Widget}
role: workload
summary: Waits.
operator: {name: Widgets, versions: [v1]}
failWebhook: false
deletionLosesData: false
status:
  phase: {values: {ambiguous: ["*", "Err*"], terminal: [ErrFatal]}}
  conditions: {type: conditions, observedGeneration: true}
  parents[].conditions: conditions
`

func TestPlay(t *testing.T) {
	contract, err := ParseContract("c", []byte(widgetContract))
	if err != nil {
		t.Fatal(err)
	}
	fixtures, err := ParseFixtures("f", []byte(`version: 1
object: {spec: {a: 1}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown, spec: {b: 1}}
      - {state: starting, verdict: InProgress, status: {phase: Up}, conditions: [A=True/R, x.io/B=False@none]}
  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {a: null}, conditions: [x.io/B=True]}
      - {state: rolling, verdict: InProgress, conditions: [-A, -x.io/B, -C], status: {parents: [{conditions: [P=True, Q=True@1]}]}}
`))
	if err == nil {
		err = fixtures.Play("f", &contract)
	}
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{
		`[1,{a:1,b:1},null]`,
		`[1,{a:1,b:1},{conditions:[{observedGeneration:1,reason:R,status:True,type:A},{status:False,type:x.io/B}],phase:Up}]`,
		`[2,{b:1},{conditions:[{observedGeneration:1,reason:R,status:True,type:A},{observedGeneration:2,status:True,type:x.io/B}],phase:Up}]`,
		`[2,{b:1},{parents:[{conditions:[{status:True,type:P},{observedGeneration:1,status:True,type:Q}]}],phase:Up}]`,
	} {
		object := fixtures.Samples[i].Object
		encoded, _ := json.Marshal([]any{object.GetGeneration(), object.Object["spec"], object.Object["status"]})
		if got := strings.ReplaceAll(string(encoded), `"`, ""); got != want {
			t.Errorf("%s:\n got %s\nwant %s", fixtures.Samples[i].Name, got, want)
		}
	}
	for value, want := range map[string]Class{"ErrFatal": Terminal, "ErrOther": Ambiguous, "": Ambiguous} {
		if _, got, _ := contract.Status["phase"].Classify(value); got != want {
			t.Errorf("%q is %q, want %s", value, got, want)
		}
	}
}

func TestFaultsNameTheLine(t *testing.T) {
	for _, c := range [][3]string{
		{"version: 1", "version: 2\nnewKey: 1", "c:1: version 2 is newer than this fluxgate"},
		{"version: 1", "version: '1'", "c:1: version must be the number 1"},
		{"role:", "rol:", `c:3: unknown key "rol" in the document; did you mean "role"?`},
		{"workload", "job", `c:3: unknown role "job"`},
		{"failWebhook: false\n", "", `c:1: the document lacks the key "failWebhook"`},
		{"failWebhook: false", "failWebhook: no", "c:6: failWebhook must be true or false"},
		{"failWebhook: false\n", "failWebhook: false\nwaitsFor: [{what: a, timeline: b, dependant: {kubeConfig: {suffix: -c}}}]\n", "c:7: kubeConfig names nothing"},
		{"[v1]", "v1", "c:5: versions must be a list"},
		{"terminal:", "fatal:", `c:9: unknown class "fatal"`},
		{"[ErrFatal]", `["*"]`, `c:9: "*" is listed twice`},
		{"].conditions: conditions", "].conditions: int", `c:11: unknown type "int"`},
		{"observedGeneration: true", "values: {healthy: [Ready]}", `c:10: "Ready" is not of the form Type=Status/Reason`},
	} {
		if _, err := ParseContract("c", []byte(strings.Replace(widgetContract, c[0], c[1], 1))); err == nil || !strings.HasPrefix(err.Error(), c[2]) {
			t.Errorf("got %v, want %s", err, c[2])
		}
	}
	const start = "version: 1\ntimelines:\n"
	for text, want := range map[string]string{
		"": "f:1: the file is empty",
		start + "- {name: a, from: a, steps: [{state: healthy, verdict: Current}]}": `f:3: from names "a"`,
		start + "- name: a\n  steps: [{state: well, verdict: Current}]":             `f:4: unknown state "well"`,
		start + "- name: a\n  steps: [{state: healthy, verdict: Ready}]":            `f:4: unknown verdict "Ready"`,
		start + "- name: a\n  steps: [{state: healthy}]":                            `f:4: an item of steps lacks the key "verdict"`,
		start + "  []\nabsent: {paused: ''}":                                        "f:4: say why",
	} {
		if _, err := ParseFixtures("f", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestLoadPrefersTheReposOwn(t *testing.T) {
	root := t.TempDir()
	database := strings.NewReplacer("demo.example.com", "postgresql.cnpg.io", "Widget}", "Cluster}").Replace(widgetContract)
	for file, content := range map[string]string{
		"a/db/contract.yaml":       database,
		"a/db/gate.yaml":           "# mine\napiVersion: postgresql.cnpg.io/v1\nkind: Cluster\ncurrent: >-\n  one &&\n\n  two\n",
		"b/db/contract.yaml":       database,
		"broken/contract.yaml":     widgetContract + "surprise: 1\n",
		"orphan/gate.yaml":         "current: a",
		"orphan/fixtures.yaml":     "timelines: []",
		"other-tool/contract.yaml": "openapi: 3.0.0\nresource: orders\n",
	} {
		_ = os.MkdirAll(filepath.Join(root, filepath.Dir(file)), 0o755)
		if err := os.WriteFile(filepath.Join(root, file), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	loaded, problems, err := Load(root)
	if err != nil {
		t.Fatal(err)
	}
	if len(problems) != 2 || problems[0].Position.String() != "broken/contract.yaml:12" || problems[1].File != "orphan/fixtures.yaml" {
		t.Errorf("problems: %+v", problems)
	}
	builtin, _ := Builtin()
	entry := loaded.ForKind(schema.GroupKind{Group: "postgresql.cnpg.io", Kind: "Cluster"})
	if entry.Dir != "a/db" || len(loaded.Local()) != 2 || len(loaded.Entries) != len(builtin.Entries) {
		t.Errorf("got %s, %d local, %d in all", entry.Dir, len(loaded.Local()), len(loaded.Entries))
	}
	for before, want := range map[string]string{"": "a/db/gate.yaml:5", "one ": "a/db/gate.yaml:5", "one &&\n": "a/db/gate.yaml:7"} {
		if got := entry.Locate("current", before).String(); got != want {
			t.Errorf("after %q: %s, want %s", before, got, want)
		}
	}
}

func TestBuiltinHasOneEntryAKindAndALabel(t *testing.T) {
	builtin, err := Builtin()
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range builtin.Entries {
		if builtin.ForKind(entry.Contract.Resource.GroupKind()).Dir != entry.Dir || entry.Check != nil && builtin.ForLabel(entry.Label) != entry {
			t.Errorf("%s repeats a kind or a label", entry.Dir)
		}
		if few, err := BuiltinFor([]string{entry.Contract.Resource.Kind}); err != nil || few.ForKind(entry.Contract.Resource.GroupKind()) == nil {
			t.Errorf("BuiltinFor misses %s: %v", entry.Dir, err)
		}
	}
}

func FuzzFiles(f *testing.F) {
	f.Add(widgetContract, "version: 1\ntimelines: [{name: a, steps: [{state: healthy, verdict: Current, status: {a: &x [1]}, conditions: [A=B/C@1, *x]}]}]")
	f.Fuzz(func(_ *testing.T, contractText, fixturesText string) {
		contract, _ := ParseContract("c", []byte(contractText))
		_, _ = FindChecks("g", []byte(contractText))
		if fixtures, err := ParseFixtures("f", []byte(fixturesText)); err == nil {
			_ = fixtures.Play("f", &contract)
		}
	})
}

func BenchmarkBuiltin(b *testing.B) {
	for b.Loop() {
		if _, err := Builtin(); err != nil {
			b.Fatal(err)
		}
	}
}
