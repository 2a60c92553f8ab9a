package engine

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/base/revision"
	"github.com/fluxgate/fluxgate/verify/internal/load/discover"
	"github.com/fluxgate/fluxgate/verify/internal/load/resolve"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// At returns an engine for another revision of the repo, checked out at root. It has the same settings,
// uses this engine's workers and server, and stores no cluster's result. Close it before this one.
// It is nil if that revision has none of the clusters that this engine checks.
func (e *Engine) At(root string) (*Engine, error) { return e.at(root, e.git) }

// AtCommit is At for the files of a commit, all of which Git tracks.
func (e *Engine) AtCommit(root string) (*Engine, error) {
	git := e.git
	git.Ignored = nil
	return e.at(root, git)
}

func (e *Engine) at(root string, git revision.Checkout) (*Engine, error) {
	options := e.options
	options.Root, options.Clusters, options.Shard, options.Graphs, options.Progress = root, nil, Shard{}, false, nil
	options.KeepReads = false
	options.Sources, options.Charts = e.rerooted(options.Sources, root), e.rerooted(options.Charts, root)
	options.Entries = slices.DeleteFunc(slices.Clone(options.Entries), func(entry discover.Entry) bool { return !isDir(filepath.Join(root, entry.Path)) })
	if len(options.Entries) == 0 && len(e.options.Entries) > 0 {
		return nil, nil
	}
	options, err := options.normalise()
	if err != nil {
		return nil, err
	}
	other := &Engine{options: options, pool: e.pool, crds: e.crds, dryRun: e.dryRun, lender: e, git: git}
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
	if len(other.repo.Clusters)+len(other.repo.Unused) == 0 || len(e.options.Clusters) > 0 && len(other.options.Clusters) == 0 {
		return nil, nil
	}
	return other, nil
}

// VerifyCounterparts checks what this revision has of the clusters and leftovers in later, which are head's results.
// Where all that one of them read is the same here, so is its outcome: those clusters are named in same.
func (e *Engine) VerifyCounterparts(ctx context.Context, head *Engine, later *Results) (earlier *Results, same map[string]bool, err error) {
	type identity struct{ name, unless string }
	outcomes, paths := map[identity]Outcome{}, map[string]bool{}
	for _, outcome := range later.Outcomes {
		outcomes[identity{outcome.Entry.Cluster, outcome.UnusedFile}] = outcome
		paths[outcome.Entry.Path] = true
	}
	entries := map[identity]discover.Entry{}
	for _, entry := range slices.Concat(head.repo.Clusters, head.repo.Unused) {
		entries[identity{entry.Name, entry.UnusedFile}] = entry
	}
	gateFiles := inputs.Set{}
	for _, entry := range head.catalogue.Local() {
		gateFiles.RecordTree(filepath.Join(head.Root(), entry.Dir))
	}
	sameGates := len(e.catalogue.Local()) == len(head.catalogue.Local()) && e.hasSameInputs(head, gateFiles)

	earlier, same = &Results{}, map[string]bool{}
	var different []discover.Entry
	for _, entry := range slices.Concat(e.repo.Clusters, e.repo.Unused) {
		id := identity{entry.Name, entry.UnusedFile}
		switch outcome, found := outcomes[id]; {
		case found && sameGates && outcome.reads != nil && reflect.DeepEqual(entry, entries[id]) && e.hasSameInputs(head, outcome.reads):
			earlier.Outcomes = append(earlier.Outcomes, outcome)
			same[entry.Name] = same[entry.Name] || !entry.Standalone()
		case found || !entry.Standalone() && paths[entry.Path]:
			different = append(different, entry)
		}
	}
	checked, err := e.checkAll(ctx, different, inputs.Set{})
	earlier.Outcomes = append(earlier.Outcomes, checked...)
	if err == nil && len(later.Gates.Findings) > 0 {
		earlier.Gates, err = e.proveGates(ctx)
	}
	return earlier, same, err
}

// ResolveUpgrade is Resolve for a cluster that runs an earlier revision.
func (e *Engine) ResolveUpgrade(ctx context.Context, entry discover.Entry, previous resolve.Previous) (*fleet.Cluster, error) {
	cluster, _, err := e.resolver.ResolveWith(ctx, entry, resolve.Hooks{Previous: previous})
	return cluster, err
}

// hasSameInputs reports whether this revision has all that head read, as head read it.
func (e *Engine) hasSameInputs(head *Engine, reads inputs.Set) bool {
	moved := inputs.Set{}
	for path, fingerprint := range reads {
		if relative, err := filepath.Rel(head.Root(), path); err == nil && filepath.IsLocal(relative) {
			path = filepath.Join(e.Root(), relative)
		}
		moved[path] = fingerprint
	}
	return e.checker.Unchanged(moved)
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
