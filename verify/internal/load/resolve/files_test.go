package resolve_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/fluxgate/fluxgate/verify/internal/load/resolve"
	"github.com/fluxgate/fluxgate/verify/internal/load/resolve/resolvetest"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

const (
	oneObject  = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n  namespace: shop\ndata:\n  greeting: héllo\n"
	twoObjects = oneObject + "---\napiVersion: v1\nkind: Namespace\nmetadata:\n  name: shop\n"
)

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func clusterWithFile(t *testing.T, prepare func(path string) error) *fleet.Cluster {
	root := resolvetest.Repo(t, appsCluster+"-- apps/kustomization.yaml --\nresources: [a.yaml]\n-- library/a.yaml --\n"+oneObject)
	if err := prepare(filepath.Join(root, "apps", "a.yaml")); err != nil {
		t.Fatal(err)
	}
	return resolvetest.ClusterWith(t, resolve.Options{Root: root})
}

func ruleIDs(cluster *fleet.Cluster) string {
	var ids []string
	for _, found := range buildFindings(cluster) {
		ids = append(ids, found.Rule+" "+found.Position.String())
	}
	return strings.Join(ids, ", ")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, test := range map[string]struct{ content, want string }{
		"CRLF":              {strings.ReplaceAll(twoObjects, "\n", "\r\n"), ""},
		"byte-order mark":   {"\ufeff" + twoObjects, ""},
		"no final newline":  {strings.TrimSpace(twoObjects), ""},
		"UTF-16, one":       {utf16(oneObject), ""},
		"UTF-16, several":   {utf16(twoObjects), "file-encoding apps/a.yaml:1"},
		"lone CR, one":      {strings.ReplaceAll(oneObject, "\n", "\r"), ""},
		"lone CR, several":  {strings.ReplaceAll(twoObjects, "\n", "\r"), "file-encoding apps/a.yaml:1"},
		"Latin-1":           {strings.Replace(twoObjects, "é", "\xe9", 1), "yaml-invalid apps/a.yaml:7"},
		"too deep":          {oneObject + "  deep: " + strings.Repeat("[", 50_000) + strings.Repeat("]", 50_000), "limit-exceeded apps/a.yaml:8"},
		"alias of its own":  {oneObject + "  loop: &a [*a]\n", "yaml-invalid apps/a.yaml:8"},
		"past the size cap": {oneObject + strings.Repeat("#", 33<<20), "limit-exceeded apps/a.yaml:1"},
	} {
		t.Run(name, func(t *testing.T) {
			cluster := clusterWithFile(t, func(path string) error { return os.WriteFile(path, []byte(test.content), 0o644) })
			if got := ruleIDs(cluster); got != test.want {
				t.Fatalf("findings %q, want %q", got, test.want)
			}
			if test.want != "" {
				return
			}
			object := cluster.Find("", fleet.Key{GroupKind: fleet.KindConfigMap, Namespace: "shop", Name: "a"})
			if got := object.Object["data"].(map[string]any)["greeting"]; got != "héllo" {
				t.Errorf("greeting is %q", got)
			}
			if got := object.Source.Locate("data", "greeting").String(); got != "apps/a.yaml:7" {
				t.Errorf("greeting is at %s", got)
			}
		})
	}
}

func TestLinksAreFollowedOnlyInsideTheRepo(t *testing.T) {
	outside := filepath.Join(resolvetest.Repo(t, "-- a.yaml --\n"+oneObject), "a.yaml")
	for _, test := range []struct {
		target, want string
		objects      int
	}{
		{"../library/a.yaml", "symlink-in-source apps/kustomization.yaml:1", 1},
		{outside, "path-missing apps/kustomization.yaml:1", 0},
		{"a.yaml", "path-missing apps/kustomization.yaml:1", 0},
	} {
		cluster := clusterWithFile(t, func(path string) error { return os.Symlink(test.target, path) })
		if got, objects := ruleIDs(cluster), len(cluster.OfKind(fleet.KindConfigMap)); got != test.want || objects != test.objects {
			t.Errorf("link to %s: findings %q and %d objects, want %q and %d", test.target, got, objects, test.want, test.objects)
		}
	}
}

// FuzzManifest feeds one manifest and one kustomization file through the build, the trace and substitution.
func FuzzManifest(f *testing.F) {
	f.Add(twoObjects, "resources: [a.yaml]")
	f.Add(oneObject+"  b: ${A} ${B:=c} $${D}\n", "resources: [a.yaml]\npatches: [{target: {name: b}, patch: '- {op: remove, path: /data}'}]")
	f.Add("kind: HelmRelease\napiVersion: helm.toolkit.fluxcd.io/v2\nmetadata: {name: a, namespace: b}\nspec: {dependsOn: 1}", "resources: [a.yaml]\nnamePrefix: x")
	f.Fuzz(func(t *testing.T, manifest, kustomization string) {
		root := resolvetest.Repo(t, appsCluster+"  postBuild: {substitute: {A: b}}\n-- apps/a.yaml --\n-- apps/kustomization.yaml --\n")
		for name, content := range map[string]string{"a.yaml": manifest, "kustomization.yaml": kustomization} {
			if err := os.WriteFile(filepath.Join(root, "apps", name), []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		cluster := resolvetest.ClusterWith(t, resolve.Options{Root: root, Catalogue: &catalogue.Catalogue{}})
		for _, found := range buildFindings(cluster) {
			if found.File == "" || found.Line < 1 || found.Fix == "" {
				t.Errorf("a finding lacks its place or fix: %+v", found)
			}
		}
		if apps := cluster.Appliers[1]; apps.State == fleet.Broken && len(cluster.Problems) == 0 {
			t.Error("the build failed without a finding")
		}
	})
}
