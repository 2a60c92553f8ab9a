package dryrun

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

const (
	// searchLevels is how far above and below its place a misplaced field is looked for.
	searchLevels = 2
	// listedFields is the most fields that a fix spells out.
	listedFields = 12
)

// whereItBelongs returns the real field, if any, and the fix for an unknown field of the last of enclosing.
func (f *violationFinder) whereItBelongs(name string, enclosing []ancestor) (meant path, fix string) {
	here := enclosing[len(enclosing)-1]
	known := slices.Sorted(maps.Keys(here.shape.Properties))
	nearest := text.Nearest(name, known)
	// A near spelling is the likelier mistake only when it is very near: otherwise it is the indentation.
	if nearest == "" || !strings.EqualFold(strings.TrimSuffix(nearest, "s"), strings.TrimSuffix(name, "s")) {
		if home, found := f.homeOf(name, enclosing); found {
			return home.with(name), "Move it to " + home.with(name).String() + "."
		}
	}
	switch {
	case nearest != "":
		return here.path.with(nearest), "Rename it to " + nearest + "."
	case len(known) > 0 && len(known) <= listedFields:
		return nil, fmt.Sprintf("Remove it; the fields here are %s.", strings.Join(known, ", "))
	default:
		return nil, "Remove it."
	}
}

// sureName is the name of meant, if that is in the same mapping and no other field there is as near.
func sureName(name string, meant path, enclosing []ancestor) string {
	here := enclosing[len(enclosing)-1]
	if only := text.OnlyNearest(name, slices.Sorted(maps.Keys(here.shape.Properties))); slices.Equal(meant, here.path.with(only)) {
		return only
	}
	return ""
}

// mendFor is empty where the fault has no one right answer.
func (f fault) mendFor(object *fleet.Object) finding.Mend {
	switch {
	case f.Write != "":
		return object.SetAll(f.Write, f.Path...)
	case f.Rename != "" && f.Path[:len(f.Path)-1].with(f.Rename).in(object.Object) == nil:
		return object.Rename(f.Rename, f.Path...)
	}
	return finding.Mend{}
}

// homeOf finds the nearest mapping, above or below, that has a field of this name.
func (f *violationFinder) homeOf(name string, enclosing []ancestor) (path, bool) {
	below := enclosing[len(enclosing)-1:]
	for level := 1; level <= searchLevels; level++ {
		below = f.mappingsIn(below)
		candidates := below
		if index := len(enclosing) - 1 - level; index >= 0 {
			candidates = append([]ancestor{enclosing[index]}, below...)
		}
		for _, candidate := range candidates {
			if _, found := candidate.shape.Properties[name]; found {
				return candidate.path, true
			}
		}
	}
	return nil, false
}

func (f *violationFinder) mappingsIn(parents []ancestor) []ancestor {
	var mappings []ancestor
	for _, parent := range parents {
		for _, name := range slices.Sorted(maps.Keys(parent.shape.Properties)) {
			at, shape := parent.path.with(name), f.resolve(stepInto(parent.shape, name))
			if item := f.resolve(stepInto(shape, 0)); item != nil {
				at, shape = at.with(0), item
			}
			if shape != nil && len(shape.Properties) > 0 && name != "status" && name != "managedFields" {
				mappings = append(mappings, ancestor{at, shape})
			}
		}
	}
	return mappings
}
