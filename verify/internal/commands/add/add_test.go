package add

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/fluxgate/fluxgate"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func put(t *testing.T, root, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(root, name), []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func builtin() Components {
	return must(ReadComponents(must(fs.Sub(fluxgate.Components, "components"))))
}

func TestFind(t *testing.T) {
	components := builtin()
	for name, want := range map[string]string{
		"gates/cnpg/cluster": "gates/cnpg/cluster", "./components/gates/cnpg/cluster/": "gates/cnpg/cluster",
		"cnpg/cluster": "gates/cnpg/cluster", "cnpg-cluster": "gates/cnpg/cluster", "gate.fluxgate/cnpg-cluster": "gates/cnpg/cluster",
		"cnpg": "gates/cnpg", "VMCluster": "gates/victoria-metrics/vmcluster", "keda-scaledobject": "exemptions/keda-scaledobject",
		"timing": "timing/e2e or timing/production", "cert-manager": "gates/cert-manager or needs/cert-manager",
		"cnpg-clustr": `did you mean "cnpg-cluster"`, "../gates/cnpg/cluster/..////../../../x": "there is no component", "": "there is no component",
	} {
		if component, err := components.Find(name); err == nil && component.Name != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v; want %s", name, component.Name, err, want)
		}
	}
}

func TestEveryCopyBuildsAlone(t *testing.T) {
	components := builtin()
	for _, component := range components {
		root := t.TempDir()
		must(components.Add(Components{component}, Options{Root: root}))
		release := "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata:\n  name: a\n"
		if component.Label != "" {
			release += "  labels: {" + component.Label + ": enabled}\n"
		}
		put(t, root, "release.yaml", release)
		put(t, root, "kustomization.yaml", "resources: [release.yaml]\ncomponents: [components/"+component.Name+"]\n")
		built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), root)
		if err != nil {
			t.Errorf("%s: %v", component.Name, err)
			continue
		}
		if bundle := len(components.Below(component.Name)) > 1; strings.Contains(string(must(built.AsYaml())), "\nspec:") == bundle {
			t.Errorf("%s, asked for by %q, gave\n%s", component.Name, component.Label, must(built.AsYaml()))
		}
	}
}

func TestUpdates(t *testing.T) {
	version := func(gate, extra string) Components {
		return must(ReadComponents(fstest.MapFS{
			"a/kustomization.yaml": {Data: []byte("k\n")}, "a/gate.yaml": {Data: []byte(gate)}, "a/" + extra: {Data: []byte("x\n")},
		}))
	}
	first, second := version("one\n", "old.yaml"), version("two\n", "new.yaml")
	const asFirst, asSecond = "gate.yaml=one kustomization.yaml=k old.yaml=x", "gate.yaml=two kustomization.yaml=k new.yaml=x"
	for name, test := range map[string]struct {
		edit, content string
		components    Components
		opts          Options
		outcome       Outcome
		files         string
	}{
		"same version":              {components: first, outcome: Current, files: asFirst},
		"new version":               {components: second, outcome: Updated, files: asSecond},
		"dry run":                   {components: second, opts: Options{DryRun: true}, outcome: Updated, files: asFirst},
		"checked out with CRLF":     {edit: "gate.yaml", content: "one\r\n", components: second, outcome: Updated, files: asSecond},
		"edited, same version":      {edit: "gate.yaml", content: "mine", components: first, outcome: Current, files: "gate.yaml=mine kustomization.yaml=k old.yaml=x"},
		"edited and changed":        {edit: "gate.yaml", content: "mine", components: second, outcome: Conflict, files: "gate.yaml=mine kustomization.yaml=k old.yaml=x"},
		"edited and removed":        {edit: "old.yaml", content: "mine", components: second, outcome: Conflict, files: "gate.yaml=one kustomization.yaml=k old.yaml=mine"},
		"edited, another changed":   {edit: "kustomization.yaml", content: "mine", components: second, outcome: Updated, files: "gate.yaml=two kustomization.yaml=mine new.yaml=x"},
		"own file with a new name":  {edit: "new.yaml", content: "mine", components: second, outcome: Conflict, files: "gate.yaml=one kustomization.yaml=k new.yaml=mine old.yaml=x"},
		"forced":                    {edit: "gate.yaml", content: "mine", components: second, opts: Options{Force: true}, outcome: Updated, files: asSecond},
		"no longer in this version": {outcome: Retired, files: asFirst},
	} {
		test.opts.Root = t.TempDir()
		dir := filepath.Join(test.opts.Root, "vendor", "a")
		must(first.Add(first, Options{Root: test.opts.Root, Dir: "vendor"}))
		if test.edit != "" {
			put(t, dir, test.edit, test.content)
		}
		result := must(test.components.Add(nil, test.opts))
		var files []string
		for _, entry := range must(os.ReadDir(dir)) {
			files = append(files, fmt.Sprintf("%s=%s", entry.Name(), strings.TrimSpace(string(must(os.ReadFile(filepath.Join(dir, entry.Name())))))))
		}
		if got := strings.Join(files, " "); result.Copies[0].Outcome != test.outcome || got != test.files {
			t.Errorf("%s: got %+v and %s", name, result.Copies, got)
		}
	}
}

func TestABundleWaitsForACopyInConflict(t *testing.T) {
	version := func(text string) Components {
		files := fstest.MapFS{}
		for _, dir := range []string{"all", "all/a", "all/a/edited", "all/a/plain", "all/b", "all/b/plain"} {
			files[dir+"/kustomization.yaml"] = &fstest.MapFile{Data: []byte(text)}
		}
		return must(ReadComponents(files))
	}
	first, opts := version("one"), Options{Root: t.TempDir()}
	must(first.Add(first, opts))
	put(t, filepath.Join(opts.Root, DefaultDir, "all/a/edited"), "kustomization.yaml", "mine")
	var got []Outcome
	for _, made := range must(version("two").Add(nil, opts)).Copies {
		got = append(got, made.Outcome)
	}
	if fmt.Sprint(got) != "[updated conflict conflict updated updated updated]" {
		t.Errorf("got %v", got)
	}
	if bundle := must(os.ReadFile(filepath.Join(opts.Root, DefaultDir, "all/a/kustomization.yaml"))); string(bundle) != "one" {
		t.Errorf("the bundle became %q", bundle)
	}
}

func TestRefusalsWriteNothing(t *testing.T) {
	components := builtin()
	for name, test := range map[string]struct{ dir, link, record, want string }{
		"dir above the root":     {dir: "../outside", want: "must be inside the repo"},
		"linked directory":       {link: "components", want: "nothing was copied"},
		"linked record":          {link: RecordName, want: RecordName},
		"newer record":           {record: `{"version": 2}`, want: "version 2 is newer"},
		"merge conflict":         {record: "{\n<<<<<<< HEAD", want: RecordName + ":2:"},
		"record's dir outside":   {record: `{"version": 1, "dir": "../outside", "components": {}}`, want: "inside the repo"},
		"record's file outside":  {record: `{"version": 1, "dir": "c", "components": {"a": {"../../x": ""}}}`, want: "outside c/a"},
		"copies in another spot": {dir: "other", record: `{"version": 1, "dir": ".", "components": {}}`, want: "the earlier copies are in"},
	} {
		parent := t.TempDir()
		root, outside := filepath.Join(parent, "root"), filepath.Join(parent, "outside")
		must(0, os.Mkdir(root, 0o755))
		must(0, os.Mkdir(outside, 0o755))
		if test.link != "" {
			must(0, os.Symlink(outside, filepath.Join(root, test.link)))
		}
		if test.record != "" {
			put(t, root, RecordName, test.record)
		}
		before := len(must(os.ReadDir(root)))
		_, err := components.Add(Components{must(components.Find("cnpg"))}, Options{Root: root, Dir: test.dir, Force: true})
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %s", name, err, test.want)
		}
		if len(must(os.ReadDir(outside))) > 0 || len(must(os.ReadDir(root))) != before {
			t.Errorf("%s: something was written", name)
		}
	}
}
