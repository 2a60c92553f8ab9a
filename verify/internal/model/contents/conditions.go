package contents

import (
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
)

// Meets reports whether the item's manifest meets all of a contract's conditions.
func (i *Item) Meets(conditions ...string) bool {
	return i.Object != nil && allHold(i.Object.Object, conditions)
}

// FieldOf returns the path of the first field that meets one of the conditions, or none.
func (i *Item) FieldOf(conditions ...string) []any {
	for _, condition := range conditions {
		if fields := meeting(i.Object.Object, condition); len(fields) > 0 {
			return fields[0].Path
		}
	}
	return nil
}

func allHold(root any, conditions []string) bool {
	return !slices.ContainsFunc(conditions, func(condition string) bool { return len(meeting(root, condition)) == 0 })
}

// meeting returns the fields that meet a condition: a path that is set, or path=value, where {} is an empty mapping.
func meeting(root any, condition string) []fieldpath.Field {
	path, wanted, compares := strings.Cut(condition, "=")
	return slices.DeleteFunc(selectAt(root, path), func(field fieldpath.Field) bool {
		switch value := field.Value.(type) {
		case []any:
			return compares || len(value) == 0
		case map[string]any:
			return compares && (wanted != "{}" || len(value) > 0)
		case nil:
			return true
		default:
			return compares && Scalar(value) != wanted
		}
	})
}
