package resolve

import (
	"maps"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/load/trace"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Layers implements fleet.Editor.
func (l *locator) Layers(path ...any) []fleet.Layer {
	var layers []fleet.Layer
	for _, found := range l.output.built.trace().Layers(l.object.Unstructured, path) {
		layer := found.Layer
		if found.Spec != nil {
			text, _ := l.inOwnersSpec(found.Spec...)
			layer.File, layer.Shared = text.File, layer.Shared || text.Shared
			layer.Address, layer.Removal = slices.Concat(text.Address, layer.Address), slices.Concat(text.Address, layer.Removal)
		} else {
			layer.File = l.output.inRepo(layer.File)
		}
		layers = append(layers, layer)
	}
	return layers
}

// inOwnersSpec returns the layer that sets a field in the spec of the Kustomization that builds the object.
func (l *locator) inOwnersSpec(below ...any) (fleet.Layer, bool) {
	path := slices.Concat([]any{"spec"}, below)
	owner := l.output.applier.Object
	if owner == nil {
		return fleet.Layer{}, false
	}
	if builder, ok := owner.Source.(*locator); ok && builder.output == l.output {
		// A root that applies itself must not be asked for ever, so only its own manifest counts.
		for _, found := range l.output.built.trace().Layers(builder.object.Unstructured, path) {
			if found.File = l.output.inRepo(found.File); found.Spec == nil && found.Depth == len(path) {
				return found.Layer, true
			}
		}
		return fleet.Layer{}, false
	}
	for _, layer := range slices.Backward(owner.Layers(path...)) {
		if layer.Depth == len(path) {
			return layer, true
		}
	}
	return fleet.Layer{}, false
}

// Listings implements fleet.Editor.
func (l *locator) Listings() []fleet.Listing {
	var listings []fleet.Listing
	for _, listing := range l.output.built.trace().Listings(l.object.Unstructured) {
		if listing.File != "" {
			listing.File = l.output.inRepo(listing.File)
		} else if layer, found := l.inOwnersSpec("components"); found {
			listing.File, listing.Address = layer.File, layer.Address
		}
		// A composed artifact has another layout than the repo, so a path between two of its directories cannot be told.
		if listing.File == "" || !source.Contains(l.output.Root, listing.Dir) {
			continue
		}
		listing.Dir = l.output.inRepo(listing.Dir)
		for i, dir := range listing.Components {
			listing.Components[i] = l.output.inRepo(dir)
		}
		listings = append(listings, listing)
	}
	return listings
}

// inRepo turns a path in the artifact into one relative to the root, or into nothing if it is not this repo's.
func (o *output) inRepo(path string) string {
	file := o.from.origin(path)
	if path == "" || o.from.foreign || source.Contains(o.Scratch, file) || !source.Contains(o.Root, file) {
		return ""
	}
	return o.positionOf(file, 1).File
}

// correction is the mend of a fault that is a misspelt name, and is empty for any other.
func (o *output) correction(fault trace.Fault) finding.Mend {
	if fault.Slip.Meant == "" {
		return finding.Mend{}
	}
	if owner := o.applier.Object; fault.Place.Path == "" && owner != nil {
		path := slices.Concat([]any{"spec"}, fault.Place.Spec)
		if fault.Slip.Key != "" {
			path = append(path, fault.Slip.Key)
		}
		if corrected := fault.Slip.In(fieldpath.Text(owner.Object, path...)); corrected != "" {
			return owner.Set(corrected, path...)
		}
	} else if change, found := o.built.trace().Correction(fault); found && o.inRepo(fault.Place.Path) != "" {
		return finding.Mend{Changes: []finding.Change{{File: o.inRepo(fault.Place.Path), Change: change}}}
	}
	return finding.Mend{}
}

// sourceCorrection is the mend of a reference to a source that differs from exactly one known source in exactly one field.
func sourceCorrection(object *fleet.Object, ref sourceRef, known []sourceRef, path []any) finding.Mend {
	// A chartRef leads to the reference only through a HelmChart.
	if fieldpath.Text(object.Object, append(slices.Clip(path), "name")...) != ref.name {
		return finding.Mend{}
	}
	var neighbours []string
	corrections := map[[2]string]bool{}
	for _, other := range known {
		switch sameKind, sameNamespace := other.kind == ref.kind, other.namespace == ref.namespace; {
		case sameKind && sameNamespace:
			neighbours = append(neighbours, other.name)
		case other.name == ref.name && sameKind:
			corrections[[2]string{"namespace", other.namespace}] = true
		case other.name == ref.name && sameNamespace:
			corrections[[2]string{"kind", other.kind}] = true
		}
	}
	if meant := text.OnlyNearest(ref.name, neighbours); meant != "" {
		corrections[[2]string{"name", meant}] = true
	}
	if only := slices.Collect(maps.Keys(corrections)); len(only) == 1 {
		return object.Set(only[0][1], append(slices.Clip(path), only[0][0])...)
	}
	return finding.Mend{}
}
