package discover

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
)

// index is what the repo's files say before any build. Paths are slash-separated and relative to the root.
type index struct {
	view *source.View
	dirs map[string]*directory
	// order lists the directories, parents first.
	order    []string
	appliers []applier
	syncs    []sync
	// closures holds, for a directory, every path that building it reads.
	closures map[string]map[string]bool
}

type directory struct {
	children []string
	// manifests are the YAML files directly in it that look like Kubernetes objects.
	manifests []string
	// kustomization is the path of its kustomization file, and references what that file includes.
	kustomization string
	component     bool
	references    []string
}

// applier is a Flux Kustomization as written in a file.
type applier struct {
	file, name, path string
	// complete is false for a fragment, which is most likely a patch.
	complete   bool
	sourceKind string
	dependsOn  []string
}

// sync is the spec.sync of a FluxInstance.
type sync struct {
	file, path string
}

func scan(view *source.View) *index {
	x := &index{view: view, dirs: map[string]*directory{}, closures: map[string]map[string]bool{}}
	x.scanDirectory(".")
	return x
}

func (x *index) scanDirectory(dir string) {
	absolute := x.view.Join(dir)
	x.view.Reads.Record(absolute)
	entries, err := os.ReadDir(absolute)
	// What a chart holds is its templates' business.
	if slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == "Chart.yaml" }) && dir != "." {
		return
	}
	d := &directory{}
	x.dirs[dir], x.order = d, append(x.order, dir)
	// What cannot be read may be a cluster's, and the build then says what is wrong with it.
	if err != nil {
		d.manifests = append(d.manifests, dir)
	}
	for _, entry := range entries {
		name, relative := entry.Name(), path.Join(dir, entry.Name())
		isKustomization := slices.Contains(source.KustomizationFileNames, name)
		switch {
		case entry.IsDir():
			if !strings.HasPrefix(name, ".") && name != "node_modules" && name != "testdata" && name != "vendor" || name == ".flux" {
				d.children = append(d.children, relative)
				x.scanDirectory(relative)
			}
		case (isKustomization || source.IsYAML(name)) && !x.view.Ignored(filepath.Join(absolute, name), false):
			content, err := x.view.Read(filepath.Join(absolute, name))
			content = yamlfile.ToUTF8(content)
			if isKustomization {
				x.scanKustomization(d, relative, content)
			} else if err != nil && !errors.Is(err, fs.ErrNotExist) || mayBeManifest(relative, content) {
				d.manifests = append(d.manifests, relative)
				x.scanManifests(relative, content)
			}
		}
	}
}

// mayBeManifest counts a file under clusters that does not parse, so that it cannot hide its cluster.
func mayBeManifest(file string, content []byte) bool {
	if bytes.Contains(content, []byte("apiVersion")) || bytes.Contains(content, []byte("kind:")) {
		return true
	}
	if !strings.Contains("/"+file, "/clusters/") {
		return false
	}
	_, fault := yamlfile.Parse(content)
	return fault != nil
}

// parse is lenient: the build reports what is wrong with a file.
func parse(content []byte) []*yaml.Node {
	if yamlfile.CheckLimits(content) != nil {
		return nil
	}
	documents, _ := yamlfile.Parse(content)
	return documents
}

func (x *index) scanKustomization(d *directory, file string, content []byte) {
	documents := parse(content)
	d.kustomization = file
	for _, document := range documents[:min(len(documents), 1)] {
		d.component = yamlfile.Text(document, "kind") == "Component"
		for _, field := range []string{"resources", "bases", "components", "transformers", "generators", "patchesStrategicMerge", "patches", "patchesJson6902"} {
			for _, entry := range yamlfile.Items(document, field) {
				if name := entry.Value + yamlfile.Text(entry, "path"); name != "" && !source.IsRemote(name) {
					d.references = append(d.references, path.Join(path.Dir(file), name))
				}
			}
		}
	}
}

var documentSeparator = regexp.MustCompile(`(?m)^---`)

func (x *index) scanManifests(file string, content []byte) {
	if !mayNameEntry(content) {
		return
	}
	// Most of a large file, such as Flux's own manifests, need not be parsed, and one bad document hides no other.
	for _, text := range documentSeparator.Split(string(content), -1) {
		if !mayNameEntry([]byte(text)) || strings.Contains(text, "\nkind: CustomResourceDefinition") {
			continue
		}
		for _, document := range parse([]byte(text)) {
			x.scanObject(file, document)
			for _, item := range yamlfile.Items(document, "items") {
				x.scanObject(file, item)
			}
		}
	}
}

func mayNameEntry(content []byte) bool {
	return bytes.Contains(content, []byte("kustomize.toolkit.fluxcd.io/v")) || bytes.Contains(content, []byte("sync:"))
}

func (x *index) scanObject(file string, object *yaml.Node) {
	spec := yamlfile.Get(object, "spec")
	switch kind := yamlfile.Text(object, "kind"); {
	case kind == "Kustomization" && strings.HasPrefix(yamlfile.Text(object, "apiVersion"), "kustomize.toolkit.fluxcd.io/"):
		found := applier{file: file, name: yamlfile.Text(object, "metadata", "name"), sourceKind: yamlfile.Text(spec, "sourceRef", "kind")}
		found.complete = found.sourceKind != "" && yamlfile.Get(spec, "interval") != nil
		if written := yamlfile.Text(spec, "path"); written != "" {
			found.path = clean(written)
		}
		for _, dependency := range yamlfile.Items(spec, "dependsOn") {
			found.dependsOn = append(found.dependsOn, yamlfile.Text(dependency, "name"))
		}
		x.appliers = append(x.appliers, found)
		for _, component := range yamlfile.Items(spec, "components") {
			x.appliers = append(x.appliers, applier{file: file, path: clean(path.Join(found.path, component.Value))})
		}
	case kind == "FluxInstance":
		x.scanInstance(file, spec)
	case kind == "HelmRelease":
		x.scanInstance(file, yamlfile.Get(spec, "values", "instance"))
	}
}

func (x *index) scanInstance(file string, spec *yaml.Node) {
	if written := yamlfile.Text(spec, "sync", "path"); written != "" {
		x.syncs = append(x.syncs, sync{file: file, path: clean(written)})
	}
}

func clean(written string) string {
	if cleaned := path.Join("/", written)[1:]; cleaned != "" {
		return cleaned
	}
	return "."
}

// within reports whether name is dir or lies below it.
func within(dir, name string) bool {
	return dir == "." || name == dir || strings.HasPrefix(name, dir) && name[len(dir)] == '/'
}

// ancestors yields name and each directory above it, the root excepted.
func ancestors(name string) func(func(string) bool) {
	return func(yield func(string) bool) {
		for ; name != "." && name != "/" && yield(name); name = path.Dir(name) {
		}
	}
}
