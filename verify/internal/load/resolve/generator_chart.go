package resolve

import (
	"path"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	chartv2 "helm.sh/helm/v4/pkg/chart/v2"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// packagedChart returns the artifact of a HelmChart as source-watcher unpacks it: one directory, named after the chart.
func (c *run) packagedChart(lookup sourceLookup, ref sourceRef) sourceLookup {
	spec := decodeLeniently[struct {
		Spec helmv2.HelmChartTemplateSpec `json:"spec"`
	}](lookup.object.Object, new(decodedApplier)).Spec
	chart := chartLocation{owner: lookup.object, id: unchecked.SourceUnknown, ref: sourceRef{ref.target, spec.SourceRef.Kind, ref.namespace, spec.SourceRef.Name}}
	// No other kind is allowed here, and one that is generated could lead in a circle.
	if chart.ref.kind == "ExternalArtifact" || chart.ref.kind == ref.kind {
		lookup.reason = ref.String() + " names no source of charts"
		return lookup
	}
	if c.locateBySpec(&chart, &spec); chart.from == nil {
		lookup.id, lookup.reason, lookup.fix, lookup.undeclared, lookup.problem = chart.id, chart.reason, chart.fix, chart.undeclared, chart.problem
		return lookup
	}
	view := source.NewView(chart.from.tree)
	content, err := view.Read(view.Join(path.Join(chart.source.Path, "Chart.yaml")))
	c.reads.Include(chart.from.durable(view.Reads))
	var metadata chartv2.Metadata
	isDir := err == nil && yaml.Unmarshal(content, &metadata) == nil
	if len(spec.ValuesFiles) > 0 || len(metadata.Dependencies) > 0 {
		lookup.reason = ref.String() + " is packaged with values files or dependencies, which is not replayed for an ArtifactGenerator"
		lookup.fix = "Give the unpacked artifact with `--source " + ref.name + "=DIR`."
		return lookup
	}
	perform := func(l source.Layout, view *source.View, work string) error {
		if isDir {
			return l.Include(view, chart.source.Path, metadata.Name)
		}
		return l.Copy(view, source.Copy{From: chart.source.Path, Strategy: "Extract"}, work)
	}
	step := copying{from: chart.from, description: chart.source.Path, path: []any{"spec", "chart"}, perform: perform}
	return c.compose(lookup, lookup.object, source.Tree{Filtered: true}, []copying{step})
}
