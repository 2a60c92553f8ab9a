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
	for _, known := range [][]change{changes[k.Kind], nextChanges()[k.Kind]} {
		for _, change := range known {
			if change.since > minor {
				gaps = append(gaps, change.gapsIn(object)...)
			}
		}
	}
	// What lies inside a field that is itself too new is no second fault.
	all := slices.Clone(gaps)
	return slices.DeleteFunc(gaps, func(gap Gap) bool {
		return slices.ContainsFunc(all, func(outer Gap) bool { return outer.covers(gap) })
	})
}

func (c change) gapsIn(object map[string]any) (gaps []Gap) {
	visit(object, c.path, c.optional, func(path []any, value any) {
		switch text, _ := value.(string); {
		case c.with != "" && len(fieldpath.Values(object, c.with)) > 0:
		case c.values == nil:
			gaps = append(gaps, Gap{Path: path, Omitted: c.optional, Since: c.since})
		case slices.Contains(c.values, text):
			gaps = append(gaps, Gap{Path: path, Value: text, Since: c.since})
		}
	})
	return gaps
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

// visit calls found for each value that a dotted pattern names, * being any list item, or with absent for each place
// that lacks only the last key. It runs for every change and object, so a path is made only for what is found.
func visit(value any, pattern string, absent bool, found func(path []any, value any)) {
	if pattern == "" {
		if absent == (value == nil) {
			found(nil, value)
		}
		return
	}
	step, rest, _ := strings.Cut(pattern, ".")
	switch typed := value.(type) {
	case map[string]any:
		visit(typed[step], rest, absent, func(path []any, value any) { found(append([]any{step}, path...), value) })
	case []any:
		for index := 0; step == "*" && index < len(typed); index++ {
			visit(typed[index], rest, absent, func(path []any, value any) { found(append([]any{index}, path...), value) })
		}
	}
}
