package proof

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/crdfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding/findingtest"
)

func proveAll(t testing.TB, entries []*catalogue.Entry, options Options) Result {
	t.Helper()
	results, err := Run(t.Context(), entries, options)
	if err != nil {
		t.Fatal(err)
	}
	return Sum(results)
}

func proveBuiltin(t testing.TB, options Options) Result {
	t.Helper()
	builtin, err := catalogue.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	sum := proveAll(t, builtin.Entries, options)
	for _, found := range sum.Findings {
		t.Errorf("%s: %s: %s", found.Position, found.Rule, found.Message)
	}
	return sum
}

func TestCatalogueIsProved(t *testing.T) {
	if sum := proveBuiltin(t, Options{Mutate: true}); sum.Gates < 40 || sum.Killed < sum.Gates || sum.Killed+sum.Equivalent != sum.Mutants {
		t.Errorf("%+v", sum.Counts)
	}
}

func TestSharedCRDsAgreeWithTheCatalogue(t *testing.T) {
	shared := os.Getenv("FLUXGATE_SHARED")
	if shared == "" {
		t.Skip("FLUXGATE_SHARED is not set")
	}
	crds, err := crdfile.ReadDir(filepath.Join(shared, "crds"))
	if err != nil {
		t.Fatal(err)
	}
	if sum := proveBuiltin(t, Options{CRDs: crds}); sum.WithCRD != len(crds) {
		t.Errorf("%d of the %d CRDs have a contract", sum.WithCRD, len(crds))
	}
}

func BenchmarkCatalogueWithMutants(b *testing.B) {
	for b.Loop() {
		proveBuiltin(b, Options{Mutate: true})
	}
}

// example returns the Widget gate of docs/writing-a-gate.md, whose contract and fixtures are read from the page.
func example(t *testing.T) map[string]string {
	t.Helper()
	read := func(path string) string {
		data, err := os.ReadFile("../../../../" + path)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	block := func(heading string) string {
		_, rest, _ := strings.Cut(read("docs/writing-a-gate.md"), "## "+heading+"\n\n```yaml\n")
		text, _, _ := strings.Cut(rest, "```")
		return text
	}
	files := map[string]string{catalogue.ContractFile: block(catalogue.ContractFile), catalogue.FixturesFile: block(catalogue.FixturesFile)}
	for name, content := range catalogue.Wire("gate.fluxgate/widget", block("The expressions")) {
		files[name] = string(content)
	}
	return files
}

const widgetCRD = `
spec:
  group: demo.example.com
  names: {kind: Widget}
  versions:
    - name: v1
      served: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: object, properties: {replicas: {type: integer}}}
            status:
              type: object
              properties:
                readyReplicas: {type: integer}
                phase: {type: string, enum: [Pending, Running, Failed]}
                conditions: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
`

func TestEachFaultIsFound(t *testing.T) {
	const gate, contract, fixtures, crd = catalogue.GateFile, catalogue.ContractFile, catalogue.FixturesFile, "crd"
	for _, c := range []struct {
		name, file, old, replacement string
		// want is "rule file" of every finding, without repeats. Says is in the first.
		want, says string
	}{
		{"none", gate, "", "", "", ""},
		{"a loosened pin", gate, "'True' &&\n        c.observedGeneration ==", "'True' &&\n        c.observedGeneration <=", "gate-fails-fixture gate.yaml", "edit-unseen"},
		{"a literal in the wrong case", gate, "'InvalidSpec'", "'invalidSpec'", "gate-unknown-value gate.yaml", "only in case"},
		{"a failed that cannot fire", gate, "'InvalidSpec'", "'Broken'", "gate-unknown-value gate.yaml", "never writes"},
		{"bad syntax", gate, "'True' &&", "'True' &", "gate-invalid gate.yaml", "does not parse"},
		{"an unguarded list", gate, "status.?conditions.orValue([])", "status.conditions", "gate-fails-fixture gate.yaml", "first-status"},
		{"a clause that nothing pins", gate, "current: >-\n", "current: >-\n        spec.replicas < 9 &&\n", "mutant-survived gate.yaml", "spec.replicas < 9"},
		{"another kind than the contract's", gate, "demo.example.com/v1", "demo.example.com", "gate-component-broken gate.yaml", "its contract"},
		{"a component that does not build", "kustomization.yaml", "gate.yaml", "gait.yaml", "gate-component-broken gate.yaml", "does not build"},
		{"a component that overwrites", gate, "healthCheckExprs/-", "healthCheckExprs/0", "gate-component-broken gate.yaml", "does not append"},
		{"a component without the strategy", catalogue.WiringFile, "    upgrade:\n      strategy: {name: RetryOnFailure, retryInterval: 30s}", "    upgrade:", "gate-component-broken gate.yaml", "both install and upgrade"},
		{"a component that touches everything", catalogue.WiringFile, "{group: helm.toolkit.fluxcd.io, labelSelector: gate.fluxgate/widget=enabled}\npatch", "{group: helm.toolkit.fluxcd.io}\npatch", "gate-component-broken gate.yaml", "does not ask"},
		{"a value that is never written", fixtures, "phase: Pending", "phase: Failed", "fixture-breaks-contract fixtures.yaml", "never written"},
		{"a field that the contract lacks", fixtures, "phase: Pending", "phaze: Pending", "fixture-breaks-contract fixtures.yaml", "status.phaze"},
		{"a generation from the future", fixtures, "Ready=False/Starting]", "Ready=False/Starting@7]", "fixture-breaks-contract fixtures.yaml", "ahead of the generation"},
		{"a state that expects the wrong thing", fixtures, "state: failed", "state: retrying", "fixtures-incomplete contract.yaml, fixture-breaks-contract fixtures.yaml", "terminal value"},
		{"a guess that is left", contract, "role: workload", "role: workload # FILL IN", "fixtures-incomplete contract.yaml", "1 place marked"},
		{"a wait with no timeline", contract, "status:", "waitsFor: [{what: a person, timeline: held}]\nstatus:", "fixtures-incomplete contract.yaml", `"held"`},
		{"a constant that varies", contract, "  phase:\n", "  phase:\n    constant: Running\n", "fixture-breaks-contract fixtures.yaml", "always Running"},
		{"a missing state", fixtures, "  paused: a Widget cannot be paused\n", "", "fixtures-incomplete fixtures.yaml", "paused"},
		{"a terminal value with no step", contract, "[Ready=False/InvalidSpec]", "[Ready=False/InvalidSpec, Ready=False/Lost]", "fixtures-incomplete contract.yaml", "Ready=False/Lost"},
		{"an equivalent that is not", fixtures, "absent:", "equivalent: [{mutant: \"current: drop c.status == 'True'\", reason: none}]\nabsent:", "fixtures-incomplete fixtures.yaml", "kills it"},
		{"an equivalent that is gone", fixtures, "absent:", "equivalent: [{mutant: old, reason: none}]\nabsent:", "fixtures-incomplete fixtures.yaml", "no mutant named"},
		{"unreadable fixtures", fixtures, "timelines:", "timeline:", "gate-file-invalid fixtures.yaml", "did you mean"},
		{"a field that the CRD lacks", crd, "readyReplicas", "readyReplica", "contract-breaks-crd contract.yaml", "the nearest is status.readyReplica"},
		{"a type that the CRD contradicts", crd, "readyReplicas: {type: integer", "readyReplicas: {type: string", "contract-breaks-crd contract.yaml", "type string"},
		{"a value outside the enum", crd, "Pending, ", "", "contract-breaks-crd contract.yaml", "enum"},
		{"a spec that the CRD lacks", crd, "{replicas:", "{size:", "contract-breaks-crd fixtures.yaml", "spec.replicas"},
		{"a version that is not served", crd, "name: v1", "name: v2", "contract-breaks-crd contract.yaml", "serves v2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			files, dir := example(t), t.TempDir()
			if files[crd] = widgetCRD; !strings.Contains(files[c.file], c.old) {
				t.Fatalf("%s lacks %q", c.file, c.old)
			}
			files[c.file] = strings.Replace(files[c.file], c.old, c.replacement, 1)
			for name, content := range files {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			definition := new(apiextensionsv1.CustomResourceDefinition)
			entries, problems, err := catalogue.ReadDir(dir)
			if err != nil || len(problems) > 0 || yaml.Unmarshal([]byte(files[crd]), definition) != nil {
				t.Fatal(err, problems)
			}
			sum := proveAll(t, entries, Options{Mutate: true, CRDs: []*apiextensionsv1.CustomResourceDefinition{definition}})
			var got []string
			findingtest.CheckStyle(t, sum.Findings, nil)
			for _, found := range sum.Findings {
				got = append(got, fmt.Sprint(found.Rule, " ", found.File))
			}
			if strings.Join(slices.Compact(got), ", ") != c.want || len(got) > 0 && !strings.Contains(sum.Findings[0].Message, c.says) {
				t.Errorf("want %q saying %q, got %+v", c.want, c.says, sum.Findings)
			}
		})
	}
}
