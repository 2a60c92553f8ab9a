package fluxcrds

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

func schemaLeaves(schema apiextensionsv1.JSONSchemaProps, path string, leaves map[string]bool) {
	if schema.Items != nil {
		schema = *schema.Items.Schema
	}
	if len(schema.Properties) == 0 {
		leaves[path] = true
	}
	for name, property := range schema.Properties {
		schemaLeaves(property, path+"."+name, leaves)
	}
}

func (f *field) leaves(path string, leaves map[string]bool) {
	if f.below == nil {
		leaves[path] = true
	}
	for name, below := range f.below {
		below.leaves(path+"."+name, leaves)
	}
}

// undecided returns the fields of a CRD, in any version, that fields.yaml lacks, and those that it has in vain.
func undecided(crd *apiextensionsv1.CustomResourceDefinition) (missing, stale []string) {
	real, decided := map[string]bool{}, map[string]bool{}
	for _, version := range crd.Spec.Versions {
		schemaLeaves(version.Schema.OpenAPIV3Schema.Properties["spec"], "spec", real)
	}
	if spec := decisions()[crd.Spec.Names.Kind]; spec != nil {
		spec.leaves("spec", decided)
	}
	if decided["spec"] {
		return nil, nil
	}
	for path := range real {
		if !decided[path] {
			missing = append(missing, path)
		}
	}
	for path := range decided {
		if !real[path] {
			stale = append(stale, path)
		}
	}
	return missing, stale
}

func checkDecided(t *testing.T, crd *apiextensionsv1.CustomResourceDefinition) {
	t.Helper()
	if missing, stale := undecided(crd); len(missing)+len(stale) > 0 {
		t.Errorf("%s: fields.yaml must decide %q, and drop %q", crd.Spec.Names.Kind, missing, stale)
	}
}

func TestEveryFieldHasADecision(t *testing.T) {
	for _, kind := range kinds {
		checkDecided(t, kind.Extend(kind.CRD()))
	}
}

// Flux Operator's CRDs are not part of this project. Give the directory config/crd/bases of a checkout.
func TestEveryFieldOfFluxOperatorHasADecision(t *testing.T) {
	dir := os.Getenv("FLUX_OPERATOR_CRDS")
	if dir == "" {
		t.Skip("FLUX_OPERATOR_CRDS is not set")
	}
	for _, plural := range []string{"fluxinstances", "resourcesets", "resourcesetinputproviders"} {
		var crd apiextensionsv1.CustomResourceDefinition
		content, err := os.ReadFile(filepath.Join(dir, "fluxcd.controlplane.io_"+plural+".yaml"))
		if err == nil {
			err = yaml.Unmarshal(content, &crd)
		}
		if err != nil {
			t.Fatal(err)
		}
		checkDecided(t, &crd)
	}
}

func TestANewFieldIsNoticedAtAnyDepth(t *testing.T) {
	crd := kinds[0].Extend(kinds[0].CRD())
	edit(versionOf(crd, "").Schema.OpenAPIV3Schema, "spec.valuesFrom.*.decode", func(*apiextensionsv1.JSONSchemaProps) {})
	if missing, _ := undecided(crd); !slices.Equal(missing, []string{"spec.valuesFrom.decode"}) {
		t.Errorf("got %q", missing)
	}
}

func TestEachDecisionGivesItsReason(t *testing.T) {
	var check func(f *field, path string)
	check = func(f *field, path string) {
		if f.below == nil && ((f.Inert != nil) != (f.Because != "") || (f.Unchecked != nil) != (f.Effect != "")) {
			t.Errorf("%s: inert needs because, and unchecked needs effect", path)
		}
		for name, below := range f.below {
			check(below, path+"."+name)
		}
	}
	for kind, spec := range decisions() {
		check(spec, kind)
	}
}

func TestListUnfollowed(t *testing.T) {
	const release, set = "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nspec: ", "apiVersion: fluxcd.controlplane.io/v1\nkind: ResourceSet\nspec: "
	for manifest, want := range map[string]string{
		release + "{values: {any: thing}, rollback: {force: false}, uninstall: {deletionPropagation: foreground}}": "",
		release + "{uninstall: {deletionPropagation: orphan}}":                                                     "spec.uninstall.deletionPropagation is not followed",
		release + "{chart: {spec: {verify: {provider: cosign, secretRef: {name: keys}}}}}":                         "its signature is not verified",
		release + "{valuesFrom: [{name: a, decode: true}, {name: b, decode: true}]}":                               "spec.valuesFrom.decode is not a field",
		set + "{steps: [{name: a, timeout: 1m}], inputs: [{any: thing}]}":                                          "spec.steps.timeout is not followed",
		"apiVersion: example.com/v1\nkind: Bucket\nspec: {size: 1}":                                                "",
	} {
		cluster, object := &fleet.Cluster{}, &fleet.Object{Unstructured: &unstructured.Unstructured{}}
		if err := yaml.Unmarshal([]byte(manifest), &object.Object); err != nil {
			t.Fatal(err)
		}
		cluster.Add(&fleet.Applier{}, object)
		ListUnfollowed(cluster)
		if got := cluster.Unchecked; len(got) != min(1, len(want)) || want != "" && !strings.HasPrefix(got[0].Reason, want) {
			t.Errorf("%s\ngives %+v, want %q", manifest, got, want)
		}
	}
}

func TestAMisspeltFieldOfFluxOperatorIsAnError(t *testing.T) {
	cluster, object := &fleet.Cluster{}, &fleet.Object{Source: fleet.At{}, Unstructured: &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "fluxcd.controlplane.io/v1", "kind": "ResourceSet", "spec": map[string]any{"resourceTemplate": "a"},
	}}}
	cluster.Add(&fleet.Applier{}, object)
	ListUnfollowed(cluster)
	if got := cluster.Problems; len(got) != 1 || got[0].Fix != "Rename it to resourcesTemplate." || len(cluster.Unchecked) > 0 {
		t.Errorf("got %+v, and unchecked %+v", got, cluster.Unchecked)
	}
}
