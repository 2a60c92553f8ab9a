package config

import (
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

// decoder reads YAML nodes strictly, and keeps the first fault.
type decoder struct{ fault *Error }

func (d *decoder) fail(node *yaml.Node, format string, args ...any) {
	if d.fault == nil {
		d.fault = errorAt(FileName, node.Line, format, args...)
	}
}

// is reports whether the node is of a kind. An empty value is of none, and is no fault.
func (d *decoder) is(node *yaml.Node, kind yaml.Kind, what, shape string) bool {
	value := yamlfile.Follow(node)
	if value.Tag == "!!null" {
		return false
	}
	if value.Kind != kind {
		d.fail(node, "%s must be %s", what, shape)
	}
	return value.Kind == kind
}

// text returns a scalar as it is written, so that 1.30 and 010 keep their digits.
func (d *decoder) text(node *yaml.Node, what string) string {
	if !d.is(node, yaml.ScalarNode, what, "a single value") {
		return ""
	}
	return yamlfile.Follow(node).Value
}

func (d *decoder) nonEmpty(node *yaml.Node, what string) string {
	text := d.text(node, what)
	if strings.TrimSpace(text) == "" {
		d.fail(node, "%s is empty", what)
	}
	return text
}

func (d *decoder) items(node *yaml.Node, what string) []*yaml.Node {
	if !d.is(node, yaml.SequenceNode, what, "a list") {
		return nil
	}
	return yamlfile.Follow(node).Content
}

// pairs visits each key of a mapping once: its own keys, then those that merge keys add.
func (d *decoder) pairs(node *yaml.Node, what string, visit func(key, value *yaml.Node)) {
	seen := map[string]bool{}
	for queue := []*yaml.Node{node}; len(queue) > 0; queue = queue[1:] {
		if !d.is(queue[0], yaml.MappingNode, what, "a mapping of keys to values") {
			continue
		}
		var merged []*yaml.Node
		for pair := range slices.Chunk(yamlfile.Follow(queue[0]).Content, 2) {
			switch key, value := yamlfile.Follow(pair[0]), pair[1]; {
			case key.Tag == "!!merge" && yamlfile.Follow(value).Kind == yaml.SequenceNode:
				merged = append(merged, yamlfile.Follow(value).Content...)
			case key.Tag == "!!merge":
				merged = append(merged, value)
			case !seen[key.Value]:
				seen[key.Value] = true
				visit(key, value)
			}
		}
		queue = slices.Insert(queue, 1, merged...)
	}
}

// fields maps each key that a mapping may hold to its reader.
type fields map[string]func(value *yaml.Node)

func (d *decoder) fields(node *yaml.Node, what string, readers fields) {
	d.pairs(node, what, func(key, value *yaml.Node) {
		if read, known := readers[key.Value]; known {
			read(value)
			return
		}
		known := slices.Sorted(maps.Keys(readers))
		if nearest := text.Nearest(key.Value, known); nearest != "" {
			d.fail(key, "%s has no key %q: did you mean %q?", what, key.Value, nearest)
		}
		d.fail(key, "%s has no key %q: its keys are %s", what, key.Value, strings.Join(known, ", "))
	})
}
