package yamlfile

import (
	"math"

	"go.yaml.in/yaml/v3"
)

const (
	mergeTag = "!!merge"
	nullTag  = "!!null"
)

// Pair is one entry of a mapping.
type Pair struct{ Key, Value *yaml.Node }

// Pairs returns a mapping's entries with aliases followed and merge keys applied. Other nodes have none.
func Pairs(node *yaml.Node) []Pair {
	node = Follow(node)
	if node == nil || node.Kind != yaml.MappingNode {
		return nil
	}
	var own, merged []Pair
	for i := 0; i+1 < len(node.Content); i += 2 {
		key, value := Follow(node.Content[i]), Follow(node.Content[i+1])
		switch {
		case key.Tag != mergeTag:
			own = append(own, Pair{key, value})
		case value.Kind == yaml.SequenceNode:
			for _, source := range value.Content {
				merged = append(merged, Pairs(source)...)
			}
		default:
			merged = append(merged, Pairs(value)...)
		}
	}
	if len(merged) == 0 {
		return own
	}
	seen := map[string]bool{}
	var pairs []Pair
	for _, pair := range append(own, merged...) {
		if !seen[pair.Key.Value] {
			seen[pair.Key.Value] = true
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// Value converts a node to the types of an unstructured object. Timestamps stay text.
func Value(node *yaml.Node) any {
	node = Follow(node)
	switch node.Kind {
	case yaml.MappingNode:
		object := make(map[string]any, len(node.Content)/2)
		for _, pair := range Pairs(node) {
			object[pair.Key.Value] = Value(pair.Value)
		}
		return object
	case yaml.SequenceNode:
		list := make([]any, len(node.Content))
		for i, item := range node.Content {
			list[i] = Value(item)
		}
		return list
	}
	switch node.ShortTag() {
	case nullTag:
		return nil
	case "!!bool":
		var value bool
		if node.Decode(&value) == nil {
			return value
		}
	case "!!int", "!!float":
		var whole int64
		var number float64
		if node.Decode(&number) != nil || math.IsInf(number, 0) || math.IsNaN(number) {
			break
		}
		if number == math.Trunc(number) && node.Decode(&whole) == nil {
			return whole
		}
		return number
	}
	return node.Value
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == nullTag }
