package trace

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Layer is a fleet.Layer whose File is a path on disk. With Spec, its addresses start inside the text of that field
// of the Flux Kustomization's spec. With neither, it cannot be edited.
type Layer struct {
	fleet.Layer
	Spec []any
}

// Layers returns the manifest and the patches that have a say in a field of an object, given as it was built.
func (t *Trace) Layers(object *unstructured.Unstructured, path []any) []Layer {
	r := t.resourceOf(object)
	if r == nil || r.generated || len(path) == 0 {
		return nil
	}
	var layers []Layer
	if layer, holds := layerOf(r.node, object.Object, path); holds {
		layer.File = r.path
		layers = append(layers, layer.below(addressOf(t.files.read(r.path).documents, r.node)))
	}
	// Every merge patch repeats what identifies the object, and none of them writes it. One with no target must keep to its apiVersion.
	if path[0] == "kind" || len(path) == 2 && path[0] == "metadata" && (path[1] == "name" || path[1] == "namespace") {
		return layers
	}
	for _, p := range t.patches {
		if !slices.Contains(p.selected, r) || !p.labelsAllow(r.node, object.Object) || path[0] == "apiVersion" && p.target != nil {
			continue
		}
		written, overwrites := p.layers(object.Object, path)
		if overwrites {
			layers = nil
		}
		for _, layer := range written {
			layer.Shared, layer.Spec, layer.File = len(p.selected) > 1 || p.shared, p.origin.Spec, p.origin.Path
			layers = append(layers, layer.below(t.addressOfPatch(p)))
		}
	}
	return layers
}

// below puts the layer's addresses under that of its own root. With none, the layer cannot be edited.
func (l Layer) below(root []string) Layer {
	if root == nil {
		l.File, l.Spec = "", nil
	}
	l.Address, l.Removal = slices.Concat(root, l.Address), slices.Concat(root, l.Removal)
	return l
}

// layerOf follows path through a node. It does not hold if the path goes through a list's item that the node lacks.
func layerOf(node *yaml.Node, built any, path []any) (layer Layer, holds bool) {
	for _, step := range path {
		name := fmt.Sprint(step)
		built = fieldpath.Get(built, step)
		if index, isIndex := step.(int); isIndex {
			items := yamlfile.Items(node)
			if node = writtenItem(items, index, built); node == nil {
				return layer, false
			}
			name = strconv.Itoa(slices.Index(items, node))
		} else {
			node = yamlfile.Get(node, name)
		}
		if layer.Address = append(layer.Address, name); node != nil {
			layer.Depth++
		}
	}
	layer.Removal = layer.Address
	return layer, true
}

// writtenItem also takes the item in the same place, for one that kustomize has rewritten in a list of scalars.
func writtenItem(items []*yaml.Node, index int, built any) *yaml.Node {
	if item := matchingItem(items, index, built); item != nil {
		return item
	}
	if index < len(items) && strings.Contains(items[index].Value, "${") {
		return items[index]
	}
	return nil
}

// layers returns the parts of a patch that have a say in a field, and whether they void what came before.
func (p *patch) layers(built map[string]any, path []any) (layers []Layer, overwrites bool) {
	if p.body.Kind == yaml.MappingNode {
		if isNulled(p.body, path) {
			return nil, true
		}
		if layer, holds := layerOf(p.body, built, path); holds {
			// A merge patch replaces a custom resource's lists whole.
			return []Layer{layer}, slices.ContainsFunc(path, func(step any) bool { _, isIndex := step.(int); return isIndex })
		}
		return nil, false
	}
	for i, operation := range p.body.Content {
		verb, steps := yamlfile.Text(operation, "op"), strings.Count(yamlfile.Text(operation, "path"), "/")
		if verb != "add" && verb != "replace" || steps == 0 || steps > len(path) || operationWrites(operation, built, path).depth < steps {
			continue
		}
		if layer, holds := layerOf(yamlfile.Get(operation, "value"), fieldpath.Get(built, path[:steps]...), path[steps:]); holds {
			layer = layer.below([]string{strconv.Itoa(i), "value"})
			if layer.Depth += steps; steps == len(path) {
				layer.Removal = layer.Address[:1]
			}
			layers = []Layer{layer}
		}
	}
	return layers, len(layers) > 0
}

// isNulled reports whether a merge patch deletes the field, or what holds it.
func isNulled(node *yaml.Node, path []any) bool {
	for _, step := range path {
		if node = yamlfile.Get(node, fmt.Sprint(step)); node != nil && node.Tag == "!!null" {
			return true
		}
	}
	return false
}

// addressOfPatch finds a patch's body among the nodes of its file, which are parsed once and so are the same.
func (t *Trace) addressOfPatch(p *patch) []string {
	inText := func(text string) []string { return addressOf(t.files.parse([]byte(text)).documents, p.body) }
	if p.origin.Path == "" {
		if index, ok := p.origin.Spec[1].(int); ok && index < len(t.request.Spec.Patches) {
			return inText(t.request.Spec.Patches[index].Patch)
		}
		return nil
	}
	documents := t.files.read(p.origin.Path).documents
	if p.origin.Line == 0 {
		return addressOf(documents, p.body)
	}
	var inner []string
	outer := search(&yaml.Node{Kind: yaml.SequenceNode, Content: documents}, func(node *yaml.Node) bool {
		if node.Kind == yaml.ScalarNode && node.Line == p.origin.Line {
			inner = inText(node.Value)
		}
		return inner != nil
	})
	return slices.Concat(outer, inner)
}

func addressOf(documents []*yaml.Node, wanted *yaml.Node) []string {
	if i := slices.Index(documents, wanted); i >= 0 {
		return []string{strconv.Itoa(i)}
	}
	return search(&yaml.Node{Kind: yaml.SequenceNode, Content: documents}, func(node *yaml.Node) bool { return node == wanted })
}

// search returns the address of the first value below node that matches.
func search(node *yaml.Node, matches func(*yaml.Node) bool) []string {
	for i, child := range node.Content {
		step := strconv.Itoa(i)
		if node.Kind == yaml.MappingNode {
			if i%2 == 0 {
				continue
			}
			step = node.Content[i-1].Value
		}
		if matches(child) {
			return []string{step}
		}
		if rest := search(child, matches); rest != nil {
			return append([]string{step}, rest...)
		}
	}
	return nil
}

// Listings returns the kustomization files through which an object is built, the innermost first, with paths on disk.
// The last has no File: it stands for the components in the Flux Kustomization's spec.
func (t *Trace) Listings(object *unstructured.Unstructured) (listings []fleet.Listing) {
	r := t.resourceOf(object)
	if r == nil {
		return nil
	}
	for file := t.references[r.path].Path; file != ""; file = t.references[filepath.Dir(file)].Path {
		if slices.ContainsFunc(listings, func(other fleet.Listing) bool { return other.File == file }) {
			break
		}
		dir := filepath.Dir(file)
		listings = append(listings, fleet.Listing{
			File: file, Dir: dir, Address: []string{"0", "components"}, Components: t.withMembers(dir, t.componentsIn(file), nil),
		})
	}
	dir := t.view.Join(t.request.Path)
	return append(listings, fleet.Listing{Dir: dir, InSpec: true, Components: t.withMembers(dir, t.request.Spec.Components, nil)})
}

func (t *Trace) componentsIn(file string) (names []string) {
	for _, document := range t.files.read(file).documents {
		for _, item := range yamlfile.Items(document, "components") {
			names = append(names, item.Value)
		}
	}
	return names
}

// withMembers adds to found the directories of the named components, and of those that they list.
func (t *Trace) withMembers(dir string, names, found []string) []string {
	for _, name := range names {
		component := filepath.Join(dir, name)
		if _, built := t.references[component]; !built || slices.Contains(found, component) {
			continue
		}
		found = append(found, component)
		for _, file := range konfig.RecognizedKustomizationFileNames() {
			found = t.withMembers(component, t.componentsIn(filepath.Join(component, file)), found)
		}
	}
	return found
}
