package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	sourcev1 "github.com/fluxcd/source-controller/api/v1"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// copying is one step of putting an artifact together.
type copying struct {
	from *artifact
	// description tells this step from any other, for the memo.
	description string
	perform     func(layout source.Layout, view *source.View, work string) error
	// path is the field that asks for it.
	path []any
}

// withIncludes adds to a GitRepository's own files those that it includes from others.
func (c *run) withIncludes(lookup sourceLookup, ref sourceRef, own *artifact, depth int) sourceLookup {
	if lookup.object != nil {
		if lookup.problem = c.missingSparseDir(lookup.object, own); lookup.problem != nil {
			return lookup
		}
	}
	if lookup.object == nil || len(fieldpath.List(lookup.object.Object, "spec", "include")) == 0 {
		lookup.artifact = own
		return lookup
	}
	repository, _ := decodeInto[sourcev1.GitRepository](lookup.object.Object) // The dry run reports what does not fit.
	// The ignore rules come last, and cover what is included too.
	whole := *own
	whole.tree.Filtered = true
	steps := []copying{{from: &whole, perform: func(l source.Layout, view *source.View, _ string) error { return l.Include(view, ".", ".") }}}
	for i, include := range repository.Spec.Include {
		included := c.findNestedSource(sourceRef{target: ref.target, kind: ref.kind, namespace: ref.namespace, name: include.GitRepositoryRef.Name}, depth+1)
		if included.artifact == nil {
			included.reason = "its source includes another repo"
			return included
		}
		steps = append(steps, copying{
			from: included.artifact, description: fmt.Sprint(include), path: []any{"spec", "include", i},
			perform: func(l source.Layout, view *source.View, _ string) error {
				return l.Include(view, include.GetFromPath(), include.GetToPath())
			},
		})
	}
	return c.compose(lookup, lookup.object, source.Tree{Ignore: own.tree.Ignore, OwnRules: own.tree.OwnRules}, steps)
}

// failedCopy is a step that cannot be done.
type failedCopy struct {
	step int
	error
}

// compose puts an artifact together. The tree lacks only its root.
func (c *run) compose(lookup sourceLookup, owner *fleet.Object, tree source.Tree, steps []copying) sourceLookup {
	var recipe strings.Builder
	fmt.Fprintln(&recipe, tree)
	for _, step := range steps {
		fmt.Fprintln(&recipe, step.from.tree, step.description)
	}
	key := digestOf([]byte(recipe.String()))
	tree.Root = filepath.Join(c.Scratch, "artifact-"+key)
	composed := c.artifacts.Get(key, func() *artifact { return assemble(tree, steps) })
	c.reads.Include(composed.reads)
	lookup.artifact = nil
	switch failure, isCopy := errors.AsType[failedCopy](composed.err); {
	case isCopy && !isMachineFault(failure.error, c.Scratch):
		problem := owner.Finding(failure.Error()+", so the source has no artifact", "Correct the path.", steps[failure.step].path...)
		if errors.Is(failure.error, source.ErrTaken) {
			problem.Rule, problem.Fix = ruleid.SourceInvalid, "Give toPath a path that does not exist in this repo."
		} else if !errors.Is(failure.error, source.ErrNoFiles) {
			problem.Rule, problem.Fix = ruleid.SourceInvalid, "Correct this copy, or the files that it names."
		}
		lookup.problem = &problem
	case composed.err != nil:
		c.err = cmp.Or(c.err, composed.err)
	default:
		lookup.artifact = composed
	}
	return lookup
}

// isMachineFault tells a full disk from a fault in the repo.
func isMachineFault(err error, scratch string) bool {
	failure, ok := errors.AsType[*fs.PathError](err)
	return ok && source.Contains(scratch, failure.Path)
}

func assemble(tree source.Tree, steps []copying) *artifact {
	dir := tree.Root
	composed := &artifact{tree: tree, layout: source.Layout{}, reads: inputs.Set{}}
	for i, step := range steps {
		view := source.NewView(step.from.tree)
		err := step.perform(composed.layout, view, dir+"-work")
		composed.reads.Include(step.from.durable(view.Reads))
		if err != nil {
			composed.err = failedCopy{step: i, error: err}
			return composed
		}
	}
	if composed.err = os.MkdirAll(dir, 0o700); composed.err == nil {
		composed.err = composed.layout.Write(dir)
	}
	for name, file := range composed.layout {
		for _, step := range steps {
			file = step.from.origin(file)
		}
		composed.layout[name] = file
	}
	return composed
}

// durable replaces reads of a scratch copy, which is gone after the run, with the reads that made the copy.
func (a *artifact) durable(reads inputs.Set) inputs.Set {
	if a.layout != nil {
		return a.reads
	}
	return reads
}

// origin returns the file of which a path in the artifact is a copy.
func (a *artifact) origin(path string) string {
	if a.layout == nil || !source.Contains(a.tree.Root, path) {
		return path
	}
	return cmp.Or(a.layout[a.tree.Rel(path)], path)
}
