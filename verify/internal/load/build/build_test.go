package build_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/fluxcd/pkg/apis/kustomize"
	fluxkustomize "github.com/fluxcd/pkg/kustomize"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/load/build"
	"github.com/fluxgate/fluxgate/verify/internal/load/resolve/resolvetest"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
)

const repo = `
-- scanned/web.yaml --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template:
    spec:
      containers: [{name: web, image: web}, {name: sidecar, image: sidecar}]
-- scanned/.hidden/role.yml --
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: reader}
-- scanned/skipped.json --
{}
-- scanned/nested/kustomization.yaml --
configMapGenerator: [{name: settings, literals: [a=b]}]
-- scanned/nested/unlisted.yaml --
not: a manifest
-- listed/kustomization.yaml --
namespace: original
unknownKey: true
resources: [../scanned/web.yaml, widget.yaml]
patches:
  - patch: '{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {parts: [{name: b}]}}'
-- listed/widget.yaml --
apiVersion: example.com/v1
kind: Widget
metadata: {name: w}
spec: {parts: [{name: a}]}
-- schema/kustomization.yaml --
resources: [../listed/widget.yaml]
openapi: {path: schema.json}
patches:
  - patch: '{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {parts: [{name: b}]}}'
-- schema/schema.json --
{"definitions": {"Widget": {"x-kubernetes-group-version-kind": [{"group": "example.com", "version": "v1", "kind": "Widget"}],
"properties": {"spec": {"properties": {"parts": {"type": "array", "items": {"type": "object"},
"x-kubernetes-patch-merge-key": "name", "x-kubernetes-patch-strategy": "merge"}}}}}}}
-- extra/kustomization.yaml --
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
labels: [{pairs: {extra: "true"}}]
-- empty/README.md --
`

// The order matters: listed follows schema, so that a schema left behind would show.
var paths = []string{"scanned", "schema", "listed", "empty"}

func TestAgreesWithFluxsOwnSteps(t *testing.T) {
	everything := build.Spec{
		TargetNamespace: "shop", NamePrefix: "eu-", NameSuffix: "-1", Components: []string{"../extra", "../absent"}, IgnoreMissingComponents: true,
		Images: []kustomize.Image{{Name: "web", NewTag: "2"}},
		Patches: []kustomize.Patch{{
			Target: &kustomize.Selector{Kind: "Deployment"},
			Patch:  "{apiVersion: apps/v1, kind: Deployment, metadata: {name: any}, spec: {template: {spec: {containers: [{name: web, args: [serve]}]}}}}",
		}},
	}
	for _, spec := range []build.Spec{{}, everything} {
		root := resolvetest.Repo(t, repo)
		before := inputs.Set{}
		before.RecordTree(root)
		var results []build.Result
		for _, path := range paths {
			results = append(results, build.Run(build.Request{Tree: source.Tree{Root: root}, Path: path, Spec: spec}))
		}
		if !new(inputs.Checker).Unchanged(before) {
			t.Fatal("a build wrote into the repo")
		}
		for i, path := range paths {
			if want := fluxBuild(t, path, spec); results[i].Error != "" || !reflect.DeepEqual(results[i].Objects, want) {
				t.Errorf("%s: got %s %s, want %s", path, results[i].Error, results[i].Objects, want)
			}
		}
	}
}

// fluxBuild runs the controller's two calls, which write into their copy of the repo.
func fluxBuild(t *testing.T, path string, spec build.Spec) []json.RawMessage {
	root := resolvetest.Repo(t, repo)
	fields, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(&spec)
	dir := filepath.Join(root, path)
	if _, err := fluxkustomize.NewGenerator(root, unstructured.Unstructured{Object: map[string]any{"spec": fields}}).WriteFile(dir); err != nil {
		t.Fatal(err)
	}
	resources, err := fluxkustomize.SecureBuild(root, dir, false)
	if err != nil {
		t.Fatal(err)
	}
	var objects []json.RawMessage
	for _, resource := range resources.Resources() {
		encoded, _ := resource.MarshalJSON()
		objects = append(objects, encoded)
	}
	return objects
}

func TestReadsCoverWhatChangesTheResult(t *testing.T) {
	for file, matters := range map[string]bool{
		"scanned/web.yaml": true, "scanned/new.yaml": true, "scanned/.hidden/kustomization.yaml": true, ".sourceignore": true,
		"scanned/nested/unlisted.yaml": false, "listed/widget.yaml": false,
	} {
		root := resolvetest.Repo(t, repo)
		result := build.Run(build.Request{Tree: source.Tree{Root: root}, Path: "scanned"})
		if err := os.WriteFile(filepath.Join(root, file), []byte("# edited\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		if changed := !new(inputs.Checker).Unchanged(result.Reads); changed != matters {
			t.Errorf("after writing %s, changed is %t", file, changed)
		}
	}
}
