package capture

import (
	"reflect"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/commands/live/livetest"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
)

func record(t *testing.T, entry *catalogue.Entry, objects []*unstructured.Unstructured) *Recorder {
	t.Helper()
	recorder, err := NewRecorder(entry, false)
	if err != nil {
		t.Fatal(err)
	}
	for _, object := range objects {
		recorder.Record(t.Context(), object)
	}
	return recorder
}

// widgets takes each state as its generation and the rest of its fields. All that identifies it holds "acme".
func widgets(t *testing.T, states ...string) []*unstructured.Unstructured {
	var stream strings.Builder
	for _, state := range states {
		generation, rest, _ := strings.Cut(state, " ")
		stream.WriteString("\n---\n{apiVersion: demo.example.com/v1, kind: Widget, metadata: {name: acme-db, namespace: acme, uid: acme, labels: {acme: acme}, generation: " + generation + "}, " + rest + "}")
	}
	return livetest.New(t, stream.String()).Objects
}

// replay writes the recording and checks that playing the file gives the recorded objects and verdicts again.
func replay(t *testing.T, file *File, recorder *Recorder) string {
	t.Helper()
	data, err := file.With(file.FreeName("captured"), recorder)
	if err != nil {
		t.Fatal(err)
	}
	fixtures, err := catalogue.ParseFixtures("fixtures.yaml", data)
	if err == nil {
		contract := *recorder.contract
		contract.Resource = catalogue.Resource{APIVersion: recorder.moments[0].object.GetAPIVersion(), Kind: recorder.moments[0].object.GetKind()}
		err = fixtures.Play("fixtures.yaml", &contract)
	}
	if err != nil {
		t.Fatalf("%v in\n%s", err, data)
	}
	for i, sample := range fixtures.Samples[len(fixtures.Samples)-recorder.Steps():] {
		want := recorder.moments[i]
		if !reflect.DeepEqual(sample.Object.Object["status"], want.object.Object["status"]) || sample.Object.GetGeneration() != want.object.GetGeneration() ||
			recorder.judge(t.Context(), sample.Object) != want.verdict {
			t.Errorf("%s plays as\n%v, and was recorded as %s\n%v", sample.Name, sample.Object, want.verdict, want.object)
		}
	}
	return string(data)
}

func TestOriginAndSettingsAreKept(t *testing.T) {
	entry := *livetest.Catalogue().Entries[0]
	check := *entry.Check
	check.Current, entry.Check = "spec.policy != '' && spec.every != '' && spec.owner != '' && has(status.phase)", &check
	recorder := record(t, &entry, widgets(t, `1 spec: {policy: OnChange, every: 1h0m0s, owner: acme-team, unread: Acme}, status: {phase: Running}`))
	recorder.Origin = catalogue.Recording{Operator: "Widget: v1", StandIns: []string{"the kubelet"}}
	written := replay(t, NewFile(), recorder)
	if !strings.Contains(written, "{every: 1h0m0s, owner: value-1, policy: OnChange}") {
		t.Errorf("the spec is not stripped to its settings:\n%s", written)
	}
	if fixtures, _ := catalogue.ParseFixtures("", []byte(written)); !reflect.DeepEqual(fixtures.Timelines[0].Recorded, &recorder.Origin) {
		t.Errorf("the origin is lost:\n%s", written)
	}
}

func TestTimeline(t *testing.T) {
	const spec = `spec: {leader: acme-db-1, password: acme}, `
	recorder := record(t, livetest.Catalogue().Entries[0], widgets(t,
		`1 `+spec,
		`1 `+spec+`status: {phase: Starting, host: acme.example.com, conditions: [{type: Ready, status: "False", reason: Starting, message: acme, observedGeneration: 1, lastTransitionTime: "2030-01-01T00:00:00Z"}]}`,
		`1 `+spec+`status: {phase: Starting, host: acme.example.org, conditions: [{type: Ready, status: "False", reason: Starting, message: acme again, observedGeneration: 1}]}`,
		`1 `+spec+`status: {phase: Running, leader: acme-db-1, conditions: [{type: Ready, status: "True", observedGeneration: 1}]}`,
		`1 `+spec+`status: {phase: Running, leader: node.acme.internal, conditions: [{type: Ready, status: "True", observedGeneration: 1}]}`,
		`2 spec: {leader: acme-db-2}, status: {phase: Running, leader: node.acme.internal, conditions: [{type: Ready, status: "True", observedGeneration: 1}]}`,
		`4 spec: {leader: acme-db-2}, status: {phase: Moving acme-db, conditions: [{type: Moved, status: "False", observedGeneration: 3}]}`,
		`4 spec: {leader: acme-db-2}, status: {phase: Expired}`,
		`5 spec: {leader: acme-db-2, paused: true}, status: {phase: Starting}`,
	))
	const want = `version: 1
timelines:
  # To confirm: each state is a guess, and each verdict is what the gate says today. Correct those that are wrong.
  # Status fields that neither the contract nor the gate mentions were left out: host.
  - name: captured
    steps:
      - state: no-status
        verdict: Unknown
        spec: {leader: example-1}
      - state: first-status
        verdict: InProgress
        status: {phase: Starting}
        conditions: [Ready=False/Starting]
      - state: healthy
        verdict: Current
        status: {leader: example-1, phase: Running}
        conditions: [Ready=True]
      - state: degraded
        verdict: InProgress
        status: {leader: value-1}
      - state: edit-unseen
        verdict: InProgress
        spec: {leader: example-2}
      - state: rolling
        verdict: InProgress
        metadata: {generation: 4}
        status: {leader: null, phase: Moving example}
        conditions: [-Ready, Moved=False@3]
      - state: failed
        verdict: InProgress
        status: {conditions: null, phase: Expired}
      - state: paused
        verdict: InProgress
        spec: {paused: true}
        status: {phase: Starting}
`
	if got := replay(t, NewFile(), recorder); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestUnknownKindKeepsTheShapeOnly(t *testing.T) {
	got := replay(t, NewFile(), record(t, nil, widgets(t,
		`7 spec: {owner: acme}, status: {phase: Up, ready: 2, url: "https://acme.example.com", message: acme, since: "2030-01-01T00:00:00Z", members: {acme-db-0: {ip: 10.0.0.1}, acme: 1}}`)))
	if strings.Contains(got, "acme") || strings.Contains(got, "10.0") || strings.Contains(got, "2030") || !strings.Contains(got, "phase: Up, ready: 2") {
		t.Errorf("got\n%s", got)
	}
}

func TestTextThatTheGateReadsStays(t *testing.T) {
	entry := livetest.Catalogue().Entries[0]
	entry.Check.Failed = "status.message.contains('refusing')"
	got := replay(t, NewFile(), record(t, entry, widgets(t, `1 status: {message: "acme-db: refusing\npassword=acme1"}`)))
	if strings.Contains(got, "acme") || !strings.Contains(got, "verdict: Failed") || !strings.Contains(got, "own words") {
		t.Errorf("got\n%s", got)
	}
}

func TestAddingKeepsTheRestOfTheFile(t *testing.T) {
	const head = "# why\nversion: 1\nobject:\n  spec: {leader: a, paused: true}\ntimelines:\n- name: captured\n  steps: [{state: no-status, verdict: Unknown}]  # kept\n"
	const tail = "\n# about absent\nabsent: {paused: never}\n"
	for _, newline := range []string{"\n", "\r\n"} {
		for _, tail := range []string{tail, ""} {
			convert := strings.NewReplacer("\n", newline).Replace
			file, err := ParseFile("fixtures.yaml", []byte(convert(head+tail)))
			if err != nil {
				t.Fatal(err)
			}
			got := replay(t, file, record(t, livetest.Catalogue().Entries[0], widgets(t, `1 spec: {leader: b}, status: {phase: Running, leader: b}`)))
			if !strings.HasPrefix(got, convert(head)) || !strings.HasSuffix(got, convert(tail)) || !strings.Contains(got, convert("\n- name: captured-2\n")) || !strings.Contains(got, "paused: null") {
				t.Errorf("got\n%s", got)
			}
		}
	}
	if _, err := ParseFile("f.yaml", []byte("version: 2\n")); err == nil || !strings.Contains(err.Error(), "f.yaml:1: version 2 is newer") {
		t.Errorf("got %v", err)
	}
}

// Every timeline of the catalogue, recorded as if it were live, must keep its verdicts.
func TestRecordsEveryShippedGate(t *testing.T) {
	builtin, err := catalogue.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	steps := 0
	for _, entry := range builtin.Entries {
		fixtures, err := entry.Fixtures()
		if err != nil {
			t.Fatal(err)
		} else if fixtures == nil {
			continue
		}
		t.Run(entry.Dir, func(t *testing.T) {
			var objects []*unstructured.Unstructured
			for _, sample := range fixtures.Samples {
				// A live object never loses its whole status.
				if sample.Object.Object["status"] != nil {
					objects = append(objects, sample.Object)
				}
			}
			if len(objects) == 0 {
				return
			}
			recorder := record(t, entry, objects)
			steps += recorder.Steps()
			if got := replay(t, NewFile(), recorder); strings.Contains(got, "stripping changed") {
				t.Errorf("got\n%s", got)
			}
		})
	}
	if t.Logf("%d steps", steps); steps == 0 {
		t.Error("nothing was recorded")
	}
}
