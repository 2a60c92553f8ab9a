package repotest

import (
	"fmt"
	"io/fs"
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

func TestNeedsListEveryDirectoryBelowThem(t *testing.T) {
	var kustomization types.Kustomization
	check(t, yaml.UnmarshalStrict(must(os.ReadFile(filepath.Join(root, "components/needs/kustomization.yaml"))), &kustomization))
	if want := subdirectories("needs"); !slices.Equal(kustomization.Components, want) {
		t.Errorf("needs lists %v, want %v", kustomization.Components, want)
	}
}

// A bundle has wiring of its own, so it must be shown to do what its gates do one by one.
func TestBundlesBuildWhatTheirGatesDo(t *testing.T) {
	for _, bundle := range gateBundles() {
		t.Run(bundle, func(t *testing.T) {
			dir, _, _ := strings.Cut(bundle, "/")
			var members, labels []string
			for _, name := range subdirectories(bundle) {
				members = append(members, path.Join(bundle, name))
				labels = append(labels, labelled(t, dir, "gate.yaml", labelPrefixes[dir])[path.Join(bundle, name)])
			}
			all, last := strings.Join(labels, ", "), labels[len(labels)-1]
			resources := release("all", all, ownGate+destructive) + release("last", last, "install: null") + kustomization("all", all, "") +
				release("off", strings.Replace(last, "enabled", "disabled", 1), destructive) + release("none", "", "") + bystanders(all)
			if got, want := buildWith(t, resources, bundle), buildWith(t, resources, members...); string(got) != string(want) {
				t.Errorf("the bundle builds\n%s\nand its gates\n%s", got, want)
			}
		})
	}
}

func gateBundles() []string {
	bundles := []string{"exemptions"}
	for _, operator := range subdirectories("gates") {
		bundles = append(bundles, path.Join("gates", operator))
	}
	return bundles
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
	compare := func(component string, generate func(fs.FS) (map[string][]byte, error)) {
		t.Run(component, func(t *testing.T) {
			dir := filepath.Join(root, "components", component)
			files, err := generate(os.DirFS(dir))
			check(t, err)
			for name, content := range files {
				compareWithFile(t, filepath.Join(dir, name), content)
			}
		})
	}
	// An entry is the block that is indented below a `value:`.
	block := regexp.MustCompile(`(?m)^    value:\n((?:      .*\n)+)`)
	for dir, prefix := range labelPrefixes {
		for component, label := range labelled(t, dir, "gate.yaml", prefix) {
			compare(component, func(files fs.FS) (map[string][]byte, error) {
				gate, err := fs.ReadFile(files, catalogue.GateFile)
				var entries []string
				for _, found := range block.FindAllStringSubmatch(string(gate), -1) {
					entries = append(entries, strings.ReplaceAll("\n"+found[1], "\n      ", "\n"))
				}
				return catalogue.Wire(strings.TrimSuffix(label, ": enabled"), entries...), err
			})
		}
	}
	for _, bundle := range gateBundles() {
		compare(bundle, catalogue.WireBundle)
	}
	compare("gates", catalogue.ListBundles)
}

// benchmarkComponents builds 200 releases, each of which takes its turn at every list of labels.
func benchmarkComponents(b *testing.B, components []string, lists ...[]string) {
	var resources strings.Builder
	for i := range 200 {
		var labels []string
		for _, list := range lists {
			labels = append(labels, list[i%len(list)])
		}
		resources.WriteString(release(fmt.Sprint("release-", i), strings.Join(labels, ", "), ownGate+ownNeed))
	}
	for b.Loop() {
		buildWith(b, resources.String(), components...)
	}
	b.ReportMetric(float64(len(lists[0])), "gates")
}

func BenchmarkAllComponents(b *testing.B) {
	gates, needs := allLabels(b)
	benchmarkComponents(b, []string{"timing/production", "retry-on-failure", "gates", "exemptions", "needs"}, gates, needs)
}

// BenchmarkTenOperators takes those with the most gates.
func BenchmarkTenOperators(b *testing.B) {
	bundles := gateBundles()[1:]
	slices.SortStableFunc(bundles, func(x, y string) int { return len(subdirectories(y)) - len(subdirectories(x)) })
	var labels []string
	for component, label := range labelled(b, "gates", "gate.yaml", labelPrefixes["gates"]) {
		if slices.Contains(bundles[:10], path.Dir(component)) {
			labels = append(labels, label)
		}
	}
	benchmarkComponents(b, bundles[:10], labels)
}
