package fieldpath

import (
	"maps"
	"slices"
)

// Field is a value and the path to it, in the form that Get takes.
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

// Select returns what a dotted path selects, where [] stands for every list item. An empty path selects nothing.
func Select(root any, dotted string) []Field {
	if dotted == "" {
		return nil
	}
	return selectSteps(root, slices.DeleteFunc(Split(dotted), func(step string) bool { return step == "" }))
}

func selectSteps(root any, steps []string) []Field {
	selected := []Field{{Value: root}}
	for _, step := range steps {
		var next []Field
		for _, field := range selected {
			switch value := field.Value.(type) {
			case map[string]any:
				if inner, found := value[step]; found {
					next = append(next, field.child(step, inner))
				}
			case []any:
				for i := 0; step == Each && i < len(value); i++ {
					next = append(next, field.child(i, value[i]))
				}
			}
		}
		selected = next
	}
	return selected
}

// Values is Select without the paths, and takes an empty step for a key.
func Values(root any, dotted string) []any { return ValuesAlong(root, Split(dotted)) }

// ValuesAlong is Values for a path that is already split.
func ValuesAlong(root any, steps []string) []any {
	var values []any
	for _, field := range selectSteps(root, steps) {
		values = append(values, field.Value)
	}
	return values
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
