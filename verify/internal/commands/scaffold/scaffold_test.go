package scaffold

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/gates/proof"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/crdfile"
)

func crdWith(t *testing.T, kind, version, status string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "crd.yaml")
	if err := os.WriteFile(file, fmt.Appendf(nil, `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: things.parts.acme.io}
spec:
  group: parts.acme.io
  names: {kind: %s}
  versions:
    - {name: v0, served: false}
    - {name: v1, served: true, storage: true, %s schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}, %s}}}}
`, kind, version, status), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

// wantOnlyMarks proves what was written. The guesses must agree with each other and with the CRD, and must not pass.
func wantOnlyMarks(t *testing.T, opts Options) *catalogue.Entry {
	t.Helper()
	opts.Dir = t.TempDir()
	if _, err := Write(opts, &catalogue.Catalogue{}); err != nil {
		t.Fatal(err)
	}
	entries, problems, err := catalogue.ReadDir(opts.Dir)
	if err != nil || len(entries) != 1 {
		t.Fatal(err, problems)
	}
	crds, _ := crdfile.ReadDir(opts.CRD)
	results, err := proof.Run(t.Context(), entries, proof.Options{CRDs: crds})
	if err != nil || len(results[0].Findings) == 0 {
		t.Fatalf("unfinished, it passes (%v)", err)
	}
	for _, found := range results[0].Findings {
		if !strings.Contains(found.Message, "marked "+catalogue.FillIn) {
			t.Errorf("%s: %s", found.Position, found.Message)
		}
	}
	return entries[0]
}

func TestTheGuessFollowsTheCRD(t *testing.T) {
	const conditions = "conditions: {type: array, items: {type: object, properties: {type: {type: string}, status: {type: string}%s}}}"
	const printed = `additionalPrinterColumns: [{name: A, type: string, jsonPath: '.status.conditions[?(@.type=="Synced")].status'}],`
	fields := func(text string) string { return "status: {type: object, properties: {" + text + "}}" }
	for name, c := range map[string]struct{ version, status, want string }{
		"conditions":          {"", fields(fmt.Sprintf(conditions, "")), "c.type == 'Ready' && c.status == 'True')"},
		"with a generation":   {"", fields(fmt.Sprintf(conditions, ", observedGeneration: {type: integer}")), "== metadata.generation"},
		"a printed condition": {printed, fields(fmt.Sprintf(conditions, "")), "'Synced'"},
		"no schema":           {"", "status: {type: object, x-kubernetes-preserve-unknown-fields: true}", "'Ready'"},
		"a phase":             {"", fields(`a: {type: string}, phase: {type: string, enum: ["no", "a: b", Bound, "it's"]}`), "phase.orValue('') == 'Bound'"},
		"a flag":              {"", fields("observedGeneration: {type: integer}, ready: {type: boolean}, 'odd: key': {type: string}"), "ready.orValue(false)"},
		"a count":             {"", fields("readyReplicas: {type: integer}, replicas: {type: integer}"), "readyReplicas.orValue(0) > 0"},
		"a list":              {"", fields("ancestors: {type: array, items: {type: object}}"), "size(status.?ancestors"},
		"a map":               {"", fields("scale: {type: object}"), "has(status.scale)"},
	} {
		t.Run(name, func(t *testing.T) {
			entry := wantOnlyMarks(t, Options{CRD: crdWith(t, "Thing", c.version, c.status)})
			if entry.Label != "gate.fluxgate/acme-thing" || entry.Check.APIVersion != "parts.acme.io/v1" || !strings.Contains(entry.Check.Current, c.want) {
				t.Errorf("%s: %+v", entry.Label, entry.Check)
			}
		})
	}
}

func TestAKindWithoutStatusGetsOnlyAContract(t *testing.T) {
	if entry := wantOnlyMarks(t, Options{CRD: crdWith(t, "Thing", "", "")}); entry.Dir != "contracts/acme/thing" || entry.Contract.Role != catalogue.Configuration {
		t.Errorf("%s has the role %s", entry.Dir, entry.Contract.Role)
	}
}

func TestSharedCRDsEachGiveAStart(t *testing.T) {
	shared := os.Getenv("FLUXGATE_SHARED")
	if shared == "" {
		t.Skip("FLUXGATE_SHARED is not set")
	}
	files, _ := filepath.Glob(filepath.Join(shared, "crds", "*", "*.yaml"))
	if len(files) == 0 {
		t.Fatal("no CRDs")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) { wantOnlyMarks(t, Options{CRD: file}) })
	}
}

func TestRefusals(t *testing.T) {
	const status = "status: {type: object, properties: {phase: {type: string}}}"
	dir, crd := t.TempDir(), crdWith(t, "Thing", "", status)
	if _, err := Write(Options{CRD: crd, Dir: dir, Bundle: true}, &catalogue.Catalogue{}); err != nil {
		t.Fatal(err)
	}
	if bundle, _ := os.ReadFile(filepath.Join(dir, "gates/acme/kustomization.yaml")); !strings.Contains(string(bundle), "thing/gate.yaml") {
		t.Errorf("the bundle is %s", bundle)
	}
	for want, opts := range map[string]Options{
		"exists already":      {CRD: crd},
		"it has Thing":        {CRD: crd, Kind: "Other"},
		"cannot name a label": {CRD: crd, Operator: "../up"},
		"is not valid":        {CRD: crdWith(t, "../../Thing", "", status)},
	} {
		opts.Dir = dir
		if _, err := Write(opts, &catalogue.Catalogue{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
