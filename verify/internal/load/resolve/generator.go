package resolve

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// generator is an ArtifactGenerator.
type generator struct {
	Spec struct {
		PathPattern    string `json:"pathPattern"`
		CommonMetadata struct {
			Labels map[string]string `json:"labels"`
		} `json:"commonMetadata"`
		Sources []struct {
			Alias     string `json:"alias"`
			Kind      string `json:"kind"`
			Name      string `json:"name"`
			Namespace string `json:"namespace"`
		} `json:"sources"`
		Artifacts []struct {
			Name      string        `json:"name"`
			Namespace string        `json:"namespace"`
			Revision  string        `json:"revision"`
			Copy      []source.Copy `json:"copy"`
		} `json:"artifacts"`
	} `json:"spec"`

	object *fleet.Object
	// aliases has the sources by their alias, with its @.
	aliases map[string]sourceRef
	// problem stops all its artifacts.
	problem *finding.Finding
}

// generated is one artifact of a generator.
type generated struct {
	*generator
	index int
	// captures are the parts of the directory that pathPattern matched.
	captures map[string]string
}

// generators indexes what the ArtifactGenerators seen so far make.
type generators struct {
	all       []*generator
	artifacts map[sourceRef]generated
	names     []sourceRef
	// waiting holds those whose artifacts cannot be named until the source of their pathPattern is at hand.
	waiting []*generator
}

// generatedArtifact replays the copy rules of the ArtifactGenerator that makes an ExternalArtifact.
func (c *run) generatedArtifact(lookup sourceLookup, ref sourceRef, depth int) sourceLookup {
	lookup.fix = fmt.Sprintf("Give the artifact's content with `--source %s=DIR`.", ref.name)
	blocked := c.indexGenerators(depth)
	made, found := c.generators.artifacts[ref]
	switch {
	case !found && blocked != nil:
		return *blocked
	case !found:
		lookup.undeclared, lookup.reason = true, "no ArtifactGenerator in the repo makes its source, "+ref.String()
		return lookup
	case made.problem != nil:
		lookup.problem = made.problem
		return lookup
	}
	var steps []copying
	for i, operation := range made.Spec.Artifacts[made.index].Copy {
		field := []any{"spec", "artifacts", made.index, "copy", i, "from"}
		alias, from, _ := strings.Cut(operation.From, "/")
		if _, known := made.aliases[alias]; !known {
			problem := made.object.Finding(alias+" is not an alias in spec.sources", "Use one of the declared aliases.", field...)
			lookup.problem = &problem
			return lookup
		}
		input := c.findNestedSource(made.aliases[alias], depth+1)
		if input.artifact == nil {
			return input
		}
		if fleet.HasPlaceholder(operation.From + operation.To) {
			return withVariable(lookup, "its ArtifactGenerator copies a path that holds")
		}
		operation.From, operation.To = fill(from, made.captures), fill(strings.TrimPrefix(operation.To, "@artifact/"), made.captures)
		steps = append(steps, copying{
			from: input.artifact, description: fmt.Sprint(operation), path: field,
			perform: func(l source.Layout, view *source.View, work string) error { return l.Copy(view, operation, work) },
		})
	}
	return c.compose(lookup, made.object, source.Tree{Generator: "ArtifactGenerator " + made.object.GetNamespace() + "/" + made.object.GetName()}, steps)
}

// indexGenerators takes in new generators. It returns why one of them cannot name its artifacts, if there is such a one.
func (c *run) indexGenerators(depth int) (blocked *sourceLookup) {
	index := &c.generators
	if index.artifacts == nil {
		index.artifacts = map[sourceRef]generated{}
	}
	for _, object := range c.cluster.OfKind(fleet.KindArtifactGenerator)[len(index.all):] {
		g := newGenerator(object)
		if index.all = append(index.all, g); g.Spec.PathPattern == "" {
			index.add(g, nil)
		} else {
			index.waiting = append(index.waiting, g)
		}
	}
	// The source of a pattern may itself be generated, which leads here again.
	waiting := index.waiting
	index.waiting = nil
	for _, g := range waiting {
		lookup := sourceLookup{problem: g.problem}
		if alias, _, _ := strings.Cut(g.Spec.PathPattern, "/"); g.problem == nil {
			lookup = c.findNestedSource(g.aliases[alias], depth+1)
		}
		if lookup.artifact == nil {
			blocked = &lookup
			defer func() { index.waiting = append(index.waiting, g) }()
			continue
		}
		view := source.NewView(lookup.artifact.tree)
		for _, captures := range g.matches(view) {
			index.add(g, captures)
		}
		c.reads.Include(lookup.artifact.durable(view.Reads))
	}
	return blocked
}

func (index *generators) add(g *generator, captures map[string]string) {
	lowered := map[string]string{}
	for name, value := range captures {
		lowered[name] = strings.ToLower(value)
	}
	for i, artifact := range g.Spec.Artifacts {
		namespace := cmp.Or(fill(artifact.Namespace, lowered), g.object.GetNamespace())
		ref := sourceRef{g.object.Applier.Target, sourcev1.ExternalArtifactKind, namespace, fill(artifact.Name, lowered)}
		earlier, taken := index.artifacts[ref]
		switch {
		case taken && earlier.generator == g:
			g.refuse("two artifacts are named "+ref.name, "Give each a name of its own; with pathPattern, put every capture in it.", "spec", "artifacts", i, "name")
		case captures != nil && len(validation.IsDNS1123Subdomain(ref.name)) > 0:
			g.refuse(fmt.Sprintf("pathPattern gives the artifact name %q, which is not valid", ref.name), "Rename the directory, or narrow the pattern.", "spec", "pathPattern")
		}
		if !taken {
			index.artifacts[ref], index.names = generated{g, i, captures}, append(index.names, ref)
		}
	}
}

var capture = regexp.MustCompile(`\{([A-Za-z_][A-Za-z0-9_]*)\}`)

func fill(template string, captures map[string]string) string {
	return capture.ReplaceAllStringFunc(template, func(use string) string { return cmp.Or(captures[strings.Trim(use, "{}")], use) })
}

// matches returns the captures of each directory that pathPattern names.
func (g *generator) matches(view *source.View) (all []map[string]string) {
	_, pattern, _ := strings.Cut(g.Spec.PathPattern, "/")
	literals, names := capture.Split(pattern, -1), capture.FindAllStringSubmatch(pattern, -1)
	base := literals[0][:strings.LastIndex(literals[0], "/")+1]
	for i := range literals {
		literals[i] = regexp.QuoteMeta(literals[i])
	}
	matcher, err := regexp.Compile("^" + strings.Join(literals, "([^/]+)") + "$")
	view.Walk(view.Join(base), strings.Count(pattern[len(base):], "/")+1, func(dir string, isDir bool) bool {
		if err != nil || !isDir {
			return false
		}
		if parts := matcher.FindStringSubmatch(view.Rel(dir)); parts != nil {
			captures := map[string]string{}
			for i, name := range names {
				if captures[name[1]] = parts[i+1]; len(validation.IsValidLabelValue(parts[i+1])) > 0 {
					g.refuse(fmt.Sprintf("pathPattern captures %q, which a label cannot hold", parts[i+1]), "Rename the directory, or narrow the pattern.", "spec", "pathPattern")
				}
			}
			all = append(all, captures)
		}
		return true
	})
	return all
}

// newGenerator validates as source-watcher does. The dry run reports the fields that do not fit.
func newGenerator(object *fleet.Object) *generator {
	g := decodeLeniently[generator](object.Object, new(decodedApplier))
	g.object, g.aliases = object, map[string]sourceRef{}
	for i, input := range g.Spec.Sources {
		if _, taken := g.aliases["@"+input.Alias]; taken {
			g.refuse("two sources have the alias "+input.Alias, "Rename one.", "spec", "sources", i, "alias")
		}
		g.aliases["@"+input.Alias] = sourceRef{object.Applier.Target, input.Kind, cmp.Or(input.Namespace, object.GetNamespace()), input.Name}
	}
	needsAlias := func(alias string, path ...any) {
		if _, known := g.aliases[alias]; !known && alias != "" {
			g.refuse(alias+" is not an alias in spec.sources", "Use one of the declared aliases.", path...)
		}
	}
	alias, _, _ := strings.Cut(g.Spec.PathPattern, "/")
	needsAlias(alias, "spec", "pathPattern")
	defined := capture.FindAllString(g.Spec.PathPattern, -1)
	if strings.ContainsAny(capture.ReplaceAllString(g.Spec.PathPattern, ""), "{}") || len(slices.Compact(slices.Sorted(slices.Values(defined)))) < len(defined) {
		g.refuse("pathPattern has a malformed or repeated capture", "Write each once, as {name} with letters, digits and underscores.", "spec", "pathPattern")
	}
	for i, artifact := range g.Spec.Artifacts {
		needsAlias(artifact.Revision, "spec", "artifacts", i, "revision")
		texts := artifact.Name + artifact.Namespace
		for _, operation := range artifact.Copy {
			texts += operation.From + operation.To
		}
		for _, use := range capture.FindAllString(texts, -1) {
			if g.Spec.PathPattern != "" && !slices.Contains(defined, use) {
				g.refuse("pathPattern does not define "+use, "Use a capture that it defines.", "spec", "artifacts", i)
			}
		}
	}
	return g
}

func (g *generator) refuse(message, fix string, path ...any) {
	if g.problem == nil {
		problem := g.object.Finding(message+", so the generator makes no artifact", fix, path...)
		problem.Rule = ruleid.SourceInvalid
		g.problem = &problem
	}
}
