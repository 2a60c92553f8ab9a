package trace

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/apis/kustomize"
	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/memo"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// patch is one merge patch or one list of JSON operations.
type patch struct {
	body *yaml.Node
	// origin is where line 0 of the body would be. With flat, all of the body is at origin.
	origin Place
	flat   bool
	// target is nil for a merge patch that names its own object.
	target   *kustomize.Selector
	targetAt Place
	// shared marks a patch that is written for many builds, and may rightly match nothing in this one.
	shared bool
	// changesName and changesKind are the options that let a merge patch rename what it selects.
	changesName, changesKind bool
	// scope is what was in the build when the patch ran, and selected what it could have matched, labels aside.
	scope, selected []*resource
}

func (p *patch) at(line int) Place {
	place := p.origin
	if !p.flat {
		place.Line += line
	}
	return place
}

// about identifies a patch by what it is for. Fingerprints hold the result, so its form must never change.
func (p *patch) about() string {
	s := p.wanted()
	return strings.Join([]string{s.Group, s.Version, s.Kind, s.Namespace, s.Name, s.LabelSelector, s.AnnotationSelector}, "/")
}

func (t *Trace) gatherPatches(k *kustomization, scope []*resource) {
	for _, entry := range k.items("patchesStrategicMerge") {
		base := patch{targetAt: k.at(entry), shared: k.isComponent()}
		if strings.Contains(entry.Value, "\n") {
			t.addInline(base, k.path, entry, scope)
		} else {
			t.addFile(base, k, entry, scope)
		}
	}
	for _, entry := range k.items("patches") {
		t.addEntry(k, entry, k.isComponent(), scope)
	}
	if k.root {
		for i, entry := range t.request.Spec.Patches {
			// A parent's patch often gives every child the same nameless patches.
			base := patch{target: entry.Target, shared: entry.Target != nil && entry.Target.Name == ""}
			base.targetAt, base.origin = Place{Spec: []any{"patches", i, "target"}}, Place{Spec: []any{"patches", i, "patch"}}
			t.addText(base, entry.Patch, scope)
		}
	}
	for _, entry := range k.items("patchesJson6902") {
		t.addEntry(k, entry, k.isComponent(), scope)
	}
}

func (t *Trace) gatherTransformers(k *kustomization, scope []*resource) {
	for _, entry := range k.items("replacements") {
		if file := yamlfile.Get(entry, "path"); file != nil {
			t.readReferenced(k, file)
		}
	}
	for _, entry := range slices.Concat(k.items("configurations"), k.items("crds")) {
		t.readReferenced(k, entry)
	}
	for _, entry := range k.items("transformers") {
		if strings.Contains(entry.Value, "\n") {
			continue
		}
		path, documents := t.readReferenced(k, entry)
		for _, document := range documents {
			if yamlfile.Text(document, "kind") == "PatchTransformer" {
				t.addEntry(&kustomization{path: path, dir: k.dir}, document, k.isComponent(), scope)
			}
		}
	}
}

func (t *Trace) readReferenced(k *kustomization, name *yaml.Node) (string, []*yaml.Node) {
	path, isDir, ok := t.resolve(k.dir, name.Value, k.at(name))
	if !ok || isDir {
		return "", nil
	}
	return path, t.parse(path)
}

func (t *Trace) addEntry(k *kustomization, entry *yaml.Node, shared bool, scope []*resource) {
	base := patch{shared: shared, targetAt: k.at(entry)}
	if key, target := yamlfile.Entry(entry, "target"); key != nil && target.Kind == yaml.MappingNode {
		text := func(field string) string { return yamlfile.Text(target, field) }
		base.targetAt = k.at(key)
		base.target = &kustomize.Selector{
			Group: text("group"), Version: text("version"), Kind: text("kind"), Name: text("name"), Namespace: text("namespace"),
			LabelSelector: text("labelSelector"), AnnotationSelector: text("annotationSelector"),
		}
	}
	base.changesName = yamlfile.Text(entry, "options", "allowNameChange") == "true"
	base.changesKind = yamlfile.Text(entry, "options", "allowKindChange") == "true"
	if file := yamlfile.Get(entry, "path"); file != nil {
		t.addFile(base, k, file, scope)
	} else if text := yamlfile.Get(entry, "patch"); text != nil {
		t.addInline(base, k.path, text, scope)
	}
}

func (t *Trace) addFile(base patch, k *kustomization, name *yaml.Node, scope []*resource) {
	path, documents := t.readReferenced(k, name)
	base.origin = Place{Path: path}
	t.addDocuments(base, documents, scope)
}

func (t *Trace) addInline(base patch, path string, text *yaml.Node, scope []*resource) {
	base.origin, base.flat = Place{Path: path, Line: text.Line}, text.Style&yaml.LiteralStyle == 0
	t.addText(base, text.Value, scope)
}

func (t *Trace) addText(base patch, text string, scope []*resource) {
	parsed := t.files.parse([]byte(text))
	if parsed.fault != nil {
		t.fail(ruleid.YAMLInvalid, base.at(parsed.fault.Line), base.about(), "the patch is invalid YAML: "+parsed.fault.Cause,
			"Correct the YAML at or just before this line.")
	}
	t.addDocuments(base, parsed.documents, scope)
}

func (t *Trace) addDocuments(base patch, documents []*yaml.Node, scope []*resource) {
	for _, body := range documents {
		p := base
		p.body, p.scope = body, slices.Clip(scope)
		selects := p.selector()
		for _, r := range scope {
			if slices.ContainsFunc(r.history, selects) {
				p.selected = append(p.selected, r)
				if id := p.renamed(r.current()); id != r.current() && p.labelsAllow(r.node, nil) {
					r.history = append(r.history, id)
				}
			}
		}
		t.patches = append(t.patches, &p)
	}
}

// renamed returns the identity that the patch leaves an object with.
func (p *patch) renamed(id identity) identity {
	if p.body.Kind == yaml.MappingNode {
		own := identityOf(p.body)
		if p.changesName {
			id.name = cmp.Or(own.name, id.name)
		}
		if p.changesKind {
			id.kind = cmp.Or(own.kind, id.kind)
		}
		return id
	}
	fields := map[string]*string{"/apiVersion": &id.apiVersion, "/kind": &id.kind, "/metadata/namespace": &id.namespace, "/metadata/name": &id.name}
	for _, operation := range p.body.Content {
		verb := yamlfile.Text(operation, "op")
		if field := fields[yamlfile.Text(operation, "path")]; field != nil && (verb == "add" || verb == "replace") {
			*field = yamlfile.Text(operation, "value")
		}
	}
	return id
}

func (p *patch) selector() func(identity) bool {
	if p.target != nil {
		return matcher(*p.target)
	}
	own := identityOf(p.body)
	return func(id identity) bool {
		return id.kind == own.kind && id.name == own.name && id.apiVersion == own.apiVersion &&
			(id.namespace == own.namespace || id.namespace+own.namespace == "default")
	}
}

// matcher matches as kustomize does: each field is an anchored regular expression.
func matcher(target kustomize.Selector) func(identity) bool {
	group, version, kind := anchored(target.Group), anchored(target.Version), anchored(target.Kind)
	name, namespace := anchored(target.Name), anchored(target.Namespace)
	return func(id identity) bool {
		if !kind(id.kind) || !name(id.name) || !namespace(id.namespace) && (id.namespace != "" || !namespace("default")) {
			return false
		}
		parsed, _ := schema.ParseGroupVersion(id.apiVersion)
		return group(parsed.Group) && version(parsed.Version)
	}
}

func anchored(pattern string) func(string) bool {
	if pattern == regexp.QuoteMeta(pattern) {
		return func(text string) bool { return pattern == "" || text == pattern }
	}
	compiled, err := regexp.Compile("^(?:" + pattern + ")$")
	return func(text string) bool { return err != nil || compiled.MatchString(text) }
}

// labelsAllow reports whether the target's selectors accept the object as written, or as built.
func (p *patch) labelsAllow(written *yaml.Node, built map[string]any) bool {
	if p.target == nil {
		return true
	}
	for field, text := range map[string]string{"labels": p.target.LabelSelector, "annotations": p.target.AnnotationSelector} {
		if selector := selectorOf(text); selector != nil && !selector.Matches(writtenSet(written, field)) && !selector.Matches(builtSet(built, field)) {
			return false
		}
	}
	return true
}

var selectors memo.Map[string, labels.Selector]

// selectorOf returns nil for a text that is empty or no selector.
func selectorOf(text string) labels.Selector {
	return selectors.Get(text, func() labels.Selector {
		if selector, err := labels.Parse(text); text != "" && err == nil {
			return selector
		}
		return nil
	})
}

func writtenSet(node *yaml.Node, field string) labels.Set {
	set := labels.Set{}
	if mapping := yamlfile.Get(node, "metadata", field); mapping != nil {
		_ = mapping.Decode(&set)
	}
	return set
}

func builtSet(object map[string]any, field string) labels.Set {
	set := labels.Set{}
	metadata, _ := object["metadata"].(map[string]any)
	values, _ := metadata[field].(map[string]any)
	for key, value := range values {
		set[key], _ = value.(string)
	}
	return set
}
