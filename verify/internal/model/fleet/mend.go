package fleet

import (
	"encoding/json"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamledit"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// Layer is a manifest or a patch that has a say in a field of an object.
type Layer struct {
	// File is relative to the root. It is empty for what is not in this repo, or is made by a template.
	File string
	// Address is where the field stands in the file, or would: see yamledit.Change. Removal is what to take out to be rid of it.
	Address, Removal []string
	// Depth is how many steps of the field's path the layer holds.
	Depth int
	// Shared marks a patch that other objects get too.
	Shared bool
}

// Listing is a kustomization file through which an object is built, or the spec of its Flux Kustomization.
type Listing struct {
	// File and Address are those of its list of components. Dir is what the list's paths start from.
	File, Dir string
	Address   []string
	InSpec    bool
	// Components holds the directories of all that it lists, directly or through others. Every path is relative to the root.
	Components []string
}

// Editor is the Locator of an object that is built from files.
type Editor interface {
	// Layers returns them in the order of the build, without those that a later one overwrites whole.
	Layers(path ...any) []Layer
	// Listings returns those that are in this repo, the innermost first.
	Listings() []Listing
}

const (
	notInRepo   = "the field is not written in a manifest of this repo"
	sharedPatch = "the field comes from a patch that other objects get too"
)

// Layers is empty for an object that is not built from files.
func (o *Object) Layers(path ...any) []Layer {
	if o == nil {
		return nil
	}
	if editor, ok := o.Source.(Editor); ok {
		return editor.Layers(path...)
	}
	return nil
}

// Listings is empty for an object that is not built from files.
func (o *Object) Listings() []Listing {
	if o == nil {
		return nil
	}
	if editor, ok := o.Source.(Editor); ok {
		return editor.Listings()
	}
	return nil
}

// writer returns the layer that last sets the field. Where none does, it is the first in the repo that is the object's alone.
func (o *Object) writer(path []any) Layer {
	layers := o.Layers(path...)
	for _, layer := range slices.Backward(layers) {
		if layer.Depth == len(path) {
			return layer
		}
	}
	if i := slices.IndexFunc(layers, func(layer Layer) bool { return layer.File != "" && !layer.Shared }); i >= 0 {
		return layers[i]
	}
	if len(layers) > 0 {
		return layers[0]
	}
	return Layer{}
}

// Set is the mend that gives a field a scalar value, in the file that really sets it, which may be a patch of many objects.
// Like the other mends it may be called on nil, and a value is anything that encodes as JSON.
func (o *Object) Set(value any, path ...any) finding.Mend {
	return o.writer(path).mend(yamledit.Set, value)
}

// Correct is the mend that replaces a misspelt name with the only candidate that it can stand for. It is empty if that is not sure.
func (o *Object) Correct(written string, candidates []string, path ...any) finding.Mend {
	if meant := text.OnlyNearest(written, candidates); meant != "" {
		return o.Set(meant, path...)
	}
	return finding.Mend{}
}

// SetAll is Set in every file that sets the field.
func (o *Object) SetAll(value any, path ...any) finding.Mend {
	mend := o.Set(value, path...)
	for _, layer := range o.Layers(path...) {
		if layer.Depth == len(path) {
			mend = finding.Together(mend, layer.mend(yamledit.Set, value))
		}
	}
	return mend
}

// SetBeside is Set, but a field that nothing sets goes into the manifest or patch that sets the field at neighbour.
func (o *Object) SetBeside(neighbour []any, value any, path ...any) finding.Mend {
	layer, near := o.writer(path), o.writer(neighbour)
	if layer.Depth < len(path) && near.Depth == len(neighbour) {
		for _, other := range o.Layers(path...) {
			if shared := len(other.Address) - len(path); other.File == near.File && shared > 0 && shared == len(near.Address)-len(neighbour) &&
				slices.Equal(other.Address[:shared], near.Address[:shared]) {
				layer = other
			}
		}
	}
	return layer.mend(yamledit.Set, value)
}

// Append is the mend that adds an item to a list, which it creates if need be.
func (o *Object) Append(item any, path ...any) finding.Mend {
	return o.writer(path).mend(yamledit.Append, item)
}

// Alone returns the mend of the field at path, unless making it would change other objects too.
func (o *Object) Alone(mend finding.Mend, path ...any) finding.Mend {
	if o.writer(path).Shared {
		return finding.Mend{Obstacle: sharedPatch}
	}
	return mend
}

// Rename is the mend that gives the last key of path another name.
func (o *Object) Rename(name string, path ...any) finding.Mend {
	if layer := o.writer(path); layer.Depth == len(path) && slices.Equal(layer.Address, layer.Removal) {
		return layer.mend(yamledit.Rename, name)
	}
	return finding.Mend{Obstacle: notInRepo}
}

// Remove is the mend that takes a field or a list's item out of every file that sets it. It is empty if the field is absent.
func (o *Object) Remove(path ...any) finding.Mend {
	if o != nil && fieldpath.Get(o.Object, path...) == nil {
		return finding.Mend{}
	}
	var parts []finding.Mend
	for _, layer := range o.Layers(path...) {
		if layer.Depth == len(path) {
			parts = append(parts, layer.Remove())
		}
	}
	if len(parts) == 0 {
		return finding.Mend{Obstacle: notInRepo}
	}
	return finding.Together(parts...)
}

// Remove is the mend that takes the field out of this layer.
func (l Layer) Remove() finding.Mend {
	l.Address = l.Removal
	return l.mend(yamledit.Remove, nil)
}

// Add is the mend that lists one more component.
func (l Listing) Add(path string) finding.Mend {
	return Layer{File: l.File, Address: l.Address}.mend(yamledit.Append, path)
}

func (l Layer) mend(op yamledit.Op, value any) finding.Mend {
	encoded, err := json.Marshal(value)
	switch {
	case err != nil || l.File == "":
		return finding.Mend{Obstacle: notInRepo}
	case HasPlaceholder(string(encoded)):
		return finding.Mend{Obstacle: "the value to write depends on a variable that is not in Git"}
	}
	return finding.Mend{Changes: []finding.Change{{File: l.File, Change: yamledit.Change{Op: op, Address: l.Address, Value: string(encoded)}}}}
}
