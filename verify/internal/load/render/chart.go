package render

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
	"helm.sh/helm/v4/pkg/chart/common"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/base/worker"
)

// loadedChart is a chart as source-controller would package it. It is shared: clone chart before Helm sees it.
type loadedChart struct {
	chart   *chart.Chart
	digest  string
	failure *Failure
	missing []Dependency
	inputs  inputs.Set
	links   []string
	origins map[*byte]string
	size    int64
	// packed is the chart's share of a stored release, or 0 until that is needed.
	packed  int
	schemas schemaCache
	scanned map[string]*templateNames
	crds    map[*common.File][]*unstructured.Unstructured
}

// maxCachedBytes bounds the chart files that one worker keeps.
const maxCachedBytes = 24 << 20

type chartCache struct {
	charts map[string]*loadedChart
	size   int64
	disk   worker.Shared[inputs.Checker]
}

func (c *chartCache) load(source Source) *loadedChart {
	key, _ := json.Marshal(source)
	// A worker outlives edits under --watch.
	if cached := c.charts[string(key)]; cached != nil && c.disk.Get().Unchanged(cached.inputs) {
		return cached
	}
	loaded := loadChart(source)
	if loaded.failure != nil {
		return loaded
	}
	if c.size += loaded.size; c.charts == nil || c.size > maxCachedBytes {
		c.charts, c.size = map[string]*loadedChart{}, loaded.size
	}
	c.charts[string(key)] = loaded
	return loaded
}

func loadChart(source Source) *loadedChart {
	files := newReader(source.Tree)
	loaded := &loadedChart{inputs: files.inputs, origins: files.origins, schemas: schemaCache{}, crds: map[*common.File][]*unstructured.Unstructured{}}
	if err := loaded.assemble(files, source); err != nil {
		loaded.failure = asFailure(StageLoad, err)
	}
	loaded.links = slices.Compact(slices.Sorted(slices.Values(files.links)))
	loaded.digest = hex.EncodeToString(files.digest.Sum(nil)[:16])
	if loaded.chart != nil {
		eachChart(loaded.chart, func(c *chart.Chart) {
			for _, file := range c.Raw {
				loaded.size += int64(len(file.Data))
			}
		})
	}
	return loaded
}

func (l *loadedChart) assemble(files *reader, source Source) error {
	loaded, isDir, err := files.chartAt(source.Path)
	if err != nil {
		return err
	}
	l.chart = loaded
	if source.VersionMetadata != "" {
		version, _, _ := strings.Cut(loaded.Metadata.Version, "+")
		if parsed, err := semver.NewVersion(version); err == nil {
			loaded.Metadata.Version = parsed.String() + "+" + source.VersionMetadata
		}
	}
	if err := l.applyValuesFiles(files, source); err != nil {
		return err
	}
	if isDir {
		return l.addDependencies(files, source)
	}
	return nil
}

func (l *loadedChart) applyValuesFiles(files *reader, source Source) error {
	if len(source.ValuesFiles) == 0 {
		return nil
	}
	merged := map[string]any{}
	for i, name := range source.ValuesFiles {
		data, err := l.valuesFile(files, source, name)
		var values map[string]any
		switch {
		case errors.Is(err, fs.ErrNotExist) && source.IgnoreMissingValuesFiles:
			continue
		case errors.Is(err, fs.ErrNotExist):
			err = errors.New("no such file")
		case err == nil:
			err = yaml.Unmarshal(data, &values)
		}
		if err != nil {
			return &Failure{Stage: StageValuesFiles, Index: i, Message: fmt.Sprintf("values file %s: %s", name, oneLine(err.Error()))}
		}
		merged = loader.MergeMaps(merged, values)
	}
	if fileNamed(l.chart.Raw, chartutil.ValuesfileName) == nil {
		return failf(StageValuesFiles, "valuesFiles replace the chart's values.yaml, and the chart has none")
	}
	l.chart.Values = merged
	return nil
}

func (l *loadedChart) valuesFile(files *reader, source Source, name string) ([]byte, error) {
	if source.ValuesInChart {
		if file := fileNamed(l.chart.Raw, path.Clean(name)); file != nil {
			return file.Data, nil
		}
		return nil, fs.ErrNotExist
	}
	file, err := files.join(name)
	if err != nil {
		return nil, err
	}
	if files.view.Ignored(file, false) {
		return nil, fs.ErrNotExist
	}
	return files.read(file, name, maxFileSize)
}

func fileNamed(files []*common.File, name string) *common.File {
	if i := slices.IndexFunc(files, func(file *common.File) bool { return file.Name == name }); i >= 0 {
		return files[i]
	}
	return nil
}

// addDependencies supplies the subcharts that charts/ lacks. Like source-controller it goes one level deep,
// prefers Chart.lock, and takes an equal count to mean that nothing is lacking.
func (l *loadedChart) addDependencies(files *reader, source Source) error {
	wanted := l.chart.Metadata.Dependencies
	if l.chart.Lock != nil {
		wanted = l.chart.Lock.Dependencies
	}
	if len(wanted) == len(l.chart.Dependencies()) {
		return nil
	}
	for _, want := range wanted {
		if want == nil {
			continue
		}
		name := cmp.Or(want.Alias, want.Name)
		if slices.ContainsFunc(l.chart.Dependencies(), func(c *chart.Chart) bool { return c.Name() == name }) {
			continue
		}
		subchart, err := l.dependency(files, source, want)
		if err != nil {
			failure := asFailure(StageLoad, err)
			failure.Stage, failure.Message = StageLoad, fmt.Sprintf("dependency %s: %s", name, failure.Message)
			if failure.File == "" {
				failure.Place = l.placeOf(fileNamed(l.chart.Raw, "Chart.yaml"), "Chart.yaml", "name: "+want.Name)
			}
			return failure
		}
		if subchart != nil {
			subchart.Metadata.Name = name
			l.chart.AddDependency(subchart)
		}
	}
	return nil
}

// dependency returns nil for a remote chart that the request does not supply.
func (l *loadedChart) dependency(files *reader, source Source, want *chart.Dependency) (*chart.Chart, error) {
	location, isLocal := strings.CutPrefix(want.Repository, "file://")
	if want.Repository == "" {
		location, isLocal = path.Join("charts", want.Name), true
	}
	if !isLocal {
		if !strings.Contains(want.Repository, "://") {
			return nil, fmt.Errorf("source-controller does not know the repository alias %s; write its URL", want.Repository)
		}
		remote := Dependency{Repository: want.Repository, Name: want.Name, Version: want.Version}
		if i := slices.IndexFunc(source.Archives, func(a Archive) bool { return a.Dependency == remote }); i >= 0 {
			return files.archive(source.Archives[i].File)
		}
		l.missing = append(l.missing, remote)
		return nil, nil
	}
	subchart, _, err := files.chartAt(path.Join(source.Path, location))
	if err != nil {
		return nil, err
	}
	if !chartutil.IsCompatibleRange(want.Version, subchart.Metadata.Version) {
		return nil, fmt.Errorf("its version is %s, which does not satisfy %q", subchart.Metadata.Version, want.Version)
	}
	return subchart, nil
}

// placeOf returns the first line of file that contains text, or its first line.
func (l *loadedChart) placeOf(file *common.File, name, text string) Place {
	place := Place{Template: name, Line: 1}
	if file == nil || len(file.Data) == 0 {
		return place
	}
	place.File = l.origins[&file.Data[0]]
	if before, _, found := strings.Cut(string(file.Data), text); found {
		place.Line += strings.Count(before, "\n")
	}
	return place
}

// clone copies what Helm changes while it enables subcharts and imports their values.
func clone(original *chart.Chart) *chart.Chart {
	copied, metadata := *original, *original.Metadata
	copied.Metadata, metadata.Dependencies = &metadata, slices.Clone(metadata.Dependencies)
	for i, dependency := range metadata.Dependencies {
		own := *dependency
		metadata.Dependencies[i] = &own
	}
	copied.SetDependencies()
	// Helm's loader adds subcharts in the order of a map.
	for _, subchart := range slices.SortedStableFunc(slices.Values(original.Dependencies()), func(a, b *chart.Chart) int {
		return cmp.Or(cmp.Compare(a.Name(), b.Name()), cmp.Compare(a.Metadata.Version, b.Metadata.Version))
	}) {
		copied.AddDependency(clone(subchart))
	}
	return &copied
}

func eachChart(root *chart.Chart, visit func(*chart.Chart)) {
	visit(root)
	for _, subchart := range root.Dependencies() {
		eachChart(subchart, visit)
	}
}
