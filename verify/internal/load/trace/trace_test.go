package trace

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/fluxgate/fluxgate/verify/internal/load/build"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
)

const release = `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: web
spec:
  interval: 1h
  timeout: 5m
  dependsOn:
    - name: db
`

// traced is a directory as kustomize built it, with its trace.
type traced struct {
	*Trace
	objects []*unstructured.Unstructured
	failure error
}

func follow(t *testing.T, files map[string]string) traced {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	result := traced{Trace: New(&Files{Disk: &source.Disk{}, Parsed: &Parsed{}}, build.Request{Tree: source.Tree{Root: root}, Path: "."})}
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), root)
	if result.failure = err; err != nil {
		return result
	}
	for _, resource := range built.Resources() {
		object, err := resource.Map()
		if err != nil {
			t.Fatal(err)
		}
		result.objects = append(result.objects, &unstructured.Unstructured{Object: object})
	}
	return result
}

func (r traced) show(place Place) string {
	return fmt.Sprintf("%s:%d", r.view.Rel(place.Path), place.Line)
}

func (r traced) faultLines() []string {
	var faults []Fault
	if r.failure != nil {
		faults = r.Diagnose(r.failure.Error())
	} else {
		faults = r.SilentFaults(r.objects, false)
	}
	var lines []string
	for _, fault := range faults {
		lines = append(lines, fmt.Sprintf("%s %s [%s]", fault.Rule, r.show(fault.Place), fault.About))
	}
	return lines
}

func TestLocateFindsTheLastWriterOfAField(t *testing.T) {
	r := follow(t, map[string]string{
		"base/release.yaml":       release,
		"base/kustomization.yaml": "namePrefix: a-\nresources: [release.yaml]\n",
		"slow.yaml":               "kind: HelmRelease\nmetadata: {name: any}\nspec:\n  timeout: 20m\n",
		"kustomization.yaml": `resources: [base]
patches:
  - {path: slow.yaml, target: {kind: HelmRelease}}
  - target: {name: web}
    patch: |
      - op: add
        path: /spec/dependsOn/0
        value: {name: cache}
`,
	})
	if r.failure != nil {
		t.Fatal(r.failure)
	}
	for want, path := range map[string][]any{
		"base/release.yaml:4":  {"metadata", "name"},
		"base/release.yaml:5":  {"spec", "absent"},
		"base/release.yaml:6":  {"spec", "interval"},
		"base/release.yaml:9":  {"spec", "dependsOn", 1},
		"slow.yaml:4":          {"spec", "timeout"},
		"kustomization.yaml:8": {"spec", "dependsOn", 0},
	} {
		if got := r.show(r.Locate(r.objects[0], path).Place); got != want {
			t.Errorf("%v is at %s, want %s", path, got, want)
		}
	}
}

func TestDiagnoseKeepsTheCauseOnKustomizesNextLine(t *testing.T) {
	r := follow(t, map[string]string{
		"kustomization.yaml":      "resources: [base]\n",
		"base/kustomization.yaml": "apiVersion: kustomize.config.k8s.io/v1\nkind: Kustomization\nresources: [release.yaml]\n",
		"base/release.yaml":       release,
	})
	faults := r.Diagnose(r.failure.Error())
	if len(faults) != 1 || !strings.Contains(faults[0].Message, "should be kustomize.config.k8s.io/v1beta1") {
		t.Errorf("got %+v", faults)
	}
}

func TestFaultsNameTheirLineAndSubject(t *testing.T) {
	const listed = "resources: [release.yaml]\npatches:\n"
	const suspend = `patch: '[{"op": "add", "path": "/spec/suspend", "value": true}]'`
	for name, test := range map[string]struct {
		kustomization string
		want          []string
	}{
		"a patch that applies": {listed + "- {target: {name: web}, " + suspend + "}\n", nil},
		"two missing files": {
			"resources:\n- one.yaml\n- two.yaml\n",
			[]string{"path-missing kustomization.yaml:2 [one.yaml]", "path-missing kustomization.yaml:3 [two.yaml]"},
		},
		"two selectors that match nothing": {
			listed + "- {target: {labelSelector: a=b}, " + suspend + "}\n- {target: {labelSelector: c=d}, " + suspend + "}\n",
			[]string{"patch-matches-nothing kustomization.yaml:3 [/////a=b/]", "patch-matches-nothing kustomization.yaml:4 [/////c=d/]"},
		},
		"an operation on an absent path": {
			listed + "- target: {name: web}\n  patch: |\n    - {op: remove, path: /spec/values}\n",
			[]string{"build-failed kustomization.yaml:5 [////web// /spec/values]"},
		},
		"a merge patch for another object": {
			listed + "- patch: '{apiVersion: v1, kind: Service, metadata: {name: web}}'\n",
			[]string{"build-failed kustomization.yaml:3 [//Service//web//]"},
		},
		"a kind in lower case": {"resources: [release.yaml]\nkind: component\n", []string{"build-failed kustomization.yaml:2 [kind]"}},
		"a patch for the name that an earlier one gave": {
			listed + "- target: {name: web}\n  patch: '[{\"op\": \"replace\", \"path\": \"/metadata/name\", \"value\": \"shop\"}]'\n" +
				"- target: {name: shop}\n  patch: |\n    kind: HelmRelease\n    metadata: {name: any}\n    spec:\n      dependsOn: [{name: cache}]\n",
			[]string{"patch-drops-entries kustomization.yaml:10 [spec.dependsOn]"},
		},
		"a replaced list": {
			listed + "- target: {name: web}\n  patch: |\n    kind: HelmRelease\n    metadata: {name: web}\n    spec:\n      dependsOn: [{name: cache}]\n",
			[]string{"patch-drops-entries kustomization.yaml:8 [spec.dependsOn]"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := follow(t, map[string]string{"kustomization.yaml": test.kustomization, "release.yaml": release}).faultLines()
			if !slices.Equal(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
