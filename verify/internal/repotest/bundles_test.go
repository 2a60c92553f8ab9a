package repotest

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
)

func subdirectories(dir string) []string {
	var names []string
	for _, entry := range must(os.ReadDir(filepath.Join(root, "components", dir))) {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names
}

// allLabels returns the labels of the gates and exemptions, and those of the needs.
func allLabels(t testing.TB) (gates, needs []string) {
	for dir, prefix := range labelPrefixes {
		gates = slices.AppendSeq(gates, maps.Values(labelled(t, dir, "gate.yaml", prefix)))
	}
	slices.Sort(gates)
	return gates, slices.Sorted(maps.Values(labelled(t, "needs", "needs.yaml", "needs.fluxgate/")))
}

func TestBundlesListEveryDirectoryBelowThem(t *testing.T) {
	bundles := []string{"gates", "exemptions", "needs"}
	for _, operator := range subdirectories("gates") {
		bundles = append(bundles, path.Join("gates", operator))
	}
	for _, bundle := range bundles {
		var kustomization types.Kustomization
		check(t, yaml.UnmarshalStrict(must(os.ReadFile(filepath.Join(root, "components", bundle, "kustomization.yaml"))), &kustomization))
		if want := subdirectories(bundle); !slices.Equal(kustomization.Components, want) {
			t.Errorf("%s lists %v, want %v", bundle, kustomization.Components, want)
		}
	}
}

func TestEachLabelTriggersOneComponent(t *testing.T) {
	gates, needs := allLabels(t)
	labels := slices.Concat(gates, needs)
	var resources strings.Builder
	for i, label := range labels {
		resources.WriteString(release(fmt.Sprint("release-", i), label, ""))
	}
	releases := releasesOf(t, buildWith(t, resources.String(), "gates", "exemptions", "needs"))
	for i, label := range labels {
		spec, want := releases[fmt.Sprint("release-", i)].Spec, [2]int{1, 0}
		if i >= len(gates) {
			want = [2]int{0, 1}
		}
		if [2]int{len(spec.HealthCheckExprs), len(spec.DependsOn)} != want {
			t.Errorf("%s gives gates for %v and the dependencies %v", label, kindsOf(spec.HealthCheckExprs), spec.DependsOn)
		}
	}
}

func TestWiringFollowsTheTemplate(t *testing.T) {
	// The entry is the first block that is indented below a `value:`.
	block := regexp.MustCompile(`(?m)^    value:\n((?:      .*\n)+)`)
	for dir, prefix := range labelPrefixes {
		for component, label := range labelled(t, dir, "gate.yaml", prefix) {
			t.Run(component, func(t *testing.T) {
				file := filepath.Join(root, "components", component, "gate.yaml")
				found := block.FindStringSubmatch(string(must(os.ReadFile(file))))
				if found == nil {
					t.Fatalf("%s holds no entry", file)
				}
				entry := strings.ReplaceAll("\n"+found[1], "\n      ", "\n")
				compareWithFile(t, file, catalogue.Wire(strings.TrimSuffix(label, ": enabled"), entry))
			})
		}
	}
}

// BenchmarkAllComponents builds 200 releases that each ask for a gate or exemption and a dependency.
func BenchmarkAllComponents(b *testing.B) {
	gates, needs := allLabels(b)
	var resources strings.Builder
	for i := range 200 {
		resources.WriteString(release(fmt.Sprint("release-", i), gates[i%len(gates)]+", "+needs[i%len(needs)], ownGate+ownNeed))
	}
	for b.Loop() {
		buildWith(b, resources.String(), "timing/production", "retry-on-failure", "gates", "exemptions", "needs")
	}
}
