package fluxcrds

import (
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
)

// Gap is a use of something that came with a later Flux release.
type Gap struct {
	// Path holds map keys and list indexes.
	Path []any
	// Value is set when the field is old and only this value is new.
	Value string
	// Omitted means that the field is absent, and was required until then.
	Omitted bool
	// Since is the first Flux 2.x release that accepts it.
	Since int
}

// Gaps returns what the object uses that Flux 2.minor lacks.
func (k Kind) Gaps(object map[string]any, minor int) []Gap {
	var gaps []Gap
	for _, change := range k.changesAfter(minor) {
		if change.with != "" && len(fieldpath.Values(object, change.with)) > 0 {
			continue
		}
		visit(object, nil, strings.Split(change.path, "."), func(path []any, value any) {
			text, _ := value.(string)
			switch {
			case change.optional != (value == nil):
			case change.values == nil:
				gaps = append(gaps, Gap{Path: path, Omitted: change.optional, Since: change.since})
			case slices.Contains(change.values, text):
				gaps = append(gaps, Gap{Path: path, Value: text, Since: change.since})
			}
		})
	}
	// What lies inside a field that is itself too new is no second fault.
	all := slices.Clone(gaps)
	return slices.DeleteFunc(gaps, func(gap Gap) bool {
		return slices.ContainsFunc(all, func(outer Gap) bool { return outer.covers(gap) })
	})
}

func (k Kind) changesAfter(minor int) []change {
	later := slices.DeleteFunc(slices.Clone(changes[k.Kind]), func(c change) bool { return c.since <= minor })
	if minor <= GeneratedMinor {
		later = append(later, nextChanges()[k.Kind]...)
	}
	return later
}

func (g Gap) covers(other Gap) bool {
	switch {
	case g.Value != "" || g.Omitted:
		return false
	case len(g.Path) == len(other.Path):
		return other.Value != "" && slices.Equal(g.Path, other.Path)
	default:
		return len(g.Path) < len(other.Path) && slices.Equal(g.Path, other.Path[:len(g.Path)])
	}
}

// visit calls found for each place that pattern names, * being any list item. The value is nil where only the last key is absent.
func visit(value any, at []any, pattern []string, found func(path []any, value any)) {
	if len(pattern) == 0 {
		found(slices.Clone(at), value)
		return
	}
	switch typed := value.(type) {
	case map[string]any:
		visit(typed[pattern[0]], append(at, pattern[0]), pattern[1:], found)
	case []any:
		if pattern[0] == "*" {
			for index, item := range typed {
				visit(item, append(at, index), pattern[1:], found)
			}
		}
	}
}
