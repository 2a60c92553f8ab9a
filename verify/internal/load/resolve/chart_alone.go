package resolve

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	"go.yaml.in/yaml/v3"
	"helm.sh/helm/v4/pkg/chart/v2/loader"

	"github.com/fluxgate/fluxgate/verify/internal/base/stored"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/load/discover"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// installAlone gives a chart that is checked on its own a release, with the given values and no other setting.
func (c *run) installAlone(root *fleet.Applier) {
	values, files := map[string]any{}, valuesFiles{}
	for _, path := range c.entry.Chart.Values {
		read, documents, err := c.readValues(path)
		if err != nil {
			c.err = err
			return
		}
		values, files = loader.MergeMaps(values, read), append(files, documents...)
	}
	// A wrong value may be the chart's own default. Rendering says if that file cannot be read.
	_, defaults, _ := c.readValues(filepath.Join(c.Root, "values.yaml"))
	c.add(root, c.internObject(map[string]any{
		"apiVersion": helmv2.GroupVersion.String(), "kind": helmv2.HelmReleaseKind,
		"metadata": map[string]any{"name": c.entry.Chart.ReleaseName, "namespace": c.entry.Chart.Namespace},
		"spec": map[string]any{
			"interval": "1h", "values": values,
			"chart": map[string]any{"spec": map[string]any{
				"chart": ".", "sourceRef": map[string]any{"kind": sourcev1.GitRepositoryKind, "name": c.own.name, "namespace": c.own.namespace},
			}},
		},
	}), &fleet.Object{Source: slices.Concat(defaults, files)})
	release := c.cluster.Appliers[1]
	release.Chart.Alone, c.pendingReleases = true, newWorklist()
	// Its values are all given, so a failure to render is certain. Of all that follows, the surroundings are unknown.
	render := c.prepareRelease(release, waitForNothing)
	c.cluster.Standalone = true
	if render()(); release.State == fleet.Resolved && len(release.Objects) == 0 && release.Chart.Digest != "" {
		c.cluster.AddUnchecked(unchecked.ValuesNotInGit, release.ID(), "with these values the chart renders no object", "Give values that switch it on with --values.")
	}
}

// readValues reads a file as helm --values does.
func (c *run) readValues(path string) (map[string]any, valuesFiles, error) {
	c.reads.Record(path)
	shown := c.positionOf(path, 1).File
	content, err := stored.Read(path, shown)
	if err != nil {
		return nil, nil, err
	}
	documents, err := yamlfile.ParseDocuments(shown, content)
	if err != nil {
		return nil, nil, err
	}
	for _, document := range documents {
		if document.Root.Kind != yaml.MappingNode {
			return nil, nil, document.Errorf(document.Root, "values must be a map")
		}
	}
	values, err := loader.LoadValues(bytes.NewReader(yamlfile.ToUTF8(content)))
	if err != nil {
		// Helm's own words may quote a value.
		return nil, nil, fmt.Errorf("%s: Helm cannot read it as values", shown)
	}
	return values, documents, nil
}

// valuesFiles locates the fields of that release: a value in the last file that comes nearest to it, and the rest in Chart.yaml.
type valuesFiles []yamlfile.Document

// Locate implements fleet.Locator.
func (files valuesFiles) Locate(path ...any) finding.Position {
	best, deepest := finding.Position{File: discover.ChartFile, Line: 1}, 0
	if len(path) < 2 || path[1] != "values" {
		return best
	}
	for _, file := range files {
		node := file.Root
		for depth, step := range path[2:] {
			marker, next := yamlfile.Entry(node, fmt.Sprint(step))
			if index, isIndex := step.(int); isIndex && index < len(yamlfile.Items(node)) {
				marker = yamlfile.Items(node)[index]
				next = marker
			}
			if node = next; node == nil {
				break
			}
			if depth >= deepest {
				best, deepest = finding.Position{File: file.File, Line: marker.Line}, depth
			}
		}
	}
	return best
}
