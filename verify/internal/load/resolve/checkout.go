package resolve

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"

	sourcev1 "github.com/fluxcd/source-controller/api/v1"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// sourceObject returns a source's manifest: one in the repo, or the one that Flux Operator makes of spec.sync.
func (c *run) sourceObject(ref sourceRef) *fleet.Object {
	if object := c.cluster.Find(ref.target, ref.key()); object != nil || c.flux.Source == nil || ref.target != "" {
		return object
	}
	if fleet.KeyOf(c.flux.Source.Unstructured) != ref.key() {
		return nil
	}
	return &fleet.Object{Unstructured: c.flux.Source.Unstructured, Digest: c.flux.Source.digest, Source: syncLocator{c}}
}

// syncLocator puts every field of such a source at the patches of its FluxInstance.
type syncLocator struct{ *run }

// Locate implements fleet.Locator.
func (l syncLocator) Locate(...any) finding.Position {
	if instances := l.cluster.OfKind(fleet.KindFluxInstance); len(instances) > 0 {
		return instances[0].Source.Locate("spec", "kustomize", "patches")
	}
	if l.entry.InstanceFile == "" {
		return finding.Position{File: l.entry.Path, Line: 1}
	}
	return finding.Position{File: l.entry.InstanceFile, Line: 1}
}

// checkout returns the artifact that a source makes of the files in dir. The source's manifest may be nil.
func (c *run) checkout(dir string, object *fleet.Object) *artifact {
	survey := c.surveys.Get(dir, func() *source.Survey { return source.NewSurvey(dir) })
	c.reads.Include(survey.Reads)
	tree := survey.Tree("", nil, true)
	if object != nil {
		spec := object.Object["spec"]
		recurses := object.GetKind() != sourcev1.GitRepositoryKind || fieldpath.Get(spec, "recurseSubmodules") == true
		tree = survey.Tree(fieldpath.Text(spec, "ignore"), sparseCheckoutOf(object), recurses)
	}
	tree.GitIgnored = c.gitIgnored(dir)
	return &artifact{tree: tree}
}

// sparseCheckoutOf is empty if the list holds a variable, which may stand for any directory.
func sparseCheckoutOf(repository *fleet.Object) (dirs []string) {
	for _, field := range fieldpath.Select(repository.Object, "spec.sparseCheckout[]") {
		dirs = append(dirs, field.Text())
	}
	if slices.ContainsFunc(dirs, isUnknown) {
		return nil
	}
	return dirs
}

// missingSparseDir finds an entry of sparseCheckout that names nothing, which fails the whole source.
func (c *run) missingSparseDir(repository *fleet.Object, own *artifact) *finding.Finding {
	view := source.NewView(own.tree)
	view.Submodules = ""
	defer func() { c.reads.Include(view.Reads) }()
	for i, dir := range sparseCheckoutOf(repository) {
		if _, _, err := view.Stat(view.Join(dir)); errors.Is(err, fs.ErrNotExist) {
			problem := repository.Finding("sparseCheckout lists "+dir+", which is not in the repo, so the source has no artifact",
				"Remove the entry, or write the path from the repo's root with no leading slash.", "spec", "sparseCheckout", i)
			problem.Rule = ruleid.SourceInvalid
			return &problem
		}
	}
	return nil
}

// rootArtifact is the repo as the root's own GitRepository serves it. The manifests are those of the root's build.
func (c *run) rootArtifact(dir string, root *fleet.Applier, manifests []*manifest) *artifact {
	ref := sourceOf(root)
	if ref.kind != sourcev1.GitRepositoryKind {
		return asServedBy(ref.kind, c.checkout(dir, nil))
	}
	for _, m := range manifests {
		if fleet.KeyOf(m.Unstructured) == ref.key() && c.own.declared {
			return c.checkout(dir, &fleet.Object{Unstructured: m.Unstructured})
		}
	}
	return c.checkout(dir, c.sourceObject(ref))
}

// checkSources reports a source of this repo that can make no artifact, although nothing but the root reads it.
func (c *run) checkSources() {
	c.listIgnoreRulesOnCharts()
	c.indexGenerators(0)
	var problems []*finding.Finding
	for _, g := range c.generators.all {
		problems = append(problems, g.problem)
	}
	refs := slices.Clone(c.generators.names)
	if !c.cluster.Standalone {
		refs = append(refs, sourceRef{kind: sourcev1.GitRepositoryKind, namespace: c.own.namespace, name: c.own.name})
	}
	for _, ref := range refs {
		problems = append(problems, c.findSource(ref).problem)
	}
	for _, problem := range problems {
		if problem != nil && !slices.ContainsFunc(c.cluster.Problems, func(known finding.Finding) bool {
			return known.Object == problem.Object && known.About == problem.About
		}) {
			c.report(ruleid.PathMissing, *problem)
		}
	}
}

// listIgnoreRulesOnCharts says where a source's ignore rules are not applied: a chart from a registry is read as one archive.
func (c *run) listIgnoreRulesOnCharts() {
	for _, applier := range c.cluster.Appliers {
		if applier.Release == nil || applier.Release.Spec.ChartRef == nil || applier.State != fleet.Resolved {
			continue
		}
		written := applier.Release.Spec.ChartRef
		ref := sourceRef{applier.Home(), written.Kind, cmp.Or(written.Namespace, applier.Namespace()), written.Name}
		object := c.cluster.Find(ref.target, ref.key())
		if object != nil && !c.isMapped(ref) && fieldpath.Text(object.Object, "spec", "ignore") != "" &&
			fieldpath.Text(object.Object, "spec", "layerSelector", "operation") != sourcev1.OCILayerCopy {
			c.cluster.AddUnchecked(unchecked.FieldNotFollowed, object.ID(), "spec.ignore is not followed: the chart was rendered with all its files",
				"Remove the field if it is not needed.")
		}
	}
}

func withVariable(lookup sourceLookup, what string) sourceLookup {
	lookup.id, lookup.reason, lookup.fix = unchecked.VariableNotInGit, what+" a variable that is not in Git", giveVariable
	return lookup
}
