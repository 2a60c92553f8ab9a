package crdfile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func crd(plural, scope string) string {
	return fmt.Sprintf(`{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "%s.example.com"},
 "spec": {"group": "example.com", "scope": %q, "names": {"kind": "K"}, "versions": [{"name": "v1"}]}}`, plural, scope)
}

func TestReadDir(t *testing.T) {
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"every form, sorted": {map[string]string{
			"z.json": crd("as", "Cluster"), "deep/list.YML": "kind: List\nitems: [" + crd("cs", "Cluster") + "]",
			"a.yaml":        "{apiVersion: v1, kind: Namespace}\n---\n" + crd("bs", "Cluster") + "\n---\n" + crd("as", "Cluster"),
			"template.yaml": "{{ not: yaml", "notes.txt": "kind: CustomResourceDefinition: :",
		}, "as.example.com bs.example.com cs.example.com"},
		"none":         {map[string]string{"a.yaml": "kind: Namespace"}, "holds no CustomResourceDefinition"},
		"two versions": {map[string]string{"a.yaml": crd("as", "Cluster"), "b.yaml": "\n" + crd("as", "Namespaced")}, "b.yaml:2: the CRD as.example.com differs"},
		"broken":       {map[string]string{"a.yaml": "kind: CustomResourceDefinition\n\tspec: a"}, "a.yaml:2: invalid YAML"},
		"v1beta1":      {map[string]string{"a.yaml": strings.Replace(crd("as", "Cluster"), "io/v1", "io/v1beta1", 1)}, "a.yaml:1: the CRD has apiVersion"},
		"hollow":       {map[string]string{"a.yaml": "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition}"}, "a.yaml:1: the CRD lacks"},
	} {
		dir := t.TempDir()
		for file, content := range c.files {
			path := filepath.Join(dir, file)
			_ = os.MkdirAll(filepath.Dir(path), 0o755)
			if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		crds, err := ReadDir(dir)
		var names []string
		for _, crd := range crds {
			names = append(names, crd.Name)
		}
		if got := strings.Join(names, " "); got != c.want && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}
