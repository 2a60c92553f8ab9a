package contents

import "strings"

// Meets reports whether the item's manifest meets all of a contract's conditions, each a path that is set or path=value.
func (i *Item) Meets(conditions ...string) bool {
	return i.Object != nil && allHold(i.Object.Object, conditions)
}

// FieldOf returns the path of the field that the first of the conditions is about, or none.
func (i *Item) FieldOf(conditions ...string) []any {
	for _, condition := range conditions {
		path, wanted, compares := strings.Cut(condition, "=")
		for _, field := range selectAt(i.Object.Object, path) {
			if !compares || Scalar(field.Value) == wanted {
				return field.Path
			}
		}
	}
	return nil
}
