package repotest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"github.com/fluxcd/pkg/envsubst"
	ssautils "github.com/fluxcd/pkg/ssa/utils"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/fluxgate/fluxgate/verify/internal/load/render"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
)

const root = "../../.."

var update = flag.Bool("update", false, "rewrite the golden builds, the gates' wiring and the umbrella's generated policy")

func clusterNames() []string { return []string{"e2e", "production", "staging"} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// manifests is a YAML stream.
type manifests []byte

func (m manifests) objects() []*unstructured.Unstructured {
	return must(ssautils.ReadObjects(bytes.NewReader(m)))
}

// ofKind decodes strictly, so that a misspelt field fails the test.
func ofKind[T any](t *testing.T, objects []*unstructured.Unstructured, kind string) []*T {
	t.Helper()
	var typed []*T
	for _, object := range objects {
		if object.GetKind() == kind {
			value := new(T)
			check(t, runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(object.Object, value, true))
			typed = append(typed, value)
		}
	}
	return typed
}

func only[T any](t *testing.T, objects []*unstructured.Unstructured, kind string) *T {
	t.Helper()
	typed := ofKind[T](t, objects, kind)
	if len(typed) != 1 {
		t.Fatalf("got %d objects of kind %s, want one", len(typed), kind)
	}
	return typed[0]
}

// build runs stock kustomize with its default options. Builds share a global schema, so never run two at once.
func build(t testing.TB, dir string) manifests {
	t.Helper()
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), dir)
	check(t, err)
	return must(built.AsYaml())
}

// buildWith builds resources under the named directories of components/.
func buildWith(t testing.TB, resources string, components ...string) manifests {
	t.Helper()
	dir := must(filepath.EvalSymlinks(t.TempDir()))
	catalogue := must(filepath.EvalSymlinks(must(filepath.Abs(filepath.Join(root, "components")))))
	kustomization := "resources: [resources.yaml]\ncomponents:\n"
	for _, component := range components {
		kustomization += fmt.Sprintf("  - %q\n", must(filepath.Rel(dir, filepath.Join(catalogue, component))))
	}
	check(t, os.WriteFile(filepath.Join(dir, "kustomization.yaml"), []byte(kustomization), 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "resources.yaml"), []byte(resources), 0o600))
	return build(t, dir)
}

// buildCluster returns what a cluster's directory builds, followed by what each of its Kustomizations builds and substitutes.
func buildCluster(t *testing.T, name string) manifests {
	t.Helper()
	all := build(t, filepath.Join(root, "clusters", name))
	variables := variablesOf(t, all)
	for _, layer := range ofKind[kustomizev1.Kustomization](t, all.objects(), kustomizev1.KustomizationKind) {
		built, err := envsubst.Eval(string(build(t, filepath.Join(root, layer.Spec.Path))), func(name string) (string, bool) {
			value, set := variables[name]
			return value, set
		})
		check(t, err)
		all = slices.Concat(all, []byte("---\n"+built))
	}
	return all
}

func variablesOf(t *testing.T, wiring manifests) map[string]string {
	t.Helper()
	variables := map[string]string{}
	for _, settings := range ofKind[corev1.ConfigMap](t, wiring.objects(), "ConfigMap") {
		maps.Copy(variables, settings.Data)
	}
	return variables
}

func releasesOf(t *testing.T, built manifests) map[string]*helmv2.HelmRelease {
	t.Helper()
	releases := map[string]*helmv2.HelmRelease{}
	for _, release := range ofKind[helmv2.HelmRelease](t, built.objects(), helmv2.HelmReleaseKind) {
		if releases[release.Name] != nil {
			t.Fatalf("two releases are named %s", release.Name)
		}
		releases[release.Name] = release
	}
	return releases
}

// ownChart returns the directory of a release's chart, if it is one of ours.
func ownChart(release *helmv2.HelmRelease) (string, bool) {
	if release.Spec.Chart == nil || release.Spec.Chart.Spec.SourceRef.Name != "flux-system" {
		return "", false
	}
	return filepath.Clean(release.Spec.Chart.Spec.Chart), true
}

func renderChart(t *testing.T, chart string, release render.Release, values map[string]any) []*unstructured.Unstructured {
	t.Helper()
	result := render.NewTask().Run(render.Request{
		Chart:   render.Source{Tree: source.Tree{Root: must(filepath.EvalSymlinks(must(filepath.Abs(root))))}, Path: chart},
		Release: release,
		Values:  values,
	})
	if result.Failure != nil {
		t.Fatalf("rendering %s: %v", chart, result.Failure)
	}
	var objects []*unstructured.Unstructured
	for _, rendered := range result.Objects {
		object := &unstructured.Unstructured{}
		check(t, json.Unmarshal(rendered.JSON, object))
		objects = append(objects, object)
	}
	return objects
}

func renderRelease(t *testing.T, release *helmv2.HelmRelease) []*unstructured.Unstructured {
	t.Helper()
	chart, ok := ownChart(release)
	if !ok {
		t.Fatalf("the chart of %s is not in this repo", release.Name)
	}
	// A release that a chart renders takes its namespace from Helm.
	release.Namespace = cmp.Or(release.Namespace, "parent")
	return renderChart(t, chart, render.ReleaseOf(release), release.GetValues())
}

// compareWithFile fails at the first line that differs, or with -update rewrites the file.
func compareWithFile(t *testing.T, file string, got []byte) {
	t.Helper()
	if *update {
		check(t, os.MkdirAll(filepath.Dir(file), 0o750))
		check(t, os.WriteFile(file, got, 0o600))
		return
	}
	const end = "\n(end of file)"
	gotLines := strings.Split(string(got)+end, "\n")
	for i, want := range strings.Split(string(must(os.ReadFile(file)))+end, "\n") {
		if gotLines[i] != want {
			t.Fatalf("%s:%d is out of date\n file: %s\nbuilt: %s\nIf the change is meant, run: go test ./verify/internal/repotest -update",
				file, i+1, want, gotLines[i])
		}
	}
}
