package engine

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/fluxgate/fluxgate/verify/internal/load/discover"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// DefaultBuildTimeout is the time that one build or render may take.
const DefaultBuildTimeout = 30 * time.Second

// Options say what to check and how. Directories may be relative to the working directory; entries are relative to Root.
type Options struct {
	Root string
	// Entries replace the search for clusters. Clusters keeps only the named ones.
	Entries  []discover.Entry
	Clusters []string
	Shard    Shard

	// Chart says how to install Root, if that is a chart.
	Chart discover.Chart

	Variables map[string]string
	// Sources and Charts map names to directories.
	Sources, Charts map[string]string
	// CRDs are directories of CRDs that every cluster has.
	CRDs                     []string
	FluxVersion, KubeVersion string

	// Static skips the dry run. Kubeconfig runs it on another server than the embedded one.
	Static     bool
	Kubeconfig string

	// Graphs adds each cluster's start order to its outcome, for the HTML page.
	Graphs bool
	// KeepReads remembers what each cluster read, so that another revision need not check those that are the same.
	KeepReads bool

	// NoCache neither reads nor writes results. Pulled charts are in CacheDir all the same.
	NoCache      bool
	CacheDir     string
	Jobs         int
	BuildTimeout time.Duration
	// Progress, if set, is called as each cluster ends.
	Progress func(done, total int)
}

// Shard is one of Count even parts of the clusters, from 1. The zero Shard is all of them.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

func (s Shard) holds(position int) bool { return s.Count == 0 || position%s.Count == s.Index-1 }

// normalise fills in defaults and makes every directory absolute and free of links.
func (o Options) normalise() (Options, error) {
	if o.Jobs <= 0 {
		o.Jobs = runtime.GOMAXPROCS(0)
	}
	if o.BuildTimeout <= 0 {
		o.BuildTimeout = DefaultBuildTimeout
	}
	var err error
	if o.Root, err = realDirectory(o.Root); err != nil {
		return o, err
	}
	if o.Sources, err = realDirectories("source", o.Sources); err != nil {
		return o, err
	}
	o.Charts, err = realDirectories("chart", o.Charts)
	return o, err
}

func realDirectories(what string, dirs map[string]string) (map[string]string, error) {
	real := map[string]string{}
	for name, dir := range dirs {
		var err error
		if real[name], err = realDirectory(dir); err != nil {
			return nil, fmt.Errorf("%s %s: %w", what, name, err)
		}
	}
	return real, nil
}

func realDirectory(dir string) (string, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(absolute); err != nil {
		return "", fmt.Errorf("%s does not exist", dir)
	} else if !info.IsDir() {
		return "", fmt.Errorf("%s is not a directory", dir)
	}
	return filepath.EvalSymlinks(absolute)
}

func (o Options) fluxRelease() (fleet.FluxRelease, error) {
	release, ok := fleet.ParseFluxRelease(o.FluxVersion)
	if !ok && o.FluxVersion != "" {
		return release, fmt.Errorf("%q is not a Flux version such as 2.%d", o.FluxVersion, fleet.NewestFluxMinor)
	}
	return release, nil
}
