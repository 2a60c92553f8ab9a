package yamlfile

import "go.yaml.in/yaml/v3"

// Follow returns the node that an alias stands for, and any other node as it is.
func Follow(node *yaml.Node) *yaml.Node {
	if node != nil && node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// Entry returns the key and the value of a mapping's field, looking through merge keys. Both are nil if it is absent.
// The node must have passed CheckLimits.
func Entry(mapping *yaml.Node, name string) (key, value *yaml.Node) {
	mapping = Follow(mapping)
	if mapping == nil || mapping.Kind != yaml.MappingNode {
		return nil, nil
	}
	var merged []*yaml.Node
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		key, value = mapping.Content[i], Follow(mapping.Content[i+1])
		switch {
		case key.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		case key.Tag == "!!merge":
			merged = append(merged, value)
		case Follow(key).Value == name:
			return key, value
		}
	}
	for _, other := range merged {
		if key, value = Entry(other, name); key != nil {
			return key, value
		}
	}
	return nil, nil
}

// Get returns the node at a path of field names, or nil.
func Get(node *yaml.Node, path ...string) *yaml.Node {
	for _, name := range path {
		_, node = Entry(node, name)
	}
	return Follow(node)
}

// Text returns the scalar at a path, or "".
func Text(node *yaml.Node, path ...string) string {
	if node = Get(node, path...); node != nil && node.Kind == yaml.ScalarNode && node.Tag != "!!null" {
		return node.Value
	}
	return ""
}

// Items returns the items of the list at a path.
func Items(node *yaml.Node, path ...string) []*yaml.Node {
	if node = Get(node, path...); node != nil && node.Kind == yaml.SequenceNode {
		return node.Content
	}
	return nil
}

// RepeatedKey returns the second occurrence of a key that one mapping holds twice, or nil.
func RepeatedKey(node *yaml.Node) *yaml.Node {
	seen := map[string]bool{}
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 && child.Tag != "!!merge" {
			if seen[child.Value] {
				return child
			}
			seen[child.Value] = true
		}
		if repeated := RepeatedKey(child); repeated != nil {
			return repeated
		}
	}
	return nil
}
