// Package trace follows a build through its source files. kustomize keeps no line numbers,
// so this is what ties an object, a field or a failure to the line that caused it.
// It never decides what a build gives.
package trace

import (
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/load/build"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// Place is a line of a file on disk. With no Path it is a line of a field of the Flux Kustomization's own spec.
type Place struct {
	Path string
	Line int
	// Spec is the field's path below spec, and Line counts from 0 at its key.
	Spec []any
}

// Fault is something wrong at a place.
type Fault struct {
	Rule, Message, Fix string
	Place              Place
	// Object is Kind/namespace/name, where one object is at fault.
	Object string
	// About is the name, path or key at fault. See finding.Finding.
	About string
	// Severity is empty for that of the rule.
	Severity finding.Severity
	// Slip is set where a name is misspelt.
	Slip Slip
	// Cause is shared by the faults of one build that one edit may mend. It is empty for a fault that stands alone.
	Cause string
	// NotForFlux marks a failure which shows that the directory is meant to be built by hand.
	NotForFlux bool
}

// Trace is the files of one build, and how they were put together.
type Trace struct {
	view    *source.View
	files   *Files
	request build.Request

	resources []*resource
	patches   []*patch
	images    []imagesEntry
	// faults are those that fail a build, in the order in which kustomize would meet them.
	faults []Fault
	// droppedKeys are the unknown keys of the root file, which Flux drops.
	droppedKeys []Fault
	// skipped is what a build passes over: misspelt components under ignoreMissingComponents, and the tails of documents.
	skipped []Fault
	// rootFile is where a failure is reported when nothing better is known.
	rootFile string
	// references holds the entry that named each path.
	references map[string]Place
	entered    []string
	budget     int
	byName     map[[2]string][]*resource
}

// identity is what a patch's target can tell of an object.
type identity struct{ apiVersion, kind, namespace, name string }

// resource is one manifest, with each identity that it had on the way out.
type resource struct {
	path      string
	node      *yaml.Node
	generated bool
	history   []identity
}

func (r *resource) current() identity { return r.history[len(r.history)-1] }

// maxVisits bounds the walk of a build that failed by including too much.
const maxVisits = 200_000

// New follows a request. It reads only files that the build would read.
func New(files *Files, request build.Request) *Trace {
	t := &Trace{view: source.NewView(request.Tree), files: files, request: request, budget: maxVisits, references: map[string]Place{}}
	t.view.Disk = files.Disk
	t.resources = t.followRoot()
	t.byName = map[[2]string][]*resource{}
	for _, r := range t.resources {
		key := [2]string{r.current().kind, r.current().name}
		t.byName[key] = append(t.byName[key], r)
	}
	return t
}

func (t *Trace) followRoot() []*resource {
	atPath := Place{Spec: []any{"path"}}
	switch t.request.Wrap {
	case build.AsResource:
		return t.include(t.view.Root, t.request.Path, atPath)
	case build.AsComponent:
		return t.component(t.view.Root, t.request.Path, atPath, nil)
	}
	dir, ok := t.directory(t.view.Root, t.view.Rel(t.view.Join(t.request.Path)), atPath)
	if !ok {
		return nil
	}
	t.entered = append(t.entered, dir)
	level := &kustomization{dir: dir, root: true}
	var scope []*resource
	if t.rootFile = t.view.KustomizationIn(dir); t.rootFile != "" {
		level = t.load(t.rootFile, true)
	} else {
		for _, path := range t.view.Manifests(dir) {
			scope = append(scope, t.include(dir, source.Tree{Root: dir}.Rel(path), atPath)...)
		}
	}
	return t.apply(level, scope)
}

// apply runs one kustomization over the resources gathered so far, in kustomize's order.
func (t *Trace) apply(k *kustomization, scope []*resource) []*resource {
	seen := map[identity]*resource{}
	for _, r := range scope {
		t.noteDuplicate(seen, r, Place{})
	}
	for _, entry := range slices.Concat(k.items("resources"), k.items("bases")) {
		included := t.include(k.dir, entry.Value, k.at(entry))
		for _, r := range included {
			t.noteDuplicate(seen, r, k.at(entry))
		}
		scope = append(scope, included...)
	}
	scope = append(scope, t.generated(k)...)
	for _, entry := range k.items("components") {
		scope = t.component(k.dir, entry.Value, k.at(entry), scope)
	}
	if k.root {
		for i, component := range t.request.Spec.Components {
			from, path := Place{Spec: []any{"components", i}}, filepath.Join(k.dir, component)
			if !t.request.Spec.IgnoreMissingComponents || t.view.Exists(path) {
				scope = t.component(k.dir, component, from, scope)
			} else {
				t.noteSkippedComponent(component, path, from)
			}
		}
	}
	t.gatherPatches(k, scope)
	t.rename(k, scope)
	t.gatherImages(k, scope)
	t.gatherTransformers(k, scope)
	return scope
}

func (t *Trace) include(dir, name string, from Place) []*resource {
	path, isDir, ok := t.resolve(dir, name, from)
	switch {
	case !ok:
		return nil
	case isDir:
		return t.enter(path, name, from, false, nil)
	}
	t.noteUnreadTail(path)
	var found []*resource
	for _, node := range objectsIn(t.parse(path)) {
		if t.checkManifest(path, node) {
			found = append(found, &resource{path: path, node: node, history: []identity{identityOf(node)}})
		}
	}
	return found
}

func (t *Trace) component(dir, name string, from Place, scope []*resource) []*resource {
	if path, ok := t.directory(dir, name, from); ok {
		return t.enter(path, name, from, true, scope)
	}
	return scope
}

func (t *Trace) enter(dir, name string, from Place, asComponent bool, scope []*resource) []*resource {
	k := t.open(dir, name, from, asComponent)
	if k == nil {
		return scope
	}
	t.entered = append(t.entered, dir)
	defer func() { t.entered = t.entered[:len(t.entered)-1] }()
	return t.apply(k, scope)
}

func (t *Trace) generated(k *kustomization) []*resource {
	var found []*resource
	for _, kind := range []string{"ConfigMap", "Secret"} {
		for _, entry := range k.items(strings.ToLower(kind[:1]) + kind[1:] + "Generator") {
			for _, file := range slices.Concat(yamlfile.Items(entry, "files"), yamlfile.Items(entry, "envs")) {
				t.resolve(k.dir, file.Value[strings.LastIndex(file.Value, "=")+1:], k.at(file))
			}
			id := identity{apiVersion: "v1", kind: kind, name: yamlfile.Text(entry, "name"), namespace: yamlfile.Text(entry, "namespace")}
			found = append(found, &resource{path: k.path, node: entry, generated: true, history: []identity{id}})
		}
	}
	return found
}

func (t *Trace) rename(k *kustomization, scope []*resource) {
	setting := func(field, override string) string {
		if k.root && override != "" {
			return override
		}
		return yamlfile.Text(k.node, field)
	}
	spec := t.request.Spec
	namespace := setting("namespace", spec.TargetNamespace)
	prefix, suffix := setting("namePrefix", spec.NamePrefix), setting("nameSuffix", spec.NameSuffix)
	if namespace+prefix+suffix == "" {
		return
	}
	for _, r := range scope {
		id := r.current()
		switch {
		case id.kind == "Namespace" && namespace != "":
			id.name = namespace
		case namespace != "":
			id.namespace = namespace
		}
		if id.kind != "Namespace" && id.kind != "CustomResourceDefinition" && id.kind != "APIService" {
			id.name = prefix + id.name + suffix
		}
		r.history = append(r.history, id)
	}
}

func identityOf(node *yaml.Node) identity {
	return identity{
		apiVersion: yamlfile.Text(node, "apiVersion"), kind: yamlfile.Text(node, "kind"),
		namespace: yamlfile.Text(node, "metadata", "namespace"), name: yamlfile.Text(node, "metadata", "name"),
	}
}

func (id identity) String() string { return id.kind + "/" + id.namespace + "/" + id.name }
