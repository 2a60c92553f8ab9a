package fluxcrds

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

func TestHistoryAgreesWithTheGeneratedCRDs(t *testing.T) {
	if files, _ := generated.ReadDir("crds"); len(files) != len(kinds) {
		t.Errorf("%d CRDs were generated for %d kinds", len(files), len(kinds))
	}
	for _, kind := range kinds {
		schemas := map[string]*apiextensionsv1.JSONSchemaProps{}
		for _, version := range kind.Extend(kind.CRD()).Spec.Versions {
			schemas[version.Name] = version.Schema.OpenAPIV3Schema
		}
		for _, version := range kind.Versions {
			if schemas[version.Name] == nil || len(schemas) != len(kind.Versions) {
				t.Fatalf("%s: the history lists %v, the CRD has %d versions", kind.Kind, kind.Versions, len(schemas))
			}
		}
		for _, change := range slices.Concat(changes[kind.Kind], nextChanges()[kind.Kind]) {
			field := schemas[kind.Versions[0].Name]
			for key := range strings.SplitSeq(change.path, ".") {
				if key == "*" {
					field = field.Items.Schema
				} else if next, found := field.Properties[key]; found {
					field = &next
				} else {
					t.Fatalf("%s has no field %s", kind.Kind, change.path)
				}
			}
			for _, value := range change.values {
				if !slices.ContainsFunc(field.Enum, func(allowed apiextensionsv1.JSON) bool { return string(allowed.Raw) == `"`+value+`"` }) {
					t.Errorf("%s: %s cannot be %s", kind.Kind, change.path, value)
				}
			}
		}
	}
}

func TestCRDsServeOnlyCurrentVersions(t *testing.T) {
	crds := CRDs("HelmRelease")
	if len(crds) != 1 || len(crds[0].Spec.Versions) != 1 || crds[0].Spec.Versions[0].Name != "v2" {
		t.Errorf("got %d CRDs, the first with %d versions", len(crds), len(crds[0].Spec.Versions))
	}
}

func TestGaps(t *testing.T) {
	const helmRelease, kustomization = 0, 1
	for _, test := range []struct {
		kind, minor int
		spec, want  string
	}{
		{helmRelease, 8, "{healthCheckExprs: [{kind: A}], waitStrategy: {name: poller}}", "[]"},
		{helmRelease, 7, "{healthCheckExprs: [{apiVersion: a/v1}]}", "[{[spec healthCheckExprs]  false 8}]"},
		{helmRelease, 8, "{healthCheckExprs: [{kind: A}, {apiVersion: a/v1}]}", "[{[spec healthCheckExprs 1 kind]  true 9}]"},
		{helmRelease, 6, "{dependsOn: [{name: a}, {name: b, readyExpr: x}]}", "[{[spec dependsOn 1 readyExpr]  false 7}]"},
		{helmRelease, 3, "{dependsOn: text, install: 3}", "[]"},
		{helmRelease, 9, "{chart: {kind: OCIRepository, spec: {url: a, ref: {tag: b}}}}", "[{[spec chart kind]  false 10}]"},
		{helmRelease, 9, "{chart: {spec: {chart: a, timeout: 1m}}}", "[{[spec chart spec timeout]  false 10}]"},
		{helmRelease, 10, "{chart: {kind: OCIRepository, spec: {url: a}}}", "[]"},
		{kustomization, 5, "{deletionPolicy: Orphan}", "[]"},
		{kustomization, 5, "{deletionPolicy: WaitForTermination}", "[{[spec deletionPolicy] WaitForTermination false 6}]"},
		{kustomization, 4, "{deletionPolicy: WaitForTermination}", "[{[spec deletionPolicy]  false 5}]"},
	} {
		var object map[string]any
		if err := yaml.Unmarshal([]byte("spec: "+test.spec), &object); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(kinds[test.kind].Gaps(object, test.minor)); got != test.want {
			t.Errorf("%s on 2.%d: got %s, want %s", test.spec, test.minor, got, test.want)
		}
	}
}
