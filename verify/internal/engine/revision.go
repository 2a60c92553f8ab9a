package engine

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/discover"
)

// At returns an engine for another revision of the repo, checked out at root. It has the same settings,
// uses this engine's workers and server, and stores no cluster's result. Close it before this one.
// It is nil if that revision has none of the clusters that this engine checks.
func (e *Engine) At(root string) (*Engine, error) {
	options := e.options
	options.Root, options.Clusters, options.Shard, options.Graphs, options.Progress = root, nil, Shard{}, false, nil
	options.Sources, options.Charts = e.rerooted(options.Sources, root), e.rerooted(options.Charts, root)
	options.Entries = slices.DeleteFunc(slices.Clone(options.Entries), func(entry discover.Entry) bool { return !isDir(filepath.Join(root, entry.Path)) })
	if len(options.Entries) == 0 && len(e.options.Entries) > 0 {
		return nil, nil
	}
	options, err := options.normalise()
	if err != nil {
		return nil, err
	}
	other := &Engine{options: options, pool: e.pool, crds: e.crds, dryRun: e.dryRun, borrowed: true}
	if other.scratch, err = os.MkdirTemp(e.scratch, "revision-"); err != nil {
		return nil, err
	}
	if err := other.Reload(); err != nil {
		return nil, err
	}
	if len(e.options.Clusters) > 0 {
		chosen, _ := e.Entries()
		for _, entry := range other.repo.Clusters {
			if slices.ContainsFunc(chosen, func(wanted discover.Entry) bool { return wanted.Name == entry.Name || wanted.Path == entry.Path }) {
				other.options.Clusters = append(other.options.Clusters, entry.Name)
			}
		}
	}
	if len(other.repo.Clusters)+len(other.repo.Leftovers) == 0 || len(e.options.Clusters) > 0 && len(other.options.Clusters) == 0 {
		return nil, nil
	}
	return other, nil
}

// rerooted moves the directories that lie in the repo to the same place under root.
func (e *Engine) rerooted(dirs map[string]string, root string) map[string]string {
	moved := maps.Clone(dirs)
	for name, dir := range dirs {
		if relative, err := filepath.Rel(e.options.Root, dir); err == nil && filepath.IsLocal(relative) && isDir(filepath.Join(root, relative)) {
			moved[name] = filepath.Join(root, relative)
		}
	}
	return moved
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Jobs is how many builds run at once.
func (e *Engine) Jobs() int { return e.options.Jobs }
