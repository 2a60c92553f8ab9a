package resolve

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"strconv"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/load/discover"
	"github.com/fluxgate/fluxgate/verify/internal/load/render"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// ErrNotAtHand means that a source's content has not been pulled or given.
var ErrNotAtHand = errors.New("it is not at hand")

// Supply is a cluster's model, with what its sources would serve to the controllers. It is not safe for concurrent use.
type Supply struct {
	*fleet.Cluster
	run *run
}

// Supply resolves a cluster as Resolve does.
func (r *Resolver) Supply(ctx context.Context, entry discover.Entry) (*Supply, error) {
	c, err := r.resolve(ctx, entry, Hooks{})
	if err != nil {
		return nil, err
	}
	return &Supply{Cluster: c.cluster, run: c}, nil
}

func refOf(key fleet.Key) sourceRef {
	return sourceRef{kind: key.Kind, namespace: key.Namespace, name: key.Name}
}

// Tree returns the content of a GitRepository, OCIRepository, Bucket or ExternalArtifact.
func (s *Supply) Tree(key fleet.Key) (source.Tree, error) {
	if root := s.Appliers[0]; key == sourceOf(root).key() && s.Find("", key) == nil {
		return source.Tree{Root: s.run.Root}, nil
	}
	switch found := s.run.findSource(refOf(key)); {
	case found.problem != nil:
		return source.Tree{}, errors.New(found.problem.Message)
	case found.artifact == nil:
		return source.Tree{}, ErrNotAtHand
	default:
		return found.artifact.tree, nil
	}
}

// HasRemoteBases reports whether a Kustomization's build would fetch something.
func (s *Supply) HasRemoteBases(applier *fleet.Applier) bool {
	c := s.run
	from := &artifact{tree: source.Tree{Root: c.Root}}
	if applier.Parent != nil {
		from = c.findSource(sourceOf(applier)).artifact
	}
	if from == nil {
		return false
	}
	request := c.request(applier, from)
	key, _ := json.Marshal(request)
	return len(c.builds.Get(string(key), func() *built { return c.runBuild(c.ctx, request) }).Remotes) > 0
}

// HelmChart packages what a HelmChart asks for. The revision is that of its source.
func (s *Supply) HelmChart(object *unstructured.Unstructured, revision string) (render.Packaged, error) {
	// A HelmChart's spec has the fields of a release's chart template.
	spec, err := decodeInto[helmv2.HelmChartTemplateSpec](object.Object["spec"])
	if err != nil {
		return render.Packaged{}, err
	}
	chart := chartLocation{
		owner: &fleet.Object{Unstructured: object, Source: fleet.At{}},
		ref:   sourceRef{kind: spec.SourceRef.Kind, namespace: object.GetNamespace(), name: spec.SourceRef.Name},
	}
	s.run.locateBySpec(&chart, spec)
	var metadata []string
	if _, digest, _ := strings.Cut(revision, ":"); digest != "" && spec.ReconcileStrategy == sourcev1.ReconcileStrategyRevision {
		metadata = append(metadata, digest[:len(revisionStandIn)])
	}
	if len(spec.ValuesFiles) > 0 {
		metadata = append(metadata, strconv.FormatInt(object.GetGeneration(), 10))
	}
	chart.source.VersionMetadata = strings.Join(metadata, ".")
	return s.pack(chart)
}

// ChartIn packages the chart that an OCIRepository or ExternalArtifact holds. The tag is that of a pulled one.
func (s *Supply) ChartIn(key fleet.Key) (packaged render.Packaged, tag string, err error) {
	chart := chartLocation{ref: refOf(key)}
	s.run.locateByRef(&chart)
	chart.source.VersionMetadata = ""
	packaged, err = s.pack(chart)
	return packaged, chart.ociTag, err
}

func (s *Supply) pack(chart chartLocation) (render.Packaged, error) {
	switch {
	case chart.problem != nil:
		return render.Packaged{}, errors.New(chart.problem.Message)
	case chart.from == nil:
		return render.Packaged{}, ErrNotAtHand
	}
	packaged, err := render.Package(chart.source, s.run.Scratch)
	if err != nil || len(packaged.Missing) == 0 {
		return packaged, err
	}
	if chart.source.Archives = (&release{run: s.run}).pulledDependencies(packaged.Missing); chart.source.Archives == nil {
		return packaged, ErrNotAtHand
	}
	return render.Package(chart.source, s.run.Scratch)
}

// Variables returns those that the user gave, and placeholders for those that are used and nowhere to be found.
func (s *Supply) Variables() (given, guessed map[string]string) {
	given, guessed = map[string]string{}, map[string]string{}
	maps.Copy(given, s.run.Variables)
	maps.Copy(given, s.run.entry.Variables)
	for _, name := range s.run.guessed {
		guessed[name] = placeholderFor(name)
	}
	return given, guessed
}
