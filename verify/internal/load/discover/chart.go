package discover

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

// ChartFile marks a directory as a chart.
const ChartFile = "Chart.yaml"

// Chart says how a chart on its own is installed. Values are paths on disk.
type Chart struct {
	Values                 []string
	ReleaseName, Namespace string
}

// AsChart returns the repo as one chart, if its root is one and either it has no cluster or an option asks for that.
func AsChart(root string, options Chart, found Repo) (Repo, error) {
	file := filepath.Join(root, ChartFile)
	asked := len(options.Values) > 0 || options.ReleaseName+options.Namespace != ""
	content, err := yamlfile.Read(file)
	switch absent := errors.Is(err, fs.ErrNotExist); {
	case absent && asked:
		return found, fmt.Errorf("--values, --release-name and --namespace are for a chart, and %s has no %s", root, ChartFile)
	case absent || !asked && len(found.Clusters) > 0:
		return found, nil
	}
	// Rendering says what is wrong with a Chart.yaml that has no name.
	name := "chart"
	if documents, _ := yamlfile.ParseDocuments(ChartFile, content); len(documents) > 0 {
		name = cmp.Or(yamlfile.Text(documents[0].Root, "name"), name)
	}
	chart := &Chart{ReleaseName: cmp.Or(options.ReleaseName, name), Namespace: cmp.Or(options.Namespace, "default")}
	for _, given := range options.Values {
		path, err := filepath.Abs(given)
		if err == nil {
			path, err = filepath.EvalSymlinks(path)
		}
		if info, _ := os.Stat(path); err != nil || info == nil || !info.Mode().IsRegular() {
			return found, fmt.Errorf("--values %s: there is no such file", given)
		}
		chart.Values = append(chart.Values, path)
	}
	found.Reads.Record(file)
	return Repo{Reads: found.Reads, Clusters: []Entry{{Name: name, Path: ".", Reason: "a chart on its own", Chart: chart}}}, nil
}
