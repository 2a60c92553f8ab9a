package gate

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/fluxcd/pkg/apis/kustomize"
	fluxcel "github.com/fluxcd/pkg/runtime/cel"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"pgregory.net/rapid"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
)

func widget(t testing.TB, fields string) *unstructured.Unstructured {
	t.Helper()
	objects, err := yamlfile.ReadObjects("widget", []byte("apiVersion: demo.example.com/v1\nkind: Widget\nmetadata: {name: w, generation: 2}\n"+fields))
	if err != nil {
		t.Fatal(err)
	}
	return objects[0]
}

func check(current, failed, inProgress string) kustomize.CustomHealthCheck {
	return kustomize.CustomHealthCheck{APIVersion: "demo.example.com/v1", Kind: "Widget",
		HealthCheckExpressions: kustomize.HealthCheckExpressions{Current: current, Failed: failed, InProgress: inProgress}}
}

func mustSet(t testing.TB, checks ...kustomize.CustomHealthCheck) *Set {
	t.Helper()
	set, err := NewSet(checks)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestJudgeNamesTheClauseThatDecided(t *testing.T) {
	set := mustSet(t, check(
		"status.phase == 'Up' && status.ready >= spec.replicas && status.conditions.exists(c, c.type == 'Ready') && spec.password != ''",
		"status.?phase.orValue('') == 'Lost' || has(status.fatal)", "has(status.busy)"))
	for _, c := range []struct {
		fields           string
		verdict, ungated Verdict
		reason           string
	}{
		{"", Unknown, Current, "the object has no status yet, so Flux keeps polling"},
		{"status: {observedGeneration: 1, fatal: true}", InProgress, InProgress, "status.observedGeneration is 1 and metadata.generation is 2, so no expression runs"},
		{"status: {observedGeneration: '1', fatal: true}", Failed, Unknown, "failed is true: has(status.fatal) (status.fatal is true)"},
		{"status: {busy: 1, fatal: true}", InProgress, Current, "inProgress is true: has(status.busy) (status.busy is 1)"},
		{"status: {phase: \"\\e[2JDown\"}", InProgress, Current, `current is false: status.phase == 'Up' (status.phase is '\x1b[2JDown')`},
		{"spec: {replicas: 3}\nstatus: {phase: Up, ready: 2}", InProgress, Current, "current is false: status.ready >= spec.replicas (status.ready is 2, spec.replicas is 3)"},
		{"spec: {replicas: 1, password: a}\nstatus: {phase: Up, ready: 1}", Unknown, Current,
			"current raises an error (no such key: conditions) in status.conditions.exists(c, c.type == 'Ready')"},
		{"spec: {replicas: 1, password: hunter2}\nstatus: {phase: Up, ready: 1, conditions: [{type: Ready, status: 'False', reason: Slow, observedGeneration: 1}]}", Current, InProgress,
			"current is true: every clause holds (status.phase is 'Up', status.ready is 1, spec.replicas is 1, status.conditions is [Ready=False/Slow@1])"},
	} {
		want := Result{Gate: "Widget.demo.example.com", Verdict: c.verdict, Ungated: c.ungated, Reason: c.reason}
		if got := set.Judge(t.Context(), widget(t, c.fields)); got != want {
			t.Errorf("%s\n got %+v\nwant %+v", c.fields, got, want)
		}
	}
}

func TestJudgeExplainsExemptionsAndPartialObjects(t *testing.T) {
	for current, want := range map[string]string{
		"true":                                "the kind is exempt",
		"status.ready == spec.replicas":       "; the object has no spec",
		"status.ready == metadata.generation": "; the object has no metadata.generation",
	} {
		object := widget(t, "status: {ready: 1}")
		object.SetGeneration(0)
		if got := mustSet(t, check(current, "", "")).Judge(t.Context(), object); !strings.Contains(got.Reason, want) {
			t.Errorf("%s: got %q, want %q in it", current, got.Reason, want)
		}
	}
}

func TestExistsIsNarrowedToTheRequirementThatFails(t *testing.T) {
	set := mustSet(t, check("status.conditions.exists(c, c.type == 'Ready' && c.status == 'True' && c.observedGeneration == metadata.generation)", "", ""))
	for conditions, want := range map[string]string{
		"{type: Other, status: 'True'}":                        "no item has c.type == 'Ready' (",
		"{type: Ready, status: 'False'}":                       "the item with c.type == 'Ready' lacks c.status == 'True' (",
		"{type: Ready, status: 'True', observedGeneration: 1}": "c.status == 'True' lacks c.observedGeneration == metadata.generation (",
	} {
		if got := set.Judge(t.Context(), widget(t, "status: {conditions: ["+conditions+"]}")).Reason; !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOptionalsAreOrderedByTheirValues(t *testing.T) {
	gate, err := Compile(check("status.?ready == optional.of(metadata.generation)", "", ""))
	if err != nil {
		t.Fatal(err)
	}
	mutants := gate.Mutants(noFacts{})
	verdictOf, err := mutants[slices.IndexFunc(mutants, func(m Mutant) bool { return strings.Contains(m.Name, "<=") })].Compile()
	if err != nil {
		t.Fatal(err)
	}
	for status, want := range map[string]Verdict{"{}": InProgress, "{ready: 1}": Current, "{ready: 3}": InProgress} {
		if got := verdictOf(widget(t, "status: "+status)); got != want {
			t.Errorf("%s is %s, want %s", status, got, want)
		}
	}
}

func TestSetMatchesAsFluxDoes(t *testing.T) {
	group, otherVersion := check("false", "", ""), check("true", "", "")
	group.Kind, otherVersion.APIVersion = "", "demo.example.com/v2"
	object := widget(t, "")
	for want, set := range map[string]*Set{"": nil, "*.demo.example.com": mustSet(t, group), "Widget.demo.example.com": mustSet(t, group, otherVersion)} {
		if got := set.Judge(t.Context(), object).Gate; got != want {
			t.Errorf("matched %q, want %q", got, want)
		}
	}
	if _, err := NewSet([]kustomize.CustomHealthCheck{otherVersion, check("true", "", "")}); err == nil {
		t.Error("two versions of one kind were accepted")
	}
}

func TestUngatedSurvivesAMalformedBuiltInKind(t *testing.T) {
	object := widget(t, "spec: {replicas: many}\nstatus: {conditions: 3}")
	object.SetAPIVersion("apps/v1")
	object.SetKind("Deployment")
	if verdict, _ := Ungated(object); verdict != Unknown {
		t.Errorf("got %s", verdict)
	}
}

func TestCompileLocatesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "current is empty",
		"a &&\n  b = c":               "current does not parse at line 2, column 5",
		"has(status)":                 "invalid argument to has() macro",
		"timestamp(status.t) < now()": "calls now(), which Flux's CEL environment lacks",
		strings.Repeat("(", 5000):     "current does not parse",
		strings.Repeat("1+", 9000):    "over the limit",
	} {
		_, err := Compile(check(text, "", ""))
		if _, ok := errors.AsType[*InvalidError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestCostlyExpressionsAreStopped(t *testing.T) {
	digits := "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]"
	for _, text := range []string{
		strings.Repeat(digits+".all(x, ", 12) + "x >= 0" + strings.Repeat(")", 12),
		"[kind]" + strings.Repeat(".map(s, s + s)", 40) + " == []",
		"kind" + strings.Repeat(".replace('', 'aaaaaaaaaa')", 20) + " == ''",
		"[[1]]" + strings.Repeat(".map(l, l + l)", 40) + ".exists(l, 2 in l)",
		"[[1]]" + strings.Repeat(".map(l, [l, l])", 40) + " == [[1]]" + strings.Repeat(".map(l, [l, l])", 40),
		"[[1, 2]]" + strings.Repeat(".map(l, l.map(x, l))", 40) + ".all(l, l == l)",
	} {
		gate, err := Compile(check(text, "", ""))
		if invalid, ok := errors.AsType[*InvalidError](err); ok && invalid.TooLong {
			continue
		} else if err != nil {
			t.Fatal(err)
		}
		if outcome := gate.Evaluate(t.Context(), widget(t, "")); outcome.Verdict != Unknown || !errors.Is(outcome.Err, ErrTooCostly) {
			t.Errorf("%.60s: %+v", text, outcome)
		}
	}
}

func TestEnvironmentIsFluxs(t *testing.T) {
	for _, text := range []string{
		"'a'.upperAscii() == 'A'", "sets.contains([1], [1])", "base64.encode(b'a') == 'YQ=='", "1 < 1.5", "{'a': 1}.?b.orValue(2) == 2",
		"timestamp('2020-01-01T23:00:00Z').getHours() == 23", "[2, 1].sort() == [1, 2]", "math.greatest(1, 2) == 2", "cel.bind(x, 1, x == 1)",
		"[1].all(i, v, v == 1)", "isSemver('1.0.0')", "[[1]].flatten() == [1]", "regex.replace('a', 'a', 'b') == 'b'", "'x'", "json.encode(1) == '1'",
	} {
		var want, got bool
		theirs, wantErr := fluxcel.NewExpression(text)
		if wantErr == nil {
			want, wantErr = theirs.EvaluateBoolean(t.Context(), map[string]any{})
		}
		ours, gotErr := parse(KeyCurrent, text)
		if gotErr == nil {
			got, gotErr = ours.Holds(map[string]any{})
		}
		if got != want || (gotErr == nil) != (wantErr == nil) {
			t.Errorf("%s: %t, %v; Flux has %t, %v", text, got, gotErr, want, wantErr)
		}
		if gotErr == nil && ours.TypeCheck() != nil {
			t.Errorf("%s works, and is flagged: %+v", text, ours.TypeCheck())
		}
	}
}

type noFacts struct{}

func (noFacts) IsNumber(path Path) bool                { return path.String() == "status.ready" }
func (noFacts) Conditions(Path, int64, []string) []any { return nil }

// Mutants are judged by the rehearsal alone, so it has to agree with Flux.
func TestMutantsOfTheCatalogueGetFluxsVerdicts(t *testing.T) {
	builtin, err := catalogue.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	compared := 0
	for _, entry := range builtin.Entries {
		fixtures, _ := entry.Fixtures()
		if entry.Check == nil || fixtures == nil {
			continue
		}
		original, err := Compile(*entry.Check)
		if err != nil {
			t.Fatal(err)
		}
		for i, mutant := range original.Mutants(noFacts{}) {
			if i%5 != 0 {
				continue
			}
			changed := entry.Check.HealthCheckExpressions
			*map[string]*string{KeyCurrent: &changed.Current, KeyFailed: &changed.Failed}[mutant.Key] = mutant.Text()
			flux, fluxErr := fluxcel.NewStatusEvaluator(&changed)
			verdictOf, err := mutant.Compile()
			if err != nil || fluxErr != nil {
				t.Fatal(mutant.Name, err, fluxErr)
			}
			for _, sample := range fixtures.Samples {
				want := Unknown
				if result, err := flux.Evaluate(t.Context(), sample.Object); err == nil {
					want = Verdict(result.Status)
				}
				if compared++; verdictOf(sample.Object) != want {
					t.Errorf("%s, %s, %s: Flux says %s", entry.Dir, mutant.Name, sample.Name, want)
				}
			}
		}
	}
	if compared == 0 {
		t.Error("nothing was compared")
	}
}

func TestMutants(t *testing.T) {
	gate, err := Compile(check(
		"status.ready == 2 && status.cs.exists(c, c.observedGeneration == metadata.generation)", "!(status.?phase.orValue('') in ['A', 'B'])", ""))
	if err != nil {
		t.Fatal(err)
	}
	const pinned = "status.cs.exists(c, c.observedGeneration == metadata.generation)"
	want := []string{
		"failed: !(status.?phase.orValue('') in ['A', 'B']) => status.?phase.orValue('') in ['A', 'B']",
		"failed: negate status.?phase.orValue('') in ['A', 'B']",
		"(equivalent) failed: status.?phase.orValue('') in ['A', 'B'] => status.?phase.orValue('X') in ['A', 'B']",
		"failed: drop 'A' from the list", "failed: drop 'B' from the list", "failed: 'A' => 'AX'", "failed: 'B' => 'BX'",
		"current: drop status.ready == 2", "current: drop " + pinned,
		"current: status.ready == 2 && " + pinned + " => status.ready == 2 || " + pinned,
		"current: status.ready == 2 => status.ready != 2", "current: status.ready == 2 => status.ready <= 2",
		"current: status.ready == 2 => status.ready >= 2", "current: status.ready == 2 => status.ready == 3",
		"current: use all in " + pinned,
		"current: c.observedGeneration == metadata.generation => c.observedGeneration != metadata.generation",
		"current: c.observedGeneration == metadata.generation => c.observedGeneration <= metadata.generation",
		"(equivalent) current: c.observedGeneration == metadata.generation => c.observedGeneration >= metadata.generation",
	}
	var got []string
	for _, mutant := range gate.Mutants(noFacts{}) {
		if mutant.Equivalent() != "" {
			mutant.Name = "(equivalent) " + mutant.Name
		}
		got = append(got, mutant.Name)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func anyExpression(depth int) *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		forms := []string{"a", "b", "n > 1", "l.exists(x, x == n)", `s == "it's"`, "m.?k.orValue(false)", "-n < -1.0", "m[?'k'].hasValue()", "{'k': a}.k"}
		if depth > 0 {
			forms = []string{"@ && @", "@ || @", "(@) && (@)", "(@) || @", "!(@)", "(@) == (@)", "((@) ? (@) : (@))", "(@) in [@, true]", "n - (n - ((@) ? 1 : 2)) == 1", "a"}
		}
		text := rapid.SampledFrom(forms).Draw(t, "form")
		for range strings.Count(text, "@") {
			text = strings.Replace(text, "@", anyExpression(depth-1).Draw(t, "operand"), 1)
		}
		return text
	})
}

func TestPrintingKeepsTheMeaning(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := anyExpression(3).Draw(t, "expression")
		written, err := parse(KeyCurrent, text)
		if err != nil {
			t.Fatal(err)
		}
		printed, err := parse(KeyCurrent, written.tree().String())
		if err != nil {
			t.Fatal(written.tree(), err)
		}
		for bits := range 8 {
			variables := map[string]any{"a": bits&1 != 0, "b": bits&2 != 0, "n": int64(bits / 4 * 2), "l": []any{int64(2)}, "s": "it's", "m": map[string]any{}}
			want, wantErr := written.Holds(variables)
			if got, err := printed.Holds(variables); got != want || err != nil || wantErr != nil {
				t.Fatalf("%s is %t (%v), and %s is %t (%v)", text, want, wantErr, printed.Text, got, err)
			}
		}
	})
}

func FuzzExpression(f *testing.F) {
	for _, seed := range []string{"status.conditions.filter(c, c.type == 'Ready').all(c, c.status == 'True')", "status.?a[?0].optMap(x, x).orValue(1) in [1, ?b]", "a.`b-c` ? T{f: 1} : 2u"} {
		f.Add(seed)
	}
	object := widget(f, "status: {conditions: [{type: Ready, status: 'True'}]}")
	f.Fuzz(func(t *testing.T, text string) {
		gate, err := Compile(check(text, "", ""))
		if err != nil {
			return
		}
		gate.Expressions[0].TypeCheck()
		if gate.Evaluate(t.Context(), object).Explain(object) == "" {
			t.Error("no explanation")
		}
		for _, mutant := range gate.Mutants(noFacts{}) {
			mutant.Equivalent()
		}
	})
}
