package render

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Unread is a given value that the chart never reads.
type Unread struct {
	Path []string
	// Meant holds the paths at which the chart reads what it must stand for.
	Meant [][]string
	// Wraps means that the keys below it belong one level up.
	Wraps bool
}

// findUnread returns the values that no template names, and without which the chart renders the same.
// The text alone would miss blocks that are passed through, and the render alone features that are off.
func (in *install) findUnread(setting renderEnv, base execution) []Unread {
	if isCovered(in.Values, in.chart.Values) {
		return nil
	}
	reads := &valueReads{loose: map[string]bool{}, values: in.Values, given: templatesIn(in.Values), scanned: in.loaded.scanTemplates()}
	reads.addChart(&reads.root, in.loaded.chart, in.chart, nil)
	suspects := reads.suspects(in.Values, nil, []*knownValue{&reads.root}, false)
	matters := func(some ...Unread) bool {
		setting.without = some
		_, differs := in.difference(base, in.execute(setting))
		return differs
	}
	if len(suspects) == 0 || !matters(suspects...) {
		return suspects
	}
	slices.SortStableFunc(suspects, func(a, b Unread) int { return min(len(b.Meant), 1) - min(len(a.Meant), 1) })
	return slices.DeleteFunc(suspects[:min(len(suspects), maxProbes)], func(suspect Unread) bool { return matters(suspect) })
}

// isCovered reports whether values only override defaults, or fill blocks that the defaults leave empty.
func isCovered(values, defaults map[string]any) bool {
	for key, value := range values {
		own, known := defaults[key]
		given, _ := value.(map[string]any)
		if below, _ := own.(map[string]any); !known || len(below) > 0 && !isCovered(given, below) {
			return false
		}
	}
	return true
}

// suspects walks given, which lies at a path and under the last of above. passed means that a template hands on a block around it.
func (r *valueReads) suspects(given map[string]any, at []string, above []*knownValue, passed bool) (found []Unread) {
	parent := above[len(above)-1]
	// Many charts hand all their values to a helper, which then picks some by name.
	anyWhole := slices.ContainsFunc(above, func(known *knownValue) bool { return known.whole })
	for _, key := range slices.Sorted(maps.Keys(given)) {
		known, here := parent.below[key], append(slices.Clip(at), key)
		below, _ := given[key].(map[string]any)
		switch {
		case known != nil:
			if !known.opaque && len(known.below) > 0 {
				isChart := known.below["global"] != nil && known.below["global"].opaque
				handed := known.whole && !isChart || anyWhole && r.loose[key]
				found = append(found, r.suspects(below, here, append(slices.Clip(above), known), passed || handed)...)
			}
		case given[key] == nil || isAnchorHolder(key) || fleet.HasPlaceholder(key) || anyWhole && r.loose[key]:
		default:
			suspect := Unread{Path: here}
			siblings := slices.DeleteFunc(slices.Sorted(maps.Keys(parent.below)), func(name string) bool { return passed && given[name] != nil })
			if meant := text.Misspelt(key, siblings); meant != "" && len(key) > 3 {
				suspect.Meant = [][]string{append(slices.Clip(at), meant)}
			} else if passed {
				continue
			} else if suspect.Wraps = len(below) > 1 && fits(below, parent); !suspect.Wraps {
				// Where the right key is given too, nothing is lost.
				suspect.Meant = slices.DeleteFunc(otherLevels(key, below, at, above), func(path []string) bool {
					return fieldpath.ValuesAlong(r.values, path) != nil
				})
			}
			if len(suspect.Meant) > 0 || suspect.Wraps || !anyWhole {
				found = append(found, suspect)
			}
		}
	}
	return found
}

func isAnchorHolder(key string) bool {
	return key == "" || key[0] == '_' || key[0] == '.' || strings.HasPrefix(key, "x-") || strings.Contains(strings.ToLower(key), "anchor")
}

// fits reports whether most keys of a block are among those of a known value.
func fits(block map[string]any, known *knownValue) bool {
	count := 0
	for key := range block {
		if known.below[key] != nil && key != "enabled" {
			count++
		}
	}
	return 2*count > len(block)
}

// otherLevels returns where the chart has the same key: with the two last keys swapped, up to two levels down, or at a level above.
func otherLevels(key string, block map[string]any, at []string, above []*knownValue) (paths [][]string) {
	// Every block has keys like these.
	if slices.Contains([]string{"enabled", "create", "name", "type", "namespace", "port", "labels", "annotations"}, key) {
		return nil
	}
	has := func(parent *knownValue) bool {
		known := parent.below[key]
		return known != nil && !parent.opaque && (len(known.below) == 0 || known.whole || len(block) == 0 ||
			slices.ContainsFunc(slices.Collect(maps.Keys(block)), func(inner string) bool { return known.below[inner] != nil }))
	}
	var descend func(parent *knownValue, at []string, depth int)
	descend = func(parent *knownValue, at []string, depth int) {
		for _, name := range slices.Sorted(maps.Keys(parent.below)) {
			if child := parent.below[name]; depth > 1 && !child.opaque {
				descend(child, append(slices.Clip(at), name), depth-1)
			} else if has(child) {
				paths = append(paths, slices.Concat(at, []string{name, key}))
			}
		}
	}
	// Charts differ on whether it is operator.resources or resources.operator.
	if last := len(at) - 1; last >= 0 && above[last].below[key] != nil && above[last].below[key].below[at[last]] != nil {
		return [][]string{slices.Concat(at[:last], []string{key, at[last]})}
	}
	if descend(above[len(above)-1], at, 1); len(paths) > 0 {
		return paths
	}
	for level := len(above) - 2; level >= 0; level-- {
		if has(above[level]) {
			return [][]string{append(slices.Clone(at[:level]), key)}
		}
	}
	descend(above[len(above)-1], at, 2)
	return paths
}

func remove(values map[string]any, path []string) {
	for _, key := range path[:len(path)-1] {
		values, _ = values[key].(map[string]any)
	}
	delete(values, path[len(path)-1])
}

// Empty describes a chart that has nothing to install.
type Empty struct {
	// Stray is a directory of the chart that holds manifests, if there is one.
	Stray string
}

func (in *install) emptiness() *Empty {
	if len(in.templates) > 0 || len(in.crds) > 0 || len(in.loaded.chart.Dependencies()) > 0 {
		return nil
	}
	for _, file := range in.chart.Files {
		if dir := path.Dir(file.Name); dir != "." && strings.Contains(string(file.Data), "apiVersion:") {
			return &Empty{Stray: dir}
		}
	}
	return &Empty{}
}
