package resolve

import (
	"path/filepath"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/load/trace"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// locator finds the lines behind an object that a Kustomization built.
type locator struct {
	output *output
	// object is as it was built, before substitution.
	object *manifest
}

// Locate implements fleet.Locator.
func (l *locator) Locate(path ...any) finding.Position {
	position, _ := l.locateBlock(path)
	return position
}

// locateBlock also says whether the field is a literal block, whose lines follow the position's.
func (l *locator) locateBlock(path []any) (finding.Position, bool) {
	spot := l.output.built.trace().Locate(l.object.Unstructured, path)
	// The root's object may have been patched by its own spec, and must not be asked where that is for ever.
	if spot.Path == "" && l.output.applier.Object != nil && l.output.applier.Object.Source == l {
		spot = l.output.built.trace().Locate(l.object.Unstructured, nil)
		if spot.Path == "" {
			return l.output.entryPosition(), false
		}
	}
	position, exact := l.output.place(spot.Place)
	return position, exact && spot.Block
}

func (o *output) position(place trace.Place) finding.Position {
	position, _ := o.place(place)
	return position
}

// place turns a place in the artifact, or in the Kustomization's spec, into one in the repo.
func (o *output) place(place trace.Place) (position finding.Position, exact bool) {
	owner := o.applier.Object
	if place.Path != "" {
		file := o.from.origin(place.Path)
		if !o.from.foreign && o.editable(file) {
			return o.positionOf(file, place.Line), true
		}
		place = trace.Place{Spec: []any{"path"}}
	}
	if owner == nil {
		return o.entryPosition(), false
	}
	path := slices.Concat([]any{"spec"}, place.Spec)
	inBuild, ok := owner.Source.(*locator)
	if !ok {
		return owner.Source.Locate(path...), false
	}
	if position, exact = inBuild.locateBlock(path); exact {
		position.Line += place.Line
	}
	return position, exact
}

func (o *output) entryPosition() finding.Position {
	return finding.Position{File: o.entry.Path, Line: 1}
}

// editable reports whether a file is in this repo or in a checkout that the user gave.
func (r *Resolver) editable(file string) bool {
	if source.Contains(r.Scratch, file) {
		return false
	}
	for _, dir := range r.Sources {
		if source.Contains(dir, file) {
			return true
		}
	}
	return source.Contains(r.Root, file)
}

// positionOf returns the position of a line in a file on disk.
func (r *Resolver) positionOf(file string, line int) finding.Position {
	return finding.Position{File: source.Tree{Root: r.Root}.Rel(filepath.Clean(file)), Line: max(line, 1)}
}
