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
	"sync/atomic"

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
	// unreadInstances are the files with a FluxInstance that does not parse.
	unreadInstances []string
	// completeIn holds the complete appliers of each file, and declaresRepository the files with a GitRepository.
	completeIn         map[string][]applier
	declaresRepository map[string]bool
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
	// mentions are the YAML files that its text names anywhere, comments included.
	mentions []string
	// opaque means that it may give objects that references do not show: remote, generated, or behind a fault.
	opaque bool
}

// applier is a Flux Kustomization as written in a file.
type applier struct {
	file, name, path string
	// complete is false for a fragment, which is most likely a patch.
	complete               bool
	sourceKind, sourceName string
	dependsOn              []string
}

// sync is the spec.sync of a FluxInstance.
type sync struct {
	file, path, sourceKind string
}

func scan(view *source.View) *index {
	x := &index{
		view: view, dirs: map[string]*directory{}, closures: map[string]map[string]bool{},
		completeIn: map[string][]applier{}, declaresRepository: map[string]bool{},
	}
	var scanned atomic.Bool
	go readAhead(view.Tree, view.Disk, &scanned)
	x.scanDirectory(".")
	scanned.Store(true)
	for i, a := range x.appliers {
		if x.appliers[i].path = x.inRepo(a.sourceKind, a.path, a.file); a.complete {
			x.completeIn[a.file] = append(x.completeIn[a.file], x.appliers[i])
		}
	}
	var syncs []sync
	for _, s := range x.syncs {
		for _, dir := range x.expand(applier{file: s.file, path: x.inRepo(s.sourceKind, s.path, s.file)}) {
			syncs = append(syncs, sync{file: s.file, path: dir})
		}
	}
	x.syncs = syncs
	return x
}

// readAhead has a second core fill disk with the files that the scan is about to read.
func readAhead(tree source.Tree, disk *source.Disk, scanned *atomic.Bool) {
	view := source.NewView(tree)
	view.Disk = disk
	view.Walk(view.Root, -1, func(path string, isDir bool) bool {
		if !isDir && source.IsYAML(path) && !scanned.Load() {
			view.Exists(path)
		}
		return isSearched(filepath.Base(path)) && !scanned.Load()
	})
}

func isSearched(dir string) bool {
	return !strings.HasPrefix(dir, ".") && dir != "node_modules" && dir != "testdata" && dir != "vendor" || dir == ".flux"
}

// inRepo returns the directory that a path of a source means. An artifact may be pushed from any directory above the file that names it.
func (x *index) inRepo(sourceKind, dir, file string) string {
	if source.IsPushed(sourceKind) && dir != "" && x.dirs[dir] == nil {
		for above := range ancestors(path.Dir(file)) {
			if x.dirs[path.Join(above, dir)] != nil {
				return path.Join(above, dir)
			}
		}
	}
	return dir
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
		d.manifests, d.opaque = append(d.manifests, dir), true
	}
	for _, entry := range entries {
		name, relative := entry.Name(), path.Join(dir, entry.Name())
		isKustomization := slices.Contains(source.KustomizationFileNames, name)
		switch {
		case entry.IsDir():
			if isSearched(name) {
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
			} else if bytes.Contains(content, []byte("instance:")) {
				// The values of the flux-instance chart, in a file of their own.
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
	documents, _ := yamlfile.ParseWithinLimits(content)
	return documents
}

func (x *index) scanKustomization(d *directory, file string, content []byte) {
	documents := parse(content)
	d.kustomization, d.mentions = file, append(d.mentions, mentionedIn(file, content)...)
	d.opaque = len(documents) == 0 && len(bytes.TrimSpace(content)) > 0 || slices.ContainsFunc(documents, hasUnseenParts)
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

// hasUnseenParts reports whether a kustomization has anything but a header and local resources.
func hasUnseenParts(document *yaml.Node) bool {
	for i := 0; document.Kind == yaml.MappingNode && i+1 < len(document.Content); i += 2 {
		switch key, value := document.Content[i].Value, document.Content[i+1]; key {
		case "apiVersion", "kind", "namespace":
		case "resources":
			if value.Value != "" && value.Tag != "!!null" ||
				slices.ContainsFunc(value.Content, func(entry *yaml.Node) bool { return source.IsRemote(entry.Value) }) {
				return true
			}
		default:
			return true
		}
	}
	return document.Kind != yaml.MappingNode
}

var (
	documentSeparator = regexp.MustCompile(`(?m)^---`)
	templateAction    = regexp.MustCompile(`\{[{%]|[%$]\{`)
)

func (x *index) scanManifests(file string, content []byte) {
	x.declaresRepository[file] = bytes.Contains(content, []byte("\nkind: GitRepository"))
	if !mayNameEntry(content) {
		return
	}
	// Most of a large file, such as Flux's own manifests, need not be parsed, and one bad document hides no other.
	for _, text := range documentSeparator.Split(string(content), -1) {
		if !mayNameEntry([]byte(text)) || strings.Contains(text, "\nkind: CustomResourceDefinition") {
			continue
		}
		documents := parse([]byte(text))
		// No build may list it, and then nothing else would say so. A template is not meant to parse.
		if len(documents) == 0 && strings.Contains("\n"+text, "\nkind: FluxInstance") && !templateAction.MatchString(text) {
			x.unreadInstances = append(x.unreadInstances, file)
		}
		for _, document := range documents {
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
		found.sourceName = yamlfile.Text(spec, "sourceRef", "name")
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
	case kind == "" && yamlfile.Get(object, "instance", "sync", "url") != nil:
		x.scanInstance(file, yamlfile.Get(object, "instance"))
	}
}

func (x *index) scanInstance(file string, spec *yaml.Node) {
	if written := yamlfile.Text(spec, "sync", "path"); written != "" {
		x.syncs = append(x.syncs, sync{file: file, path: clean(written), sourceKind: yamlfile.Text(spec, "sync", "kind")})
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
