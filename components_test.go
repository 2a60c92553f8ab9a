package fluxgate_test

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate"
)

const (
	gates      = "components/gates"
	exemptions = "components/exemptions"
	needs      = "components/needs"
)

func TestBundlesListEveryDirectoryBelowThem(t *testing.T) {
	bundles := []string{gates, exemptions, needs}
	for _, operator := range subdirectories(t, gates) {
		bundles = append(bundles, path.Join(gates, operator))
	}
	for _, bundle := range bundles {
		var kustomization types.Kustomization
		decode(t, path.Join(bundle, "kustomization.yaml"), &kustomization)
		if want := subdirectories(t, bundle); !slices.Equal(kustomization.Components, want) {
			t.Errorf("%s lists %v, want %v", bundle, kustomization.Components, want)
		}
	}
}

func TestEachLabelAppendsOnlyItsOwnEntry(t *testing.T) {
	labels := catalogueLabels(t)
	var manifests []string
	for i, label := range labels {
		manifests = append(manifests, release(fmt.Sprint("release-", i), label))
	}
	built := releases(t, build(t, overlay(t, manifests, gates, exemptions, needs)))

	for i, label := range labels {
		spec := built[i].Spec
		if spec.DependsOn[0].Name != "own" || spec.HealthCheckExprs[0].Kind != "Own" {
			t.Errorf("%s displaced the release's own entries: %+v", label, spec)
		}
		wantDependencies, wantChecks := 1, 2
		name, isNeed := strings.CutPrefix(label, "needs.fluxgate/")
		if isNeed {
			wantDependencies, wantChecks = 2, 1
		}
		if len(spec.DependsOn) != wantDependencies || len(spec.HealthCheckExprs) != wantChecks {
			t.Errorf("%s gives %v and %v", label, spec.DependsOn, spec.HealthCheckExprs)
		} else if isNeed && (spec.DependsOn[1].Name != name || spec.DependsOn[1].Namespace == "") {
			t.Errorf("%s depends on %+v", label, spec.DependsOn[1])
		}
	}
}

func TestNeedsCreateTheListAndLeaveKustomizationsAlone(t *testing.T) {
	const metadata = "metadata: {name: example, labels: {needs.fluxgate/cloudnative-pg: enabled}}\nspec: {interval: 5m}\n"
	built := releases(t, build(t, overlay(t, []string{
		"apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\n" + metadata,
		"apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\n" + metadata,
	}, needs)))

	if got := built[0].Spec.DependsOn; len(got) != 1 || got[0].Name != "cloudnative-pg" || got[0].Namespace != "cnpg-system" {
		t.Errorf("the HelmRelease depends on %+v", got)
	}
	if got := built[1].Spec.DependsOn; got != nil {
		t.Errorf("the Kustomization depends on %+v", got)
	}
}

// BenchmarkAllComponents builds 200 releases that each ask for a gate or exemption and a dependency.
func BenchmarkAllComponents(b *testing.B) {
	labels := catalogueLabels(b)
	checkCount := len(labels) - len(subdirectories(b, needs))
	checks, dependencies := labels[:checkCount], labels[checkCount:]
	var manifests []string
	for i := range 200 {
		manifests = append(manifests, release(fmt.Sprint("release-", i), checks[i%len(checks)], dependencies[i%len(dependencies)]))
	}
	files := overlay(b, manifests, "components/timing/production", "components/retry-on-failure", gates, exemptions, needs)
	for b.Loop() {
		build(b, files)
	}
}

// catalogueLabels derives every label from the directory names: gates, exemptions, then needs.
func catalogueLabels(t testing.TB) []string {
	var labels []string
	for _, operator := range subdirectories(t, gates) {
		for _, kind := range subdirectories(t, path.Join(gates, operator)) {
			labels = append(labels, "gate.fluxgate/"+operator+"-"+kind)
		}
	}
	for _, name := range subdirectories(t, exemptions) {
		labels = append(labels, "exempt.fluxgate/"+name)
	}
	for _, name := range subdirectories(t, needs) {
		labels = append(labels, "needs.fluxgate/"+name)
	}
	return labels
}

func release(name string, labels ...string) string {
	return fmt.Sprintf(`apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: %s
  namespace: apps
  labels: {%s: enabled}
spec:
  interval: 5m
  chartRef: {kind: OCIRepository, name: example}
  dependsOn: [{name: own}]
  healthCheckExprs: [{apiVersion: example.com/v1, kind: Own, current: status.ready}]
`, name, strings.Join(labels, ": enabled, "))
}

// overlay returns a file system with the catalogue and, at /overlay, a kustomization that uses it.
func overlay(t testing.TB, manifests []string, components ...string) filesys.FileSystem {
	t.Helper()
	files := filesys.MakeFsInMemory()
	must(t, fs.WalkDir(fluxgate.Components, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fluxgate.Components.ReadFile(name)
		if err != nil {
			return err
		}
		return files.WriteFile("/"+name, content)
	}))
	kustomization := "resources: [manifests.yaml]\ncomponents: [../" + strings.Join(components, ", ../") + "]\n"
	must(t, files.WriteFile("/overlay/kustomization.yaml", []byte(kustomization)))
	must(t, files.WriteFile("/overlay/manifests.yaml", []byte(strings.Join(manifests, "---\n"))))
	return files
}

func build(t testing.TB, files filesys.FileSystem) resmap.ResMap {
	t.Helper()
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(files, "/overlay")
	must(t, err)
	return built
}

func releases(t testing.TB, built resmap.ResMap) []helmv2.HelmRelease {
	t.Helper()
	decoded := make([]helmv2.HelmRelease, built.Size())
	for i, resource := range built.Resources() {
		must(t, yaml.Unmarshal([]byte(resource.MustYaml()), &decoded[i]))
	}
	return decoded
}

func subdirectories(t testing.TB, dir string) []string {
	t.Helper()
	entries, err := fluxgate.Components.ReadDir(dir)
	must(t, err)
	var names []string
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names
}

func decode(t testing.TB, name string, into any) {
	t.Helper()
	content, err := fluxgate.Components.ReadFile(name)
	must(t, err)
	must(t, yaml.UnmarshalStrict(content, into))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
