package resolve

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	sourcev1 "github.com/fluxcd/source-controller/api/v1"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
	"github.com/fluxgate/fluxgate/verify/internal/load/render"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// revisionStandIn takes the place of the commit or digest that Flux appends to a chart's version.
// It is fixed, so that a new commit does not change every object.
const revisionStandIn = "0a1b2c3d4e5f"

// chartLocation is where a release's chart is, or why it is not at hand.
type chartLocation struct {
	name, version string
	// from is nil when the chart is not at hand.
	from   *artifact
	source render.Source
	// ociTag is the tag of the OCIRepository that a chartRef names.
	ociTag string
	// byRevision means that each commit to its Git source is a new version.
	byRevision bool

	// owner declares the chart: the HelmRelease, or a HelmChart. spec is the path of the declaration in it.
	owner *fleet.Object
	spec  []any
	// ref is the source, and refPath the field of the HelmRelease that leads to it.
	ref     sourceRef
	refPath []any

	undeclared  bool
	id          unchecked.ID
	reason, fix string
	problem     *finding.Finding
	// reported means that a finding already says why there is no chart.
	reported bool
}

func (c *run) locateChart(applier *fleet.Applier) chartLocation {
	spec := &applier.Release.Spec
	chart := chartLocation{owner: applier.Object, id: unchecked.SourceUnknown}
	inline := inlineRepository(applier.Object)
	switch {
	case applier.Chart.Alone:
		chart.name, chart.spec = c.entry.Name, []any{"spec", "chart", "spec"}
		chart.at(checkoutOf(c.Root), c.Root, false)
	case inline != nil:
		chart.spec, chart.refPath = []any{"spec", "chart", "spec"}, []any{"spec", "chart", "spec"}
		c.locateInRegistry(&chart, inline)
		chart.source.VersionMetadata = revisionStandIn
	case spec.Chart != nil:
		written := &spec.Chart.Spec
		chart.spec, chart.refPath = []any{"spec", "chart", "spec"}, []any{"spec", "chart", "spec", "sourceRef"}
		chart.ref = sourceRef{applier.Home(), written.SourceRef.Kind, cmp.Or(written.SourceRef.Namespace, applier.Namespace()), written.SourceRef.Name}
		c.locateBySpec(&chart, written)
	case spec.ChartRef != nil:
		chart.spec, chart.refPath = []any{"spec", "chartRef"}, []any{"spec", "chartRef"}
		chart.ref = sourceRef{applier.Home(), spec.ChartRef.Kind, cmp.Or(spec.ChartRef.Namespace, applier.Namespace()), spec.ChartRef.Name}
		c.locateByRef(&chart)
	default:
		chart.reason, chart.fix = "it names no chart", "Set spec.chart or spec.chartRef."
	}
	tracksDigest := inline != nil || spec.ChartRef != nil && spec.ChartRef.Kind != sourcev1.HelmChartKind
	if tracksDigest && c.cluster.FeatureGate(applier, fleet.DisableChartDigestTracking) {
		chart.source.VersionMetadata = ""
	}
	if fleet.HasPlaceholder(chart.source.Path + strings.Join(chart.source.ValuesFiles, "")) {
		chart.from, chart.id = nil, unchecked.VariableNotInGit
		chart.reason, chart.fix = "its chart's path holds a variable that is not in Git", giveVariable
	}
	return chart
}

const giveVariable = "Give the variable with --var NAME=VALUE."

func (c *run) locateBySpec(chart *chartLocation, spec *helmv2.HelmChartTemplateSpec) {
	chart.name = path.Base(spec.Chart)
	chart.source.ValuesFiles, chart.source.IgnoreMissingValuesFiles = spec.ValuesFiles, spec.IgnoreMissingValuesFiles
	var metadata []string
	if chart.ref.kind == sourcev1.HelmRepositoryKind {
		chart.version, chart.source.ValuesInChart = spec.Version, true
		c.locateInRepository(chart, spec.Chart)
	} else {
		chart.source.Path = strings.TrimPrefix(path.Join("/", spec.Chart), "/")
		c.locateInSource(chart)
		if spec.ReconcileStrategy == sourcev1.ReconcileStrategyRevision {
			metadata, chart.byRevision = append(metadata, revisionStandIn), chart.ref.kind == sourcev1.GitRepositoryKind
		}
	}
	if len(spec.ValuesFiles) > 0 {
		// The HelmChart's generation.
		metadata = append(metadata, "1")
	}
	chart.source.VersionMetadata = strings.Join(metadata, ".")
}

func (c *run) locateByRef(chart *chartLocation) {
	chart.name = chart.ref.name
	object := c.cluster.Find(chart.ref.target, chart.ref.key())
	switch {
	case chart.ref.kind == sourcev1.HelmChartKind && object != nil:
		// A HelmChart's spec has the fields of a release's chart template.
		spec, _ := decodeInto[helmv2.HelmChartTemplateSpec](object.Object["spec"])
		chart.owner, chart.spec = object, []any{"spec"}
		chart.ref.kind, chart.ref.name = spec.SourceRef.Kind, spec.SourceRef.Name
		c.locateBySpec(chart, spec)
		return
	case chart.ref.kind == sourcev1.OCIRepositoryKind && object != nil && !c.isMapped(chart.ref):
		c.locateInRegistry(chart, object)
	case chart.ref.kind == sourcev1.ExternalArtifactKind || c.isMapped(chart.ref):
		if c.locateInSource(chart); chart.from != nil && chart.source.Path == "" {
			chart.source.Path = c.chartDirIn(chart.from)
		}
	default:
		chart.isUndeclared()
		return
	}
	chart.source.VersionMetadata = revisionStandIn
}

func (c *run) locateInRegistry(chart *chartLocation, object *fleet.Object) {
	address := c.addressOf(object, lock.OCIChart)
	chart.name, chart.version = path.Base(address.URL), cmp.Or(address.Range, address.Tag)
	if !c.locateMapped(chart) {
		chart.ociTag = c.locatePulled(chart, address).Version
	}
}

func (c *run) isMapped(ref sourceRef) bool { return c.mappedDir(ref) != "" }

// chartDirIn finds the chart in an artifact that holds nothing else.
func (c *run) chartDirIn(from *artifact) string {
	if from.layout == nil {
		c.reads.Record(from.tree.Root)
	}
	if entries, _ := os.ReadDir(from.tree.Root); len(entries) == 1 && entries[0].IsDir() {
		return entries[0].Name()
	}
	return "."
}

func (chart *chartLocation) isUndeclared() {
	chart.undeclared, chart.reason = true, "its chart's source, "+chart.ref.String()+", is not in the repo"
	chart.fix = "Add the source, or give the chart with --chart NAME=DIR."
}

func (c *run) locateInRepository(chart *chartLocation, name string) {
	if c.locateMapped(chart) {
		return
	}
	repository := c.cluster.Find(chart.ref.target, chart.ref.key())
	if repository == nil {
		chart.isUndeclared()
		return
	}
	insecure := fieldpath.Get(repository.Object, "spec", "insecure") == true
	c.locatePulled(chart, lock.OfChart(fieldpath.Text(repository.Object, "spec", "url"), name, chart.version, insecure))
}

// locateInSource prefers --chart to a source that would have to be pulled, but not to the repo's own files.
func (c *run) locateInSource(chart *chartLocation) {
	isLocal := c.isMapped(chart.ref) || chart.ref.kind == sourcev1.ExternalArtifactKind || c.isOwn(chart.ref, c.cluster.Find(chart.ref.target, chart.ref.key()))
	if !isLocal && c.locateMapped(chart) {
		return
	}
	found := c.findSource(chart.ref)
	chart.from, chart.undeclared, chart.problem = found.artifact, found.undeclared, found.problem
	if found.artifact == nil {
		chart.id, chart.reason, chart.fix = found.id, found.reason, found.fix
		if found.id == unchecked.SourceNotPulled {
			chart.id = unchecked.ChartNotPulled
		}
		return
	}
	chart.source.Tree = found.artifact.tree
}

// locateMapped takes the chart from --chart.
func (c *run) locateMapped(chart *chartLocation) bool {
	dir := c.Charts[chart.name]
	if dir == "" {
		return false
	}
	if written := chart.source.Path; written != "" {
		// Values files that the release names from its source's root are now within the chart.
		files := make([]string, len(chart.source.ValuesFiles))
		for i, file := range chart.source.ValuesFiles {
			files[i] = strings.TrimPrefix(path.Clean(file), written+"/")
		}
		chart.source.ValuesFiles = files
	}
	chart.source.ValuesInChart = true
	chart.at(checkoutOf(dir), dir, !c.editable(dir))
	return true
}

func (c *run) locatePulled(chart *chartLocation, address lock.Address) lock.Found {
	if hasVariable(address) {
		chart.id, chart.reason, chart.fix = unchecked.VariableNotInGit, "its chart's address holds a variable that is not in Git", giveVariable
		return lock.Found{}
	}
	found := c.findPulled(address)
	if found.Path == "" {
		chart.id = unchecked.ChartNotPulled
		chart.reason, chart.fix = "its chart is "+found.Reason, "Run `fluxgate pull`, or give the chart with --chart NAME=DIR."
	} else {
		chart.at(filepath.Dir(found.Path), found.Path, true)
	}
	return found
}

// checkoutOf returns how far a mapped chart's file:// dependencies may reach: its Git checkout, or else its neighbours.
func checkoutOf(chart string) string {
	for dir := filepath.Dir(chart); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	return filepath.Dir(chart)
}

func (chart *chartLocation) at(root, location string, foreign bool) {
	chart.from = &artifact{tree: source.Tree{Root: root, Filtered: true}, foreign: foreign}
	chart.source.Tree, chart.source.Path = chart.from.tree, chart.from.tree.Rel(location)
}

// finding is about a field of the chart's declaration.
func (chart *chartLocation) finding(message, fix string, field ...any) finding.Finding {
	return chart.owner.Finding(message, fix, append(append([]any{}, chart.spec...), field...)...)
}
