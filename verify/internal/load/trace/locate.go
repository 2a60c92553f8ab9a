package trace

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

// Spot is where a field was written.
type Spot struct {
	Place
	// Block means that the field is a literal block, whose lines follow its key's.
	Block bool
}

// Locate returns the place that last wrote a field of an object, given as it was built, before substitution.
func (t *Trace) Locate(object *unstructured.Unstructured, path []any) Spot {
	r := t.resourceOf(object)
	if r == nil {
		return Spot{Place: t.Fallback()}
	}
	written := descend(r.node, r.node.Line, object.Object, path)
	best, depth := Spot{Place: Place{Path: r.path, Line: written.line}, Block: written.block}, written.depth
	// Every merge patch repeats the object's name, and none of them writes it.
	if len(path) == 0 || len(path) == 1 && path[0] != "data" || path[0] == "metadata" && (path[1] == "name" || path[1] == "namespace") {
		return best
	}
	for _, p := range t.patches {
		if !slices.Contains(p.selected, r) || !p.labelsAllow(r.node, object.Object) {
			continue
		}
		if found := p.writes(object.Object, path); found.depth > depth || found.depth == len(path) {
			best, depth = Spot{Place: p.at(found.line), Block: found.block && !p.flat}, found.depth
		}
	}
	return best
}

// Fallback is the place for what no line explains.
func (t *Trace) Fallback() Place {
	if t.rootFile != "" {
		return Place{Path: t.rootFile, Line: 1}
	}
	return Place{Spec: []any{"path"}}
}

func builtIdentity(object *unstructured.Unstructured) identity {
	return identity{apiVersion: object.GetAPIVersion(), kind: object.GetKind(), namespace: object.GetNamespace(), name: object.GetName()}
}

func (t *Trace) resourceOf(object *unstructured.Unstructured) *resource {
	id := builtIdentity(object)
	candidates := t.byName[[2]string{id.kind, id.name}]
	if hash := strings.LastIndexByte(id.name, '-'); len(candidates) == 0 && hash > 0 {
		candidates = t.byName[[2]string{id.kind, id.name[:hash]}]
	}
	if len(candidates) == 0 {
		// A patch or a replacement renamed it.
		for _, r := range t.resources {
			if r.current().kind == id.kind {
				candidates = append(candidates, r)
			}
		}
	}
	var best *resource
	bestScore := -1
	for _, r := range candidates {
		score := points(r.current().namespace == id.namespace, 4) + points(r.current().apiVersion == id.apiVersion, 2) +
			points(strings.Contains(id.name, r.history[0].name), 8)
		if score > bestScore {
			best, bestScore = r, score
		}
	}
	return best
}

func points(earned bool, worth int) int {
	if earned {
		return worth
	}
	return 0
}

// reach says how many steps of a path a document holds, and the line of the last.
type reach struct {
	depth, line int
	block       bool
}

// descend follows path through a source node and the built value side by side.
// The built value tells which item of a list is meant, since patches move items.
func descend(node *yaml.Node, line int, built any, path []any) reach {
	found := reach{line: line}
	for _, step := range path {
		var next, marker *yaml.Node
		switch step := step.(type) {
		case string:
			marker, next = yamlfile.Entry(node, step)
		case int:
			marker = matchingItem(yamlfile.Items(node), step, fieldpath.Get(built, step))
			next = yamlfile.Follow(marker)
		}
		if next == nil {
			return found
		}
		node, built = next, fieldpath.Get(built, step)
		found.depth, found.line = found.depth+1, marker.Line
	}
	found.block = node != nil && node.Style&yaml.LiteralStyle != 0
	return found
}

func matchingItem(items []*yaml.Node, index int, built any) *yaml.Node {
	for _, same := range []func(*yaml.Node, any) bool{agrees, sameName} {
		if index >= 0 && index < len(items) && same(items[index], built) {
			return items[index]
		}
		if i := slices.IndexFunc(items, func(item *yaml.Node) bool { return same(item, built) }); i >= 0 {
			return items[i]
		}
	}
	return nil
}

// agrees reports whether the built value has each scalar field of the node.
func agrees(node *yaml.Node, built any) bool {
	node = yamlfile.Follow(node)
	if node.Kind == yaml.ScalarNode {
		_, isText := built.(string)
		return fmt.Sprint(built) == node.Value || !isText && built != nil && node.Tag != "!!str"
	}
	for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
		if value := yamlfile.Follow(node.Content[i+1]); value.Kind == yaml.ScalarNode && value.Tag != "!!null" {
			// kustomize trims a patch, and with it the end of its last block.
			if strings.TrimSpace(fmt.Sprint(fieldpath.Get(built, node.Content[i].Value))) != strings.TrimSpace(value.Value) {
				return false
			}
		}
	}
	return built != nil
}

// sameName matches an item that kustomize changed: by its name, with or without a prefix or a hash, or else by its kind.
func sameName(node *yaml.Node, built any) bool {
	if name := yamlfile.Text(node, "name"); name != "" {
		builtName, _ := fieldpath.Get(built, "name").(string)
		return builtName == name || yamlfile.Text(node, "kind") != "" && strings.Contains(builtName, name)
	}
	kind := yamlfile.Text(node, "kind")
	return kind != "" && fieldpath.Get(built, "kind") == kind
}

func (p *patch) writes(built map[string]any, path []any) reach {
	if p.body.Kind == yaml.MappingNode {
		return descend(p.body, p.body.Line, built, path)
	}
	var best reach
	for _, operation := range p.body.Content {
		verb := yamlfile.Text(operation, "op")
		if verb == "test" || verb == "remove" {
			continue
		}
		if found := operationWrites(operation, built, path); found.depth >= best.depth {
			best = found
		}
	}
	return best
}

func operationWrites(operation *yaml.Node, built any, path []any) reach {
	unescape := strings.NewReplacer("~1", "/", "~0", "~")
	value := yamlfile.Get(operation, "value")
	steps := strings.Split(strings.TrimPrefix(yamlfile.Text(operation, "path"), "/"), "/")
	if len(steps) > len(path) {
		return reach{}
	}
	for i, step := range steps {
		built = fieldpath.Get(built, path[i])
		index, isIndex := path[i].(int)
		switch {
		case !isIndex && path[i] == unescape.Replace(step):
		case isIndex && i == len(steps)-1 && value != nil && agrees(value, built):
		case isIndex && i < len(steps)-1 && (step == strconv.Itoa(index) || step == "-1"):
		default:
			return reach{}
		}
	}
	line := operation.Line
	if key, _ := yamlfile.Entry(operation, "value"); key != nil {
		line = key.Line
	}
	found := descend(value, line, built, path[len(steps):])
	found.depth += len(steps)
	return found
}

// ReferenceTo returns the entry that leads to a path on disk.
func (t *Trace) ReferenceTo(path string) Place {
	if place, ok := t.references[path]; ok && (place.Path != "" || place.Spec[0] != "path") {
		return place
	}
	return t.Fallback()
}
