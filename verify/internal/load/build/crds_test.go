package build

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/load/source"
)

func largeCRD(plural string) string {
	var fields strings.Builder
	for i := range 60 {
		fmt.Fprintf(&fields, "            field%d: {type: integer, maximum: 1.5, default: null, description: \"Is <%s> yes?\\n\"}\n", i, plural)
	}
	return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ` + plural + `.example.com
spec:
  group: example.com
  versions:
    - name: v1
      served: true
      schema:
        openAPIV3Schema:
          properties:
` + fields.String() + `  note: |
    The last line break is part of this.
`
}

func TestSettingVersionsAsideChangesNoBuild(t *testing.T) {
	const (
		crdKind   = "CustomResourceDefinition"
		listed    = "resources: [crds.yaml]\n"
		settings  = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {a: b}\n"
		fromCRD   = "{kind: CustomResourceDefinition, name: as.example.com, fieldPath: %s}"
		replacing = listed + "replacements: [{source: %s, targets: [{select: {kind: %s}, fieldPaths: ['%s'], options: {create: true}}]}]"
	)
	plain := largeCRD("as") + "---\n" + settings + "---\n" + largeCRD("bs")
	operation := func(text string) string {
		return listed + "patches: [{target: {name: as.example.com}, patch: '- " + text + "'}]"
	}
	merge := func(text string) string {
		return listed + "patches: [{target: {name: as.example.com}, patch: '{kind: A, metadata: {name: a, labels: {b: c}}, " + text + "}'}]"
	}
	for name, test := range map[string]struct {
		kustomization, file string
		// once means that the first build stands.
		once bool
	}{
		"untouched":           {listed + "namespace: a\nnamePrefix: b-\nlabels: [{pairs: {c: d}}]\nimages: [{name: a, newTag: b}]", plain, true},
		"opening separator":   {listed, "---\n" + plain + "---\n", true},
		"commented separator": {listed, strings.Replace(plain, "---\n", "--- # next\n", 1), true},
		"no last line break":  {listed, strings.TrimSuffix(plain, "\n"), true},
		"CRLF":                {listed, strings.ReplaceAll(largeCRD("as"), "\n", "\r\n"), true},
		"alias":               {listed, strings.NewReplacer("group: ", "group: &g ", "name: v1", "name: *g").Replace(plain), true},
		"patch beside":        {operation(`{op: add, path: /spec/scope, value: Cluster}`), plain, true},
		"merge beside":        {merge("spec: {scope: Cluster}"), plain, true},
		"patch inside":        {operation(`{op: replace, path: /spec/versions/0/served, value: false}`), plain, false},
		"patch appends":       {operation(`{op: add, path: /spec/versions/-, value: {name: v2}}`), plain, false},
		"patch misses":        {operation(`{op: remove, path: /spec/versions/1}`), plain, false},
		"patch replaces":      {operation(`{op: replace, path: /spec/versions, value: []}`), plain, false},
		"patch copies":        {operation(`{op: copy, from: /spec, path: /status}`), plain, false},
		"patch moves":         {operation(`{op: move, from: /spec/versions, path: /spec/others}`), plain, false},
		"merge replaces":      {merge("spec: {versions: [{name: v2}]}"), plain, false},
		"merge deletes":       {merge("$patch: delete"), plain, false},
		"replaced inside":     {fmt.Sprintf(replacing, "{kind: ConfigMap, fieldPath: data.a}", crdKind, "spec.versions.*.name"), plain, false},
		"replaced by name":    {fmt.Sprintf(replacing, "{kind: ConfigMap, fieldPath: data.a}", crdKind, "spec.versions.[name=v2].note"), plain, false},
		"read inside":         {fmt.Sprintf(replacing, fmt.Sprintf(fromCRD, "spec.versions.0.name"), "ConfigMap", "data.b"), plain, false},
		"read whole":          {fmt.Sprintf(replacing, fmt.Sprintf(fromCRD, "spec.versions"), "ConfigMap", "data.b"), plain, false},
		"read into another":   {fmt.Sprintf(replacing, fmt.Sprintf(fromCRD, "spec.versions"), crdKind, "spec.versions"), plain, false},
		"labelled inside":     {listed + "labels: [{pairs: {a: b}, fields: [{kind: " + crdKind + ", path: spec/versions/labels, create: true}]}]", plain, false},
		"in a ConfigMap":      {listed + "configMapGenerator: [{name: a, files: [crds.yaml]}]", plain, false},
		"in a Secret":         {listed + "secretGenerator: [{name: a, files: [crds.yaml]}]", plain, false},
		"as a patch":          {listed + "patches: [{path: crds.yaml}]", plain, false},
		"twice":               {listed, plain + "---\n" + largeCRD("as"), false},
		"before a fault":      {listed, plain + "---\na: [\n", false},
	} {
		t.Run(name, func(t *testing.T) {
			request := Request{Tree: source.Tree{Root: t.TempDir()}, Path: "."}
			for file, text := range map[string]string{"kustomization.yaml": test.kustomization, "crds.yaml": test.file} {
				if err := os.WriteFile(filepath.Join(request.Tree.Root, file), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			want, err := run(newFileSystem(request), request)
			if fails := slices.Contains([]string{"patch misses", "twice", "before a fault"}, name); fails != (err != nil) {
				t.Fatalf("the build of the files as they are gave %v", err)
			}
			got := Run(request)
			if !reflect.DeepEqual(got.Objects, want) || (err != nil || got.Error != "") && got.Error != fmt.Sprint(err) {
				t.Errorf("got %.900s %s\nwant %.900s %v", got.Objects, got.Error, want, err)
			}
			files := newFileSystem(request)
			files.crds = newSetAside()
			if _, err = run(files, request); files.crds.isEmpty() || test.once != (err == nil && files.crds.isSettled()) {
				t.Errorf("set %d aside, and then got %v; settled is %t", len(files.crds.versions), err, files.crds.isSettled())
			}
		})
	}
}
