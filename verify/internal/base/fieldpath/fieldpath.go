// Package fieldpath reads fields of unstructured objects: by a path of keys and indexes, or by a dotted pattern.
package fieldpath

import (
	"fmt"
	"strings"
)

// Get returns what a path of map keys and list indexes leads to, or nil.
func Get(value any, path ...any) any {
	for _, step := range path {
		switch step := step.(type) {
		case string:
			fields, _ := value.(map[string]any)
			value = fields[step]
		case int:
			items, _ := value.([]any)
			if step < 0 || step >= len(items) {
				return nil
			}
			value = items[step]
		default:
			return nil
		}
	}
	return value
}

// Text returns the string at a path, or "".
func Text(value any, path ...any) string {
	text, _ := Get(value, path...).(string)
	return text
}

// List returns the list at a path, or nil.
func List(value any, path ...any) []any {
	list, _ := Get(value, path...).([]any)
	return list
}

// Each is the step of a path that stands for every item of a list.
const Each = "[]"

// Split turns parents[].conditions into parents, [] and conditions.
func Split(path string) []string {
	return strings.Split(strings.ReplaceAll(path, Each, "."+Each), ".")
}

// Join is the inverse of Split.
func Join(steps []string) string {
	return strings.ReplaceAll(strings.Join(steps, "."), "."+Each, Each)
}

// String prints a path as spec.containers[0].name.
func String(path []any) string {
	var name strings.Builder
	for _, step := range path {
		if index, ok := step.(int); ok {
			fmt.Fprintf(&name, "[%d]", index)
		} else {
			fmt.Fprintf(&name, ".%s", step)
		}
	}
	return strings.TrimPrefix(name.String(), ".")
}

// Stable prints a path with each list item named by what it holds, so that it outlasts an edit to the items around it.
func Stable(value any, path []any) string {
	var name strings.Builder
	for _, step := range path {
		value = Get(value, step)
		if _, isIndex := step.(int); isIndex {
			fmt.Fprintf(&name, "[%s %s %s]", Text(value), Text(value, "kind"), Text(value, "name"))
		} else {
			fmt.Fprintf(&name, ".%s", step)
		}
	}
	return name.String()
}
