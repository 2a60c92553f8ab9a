package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	sourcev1 "github.com/fluxcd/source-controller/api/v1"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

type artifactGenerator struct {
	Spec struct {
		PathPattern string `json:"pathPattern"`
		Sources     []struct {
			Alias     string `json:"alias"`
			Kind      string `json:"kind"`
			Name      string `json:"name"`
			Namespace string `json:"namespace"`
		} `json:"sources"`
		Artifacts []struct {
			Name string `json:"name"`
			Copy []struct {
				From     string   `json:"from"`
				To       string   `json:"to"`
				Strategy string   `json:"strategy"`
				Exclude  []string `json:"exclude"`
			} `json:"copy"`
		} `json:"artifacts"`
	} `json:"spec"`
}

// copying is one step of putting an artifact together.
type copying struct {
	from *artifact
	// description tells this step from any other, for the memo.
	description string
	perform     func(source.Layout, *source.View) error
	// path is the field that asks for it.
	path []any
}

// withIncludes adds to a GitRepository's own files those that it includes from others.
func (c *run) withIncludes(lookup sourceLookup, ref sourceRef, own *artifact, depth int) sourceLookup {
	lookup.artifact = own
	if lookup.object == nil || fieldpath.Get(lookup.object.Object, "spec", "include") == nil {
		return lookup
	}
	repository, _ := decodeInto[sourcev1.GitRepository](lookup.object.Object) // The dry run reports what does not fit.
	steps := []copying{{from: own, perform: func(l source.Layout, view *source.View) error { return l.Include(view, ".", ".") }}}
	for i, include := range repository.Spec.Include {
		included := c.findNestedSource(sourceRef{target: ref.target, kind: ref.kind, namespace: ref.namespace, name: include.GitRepositoryRef.Name}, depth+1)
		if included.artifact == nil {
			included.reason = "its source includes another repo"
			return included
		}
		steps = append(steps, copying{
			from: included.artifact, description: fmt.Sprint(include), path: []any{"spec", "include", i},
			perform: func(l source.Layout, view *source.View) error {
				return l.Include(view, include.GetFromPath(), include.GetToPath())
			},
		})
	}
	return c.compose(lookup, lookup.object, steps)
}

// generatedArtifact replays the copy rules of the ArtifactGenerator that makes an ExternalArtifact.
func (c *run) generatedArtifact(lookup sourceLookup, ref sourceRef, depth int) sourceLookup {
	lookup.fix = fmt.Sprintf("Give the artifact's content with --source %s=DIR.", ref.name)
	for _, object := range c.cluster.OfKind(fleet.KindArtifactGenerator) {
		generator, _ := decodeInto[artifactGenerator](object.Object)
		for i, output := range generator.Spec.Artifacts {
			if output.Name != ref.name || object.GetNamespace() != ref.namespace || object.Applier.Target != ref.target {
				continue
			}
			aliases := map[string]sourceRef{}
			for _, input := range generator.Spec.Sources {
				aliases["@"+input.Alias] = sourceRef{target: ref.target, kind: input.Kind, namespace: cmp.Or(input.Namespace, ref.namespace), name: input.Name}
			}
			var steps []copying
			for j, rule := range output.Copy {
				alias, pattern, _ := strings.Cut(rule.From, "/")
				if _, known := aliases[alias]; !known {
					problem := object.Finding(alias+" is not an alias in spec.sources", "Use one of the declared aliases.", "spec", "artifacts", i, "copy", j, "from")
					lookup.problem = &problem
					return lookup
				}
				if generator.Spec.PathPattern != "" || cmp.Or(rule.Strategy, "Overwrite") != "Overwrite" {
					lookup.reason = "its ArtifactGenerator merges or extracts files, or has a pathPattern, which is not replayed"
					return lookup
				}
				input := c.findNestedSource(aliases[alias], depth+1)
				if input.artifact == nil {
					return input
				}
				steps = append(steps, copying{
					from: input.artifact, description: fmt.Sprint(rule), path: []any{"spec", "artifacts", i, "copy", j, "from"},
					perform: func(l source.Layout, view *source.View) error {
						return l.Copy(view, pattern, strings.TrimPrefix(rule.To, "@artifact/"), rule.Exclude)
					},
				})
			}
			return c.compose(lookup, object, steps)
		}
	}
	lookup.undeclared, lookup.reason = true, "no ArtifactGenerator in the repo names its source, "+ref.String()
	return lookup
}

// failedCopy is a step that selects nothing.
type failedCopy struct {
	step int
	error
}

func (c *run) compose(lookup sourceLookup, owner *fleet.Object, steps []copying) sourceLookup {
	var recipe strings.Builder
	for _, step := range steps {
		fmt.Fprintln(&recipe, step.from.tree, step.description)
	}
	key := digestOf([]byte(recipe.String()))
	composed := c.artifacts.Get(key, func() *artifact { return assemble(filepath.Join(c.Scratch, "artifact-"+key), steps) })
	c.reads.Include(composed.reads)
	lookup.artifact = nil
	switch failure, isCopy := errors.AsType[failedCopy](composed.err); {
	case isCopy:
		problem := owner.Finding(failure.Error()+", so the source has no artifact", "Correct the path.", steps[failure.step].path...)
		lookup.problem = &problem
	case composed.err != nil:
		c.err = cmp.Or(c.err, composed.err)
	default:
		lookup.artifact = composed
	}
	return lookup
}

func assemble(dir string, steps []copying) *artifact {
	composed := &artifact{tree: source.Tree{Root: dir, Filtered: true}, layout: source.Layout{}, reads: inputs.Set{}}
	for i, step := range steps {
		view := source.NewView(step.from.tree)
		err := step.perform(composed.layout, view)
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
