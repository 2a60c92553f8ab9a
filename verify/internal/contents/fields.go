package contents

import (
	"maps"
	"slices"
	"strings"
)

// Field is a value and the path to it, in the form that fleet.Locator takes.
type Field struct {
	Value any
	Path  []any
}

// Text is the value if it is a string, and otherwise empty.
func (f Field) Text() string {
	text, _ := f.Value.(string)
	return text
}

func (f Field) child(step, value any) Field { return Field{value, append(slices.Clip(f.Path), step)} }

// Fields returns what a contract's dotted path selects; [] stands for every list item.
func Fields(root map[string]any, dotted string) []Field {
	if dotted == "" {
		return nil
	}
	selected := []Field{{Value: root}}
	for step := range strings.SplitSeq(strings.ReplaceAll(dotted, "[]", ".[]"), ".") {
		if step == "" {
			continue
		}
		var next []Field
		for _, field := range selected {
			switch value := field.Value.(type) {
			case map[string]any:
				if inner, found := value[step]; found {
					next = append(next, field.child(step, inner))
				}
			case []any:
				for i := 0; step == "[]" && i < len(value); i++ {
					next = append(next, field.child(i, value[i]))
				}
			}
		}
		selected = next
	}
	return selected
}

// Search returns the values at any depth whose key is wanted, in a fixed order.
func Search(root any, wanted func(key string) bool) []Field {
	var found []Field
	var path []any
	var walk func(node any)
	walk = func(node any) {
		switch value := node.(type) {
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				path = append(path, key)
				if wanted(key) {
					found = append(found, Field{value[key], slices.Clone(path)})
				}
				walk(value[key])
				path = path[:len(path)-1]
			}
		case []any:
			for i, item := range value {
				path = append(path, i)
				walk(item)
				path = path[:len(path)-1]
			}
		}
	}
	walk(root)
	return found
}
