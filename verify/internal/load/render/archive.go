package render

import (
	"os"

	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
	"sigs.k8s.io/yaml"
)

// Packaged is a chart as source-controller serves it. With Missing, it has no archive.
type Packaged struct {
	Name, Version string
	// Digest covers the chart's files, where the archive also holds the time.
	Digest  string
	Archive []byte
	Missing []Dependency
}

// Package runs no template, so it needs no worker. It writes only below scratch.
func Package(source Source, scratch string) (Packaged, error) {
	loaded := loadChart(source)
	if loaded.failure != nil {
		return Packaged{}, loaded.failure
	}
	packaged := Packaged{Name: loaded.chart.Name(), Version: loaded.chart.Metadata.Version, Digest: loaded.digest, Missing: loaded.missing}
	if len(loaded.missing) > 0 {
		return packaged, nil
	}
	var err error
	if len(source.ValuesFiles) > 0 {
		if fileNamed(loaded.chart.Raw, chartutil.ValuesfileName).Data, err = yaml.Marshal(loaded.chart.Values); err != nil {
			return packaged, err
		}
	}
	file, err := chartutil.Save(loaded.chart, scratch)
	if err != nil {
		return packaged, err
	}
	defer func() { _ = os.Remove(file) }()
	packaged.Archive, err = os.ReadFile(file)
	return packaged, err
}
