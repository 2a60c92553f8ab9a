// Package diff says what merging the working tree would do to each cluster: which objects change,
// what harm only the change shows, and which findings it introduces.
package diff

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/fluxgate/fluxgate/verify/internal/base/memo"
	"github.com/fluxgate/fluxgate/verify/internal/base/revision"
	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/load/discover"
	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
	"github.com/fluxgate/fluxgate/verify/internal/model/config"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

// deletionRules are those that acknowledging a deletion silences.
var deletionRules = []string{ruleid.PruneDeletesData, ruleid.PruneRecreates, ruleid.ForceRecreates, ruleid.ReleaseReinstalled, ruleid.ClusterRemoved}

// Options say what to compare the working tree with.
type Options struct {
	Base revision.Revision
	// Filter hides what the repo has accepted.
	Filter config.Filter
	// AllowDelete holds the objects, as Kind/namespace/name with * for any text, whose deletion is meant.
	AllowDelete []string
	// PrepareBase, if set, runs first on the engine of the base revision, such as to pull its charts.
	PrepareBase func(*engine.Engine) error
}

// Result is a report that holds only what the change introduces, and the change itself.
type Result struct {
	*report.Report
	Base     revision.Revision `json:"base"`
	Changes  []Change          `json:"changes"`
	Upgrades []Upgrade         `json:"upgrades"`
}

// run is one comparison of two revisions. The base engine is nil if that revision has nothing to compare.
type run struct {
	head, base *engine.Engine
	// same names the clusters that read the same files in both revisions.
	same map[string]bool
	// isCommit is false when the working tree is the base, so that there is nothing to merge.
	isCommit bool
	// fields holds the difference of each distinct pair of objects.
	fields memo.Map[fieldsKey, []Field]
}

// Run compares the repo that head checks with its base revision. It is quicker if head was made with KeepReads.
func Run(ctx context.Context, head *engine.Engine, options Options) (*Result, error) {
	scratch, err := os.MkdirTemp("", "fluxgate-base-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	r := &run{head: head}
	var unread []string
	var after *engine.Results
	group, opening := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		if r.base, err = OpenBase(opening, head, options.Base, scratch); err == nil && r.base != nil {
			unread, err = options.Base.UnreadSubmodules(opening, head.Root(), r.base.Root())
		}
		if err != nil {
			return fmt.Errorf("the base revision %s: %w", options.Base, err)
		}
		return nil
	})
	group.Go(func() (err error) {
		after, _, err = head.Verify(opening)
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	before := &engine.Results{}
	if r.base != nil {
		defer r.base.Close()
		if options.PrepareBase != nil {
			if err := options.PrepareBase(r.base); err != nil {
				return nil, fmt.Errorf("the base revision %s: %w", options.Base, err)
			}
		}
		if before, r.same, err = r.base.VerifyCounterparts(ctx, head, after); err != nil {
			return nil, fmt.Errorf("the base revision %s: %w", options.Base, err)
		}
	}

	if slices.ContainsFunc(after.Outcomes, func(outcome engine.Outcome) bool { return len(outcome.EveryCommit.Upgrades) > 0 }) {
		if r.isCommit, err = options.Base.IsBehind(ctx, head.Root()); err != nil {
			return nil, fmt.Errorf("the base revision %s: %w", options.Base, err)
		}
	}
	changes, upgrades, err := r.compareAll(ctx, before, after)
	if err != nil {
		return nil, err
	}
	for _, path := range unread {
		after.Gates.Unchecked = append(after.Gates.Unchecked, finding.Unchecked{
			ID: unchecked.SubmoduleAbsent, Reason: "the Git submodule " + path + " changes or goes, and its files are not at hand to compare",
			Fix: "Run `git submodule update --init --recursive` on the base revision and on this one.",
		})
	}
	after.Filter = options.Filter
	after.Filter.Baseline = options.Filter.Baseline.Without(findingsByCluster(before))
	// Old findings are gone by now, so nothing can be said of an ignore that matches none.
	after.Filter.NotChecked.Everywhere = true
	for _, object := range options.AllowDelete {
		for _, rule := range deletionRules {
			after.Filter.Ignores = append(slices.Clip(after.Filter.Ignores), config.Ignore{Rule: rule, Object: object})
		}
	}
	joined, err := after.Report()
	if err != nil {
		return nil, err
	}
	dropOldAnnotationFaults(joined, before)
	return &Result{Report: joined, Base: options.Base, Changes: mergeChanges(changes), Upgrades: mergeUpgrades(upgrades)}, nil
}

// OpenBase returns the engine for a base revision, which it writes below scratch. It is nil if the base has none of head's clusters.
func OpenBase(ctx context.Context, head *engine.Engine, base revision.Revision, scratch string) (*engine.Engine, error) {
	root, err := base.Export(ctx, head.Root(), scratch)
	if err != nil {
		return nil, err
	}
	// A lock that is new, or not committed, is still the best guide to the charts that the base runs.
	if _, err := os.Lstat(filepath.Join(root, lock.FileName)); errors.Is(err, os.ErrNotExist) {
		if pins, err := os.ReadFile(filepath.Join(head.Root(), lock.FileName)); err == nil {
			if err := os.WriteFile(filepath.Join(root, lock.FileName), pins, 0o600); err != nil {
				return nil, err
			}
		}
	}
	return head.AtCommit(root)
}

// compareAll leaves in after only what the change introduces, and returns what happens to the objects.
func (r *run) compareAll(ctx context.Context, before, after *engine.Results) ([]Change, []Upgrade, error) {
	headEntries, baseEntries := entriesOf(r.head), entriesOf(r.base)
	type identity struct{ cluster, unless string }
	earlier := map[identity]engine.Outcome{}
	for _, outcome := range before.Outcomes {
		earlier[identity{outcome.Entry.Cluster, outcome.UnusedFile}] = outcome
	}
	changes, upgrades := make([][]Change, len(after.Outcomes)), make([][]Upgrade, len(after.Outcomes))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(2 * r.head.Jobs())
	for i := range after.Outcomes {
		outcome := &after.Outcomes[i]
		if outcome.UnusedFile != "" || r.same[outcome.Entry.Cluster] && (!r.isCommit || !outcome.EveryCommit.MayHarm) {
			for _, release := range outcome.EveryCommit.Upgrades {
				if r.isCommit && outcome.UnusedFile == "" {
					upgrades[i] = append(upgrades[i], Upgrade{Release: release, Reason: byCommit, Clusters: []string{outcome.Entry.Cluster}})
				}
			}
			r.keepIntroduced(outcome, earlier[identity{outcome.Entry.Cluster, outcome.UnusedFile}], nil)
			continue
		}
		group.Go(func() error {
			var base *discover.Entry
			var old engine.Outcome
			if entry, existed := counterpart(headEntries[outcome.Entry.Cluster], headEntries, baseEntries); existed {
				base, old = &entry, earlier[identity{cluster: entry.Name}]
			}
			compared, err := r.compareCluster(ctx, base, headEntries[outcome.Entry.Cluster])
			if err != nil {
				return err
			}
			r.keepIntroduced(outcome, old, compared.touched)
			compared.addTo(outcome, old)
			changes[i], upgrades[i] = compared.changes, compared.upgrades
			return nil
		})
	}
	err := group.Wait()
	r.keepIntroduced(&after.Gates, before.Gates, nil)
	if after.Shard.Index <= 1 {
		after.Gates.Findings = append(after.Gates.Findings, removedClusters(baseEntries, headEntries)...)
	}
	return slices.Concat(changes...), slices.Concat(upgrades...), err
}

func entriesOf(e *engine.Engine) map[string]discover.Entry {
	byName := map[string]discover.Entry{}
	if e != nil {
		// A repo with no cluster has only leftovers to compare.
		entries, _ := e.Entries()
		for _, entry := range entries {
			byName[entry.Name] = entry
		}
	}
	return byName
}

// counterpart finds an entry in the other revision by its name, or by its path: a name can grow when a namesake appears.
func counterpart(entry discover.Entry, here, there map[string]discover.Entry) (discover.Entry, bool) {
	named, found := there[entry.Name]
	if found && named.Path == entry.Path {
		return named, true
	}
	var samePath []discover.Entry
	for name, other := range there {
		if other.Path == entry.Path && here[name].Path != other.Path {
			samePath = append(samePath, other)
		}
	}
	if len(samePath) == 1 {
		return samePath[0], true
	}
	return named, found
}

func removedClusters(base, head map[string]discover.Entry) []finding.Finding {
	var findings []finding.Finding
	for _, entry := range base {
		if _, kept := counterpart(entry, base, head); !kept {
			findings = append(findings, finding.Finding{
				Rule: ruleid.ClusterRemoved, Object: "Cluster//" + entry.Name, Position: finding.Position{File: entry.Path, Line: 1},
				Message: fmt.Sprintf("the cluster at %s is gone: a Flux that still points there fails on the missing path, and deploys nothing more", entry.Path),
				Fix:     "Uninstall Flux there, or point it at the new path, before merging.",
			})
		}
	}
	return findings
}

// compareCluster compares the models of one cluster. The base entry is nil for a new one.
func (r *run) compareCluster(ctx context.Context, base *discover.Entry, head discover.Entry) (*comparison, error) {
	after, err := r.head.Resolve(ctx, head)
	if err != nil {
		return nil, err
	}
	before := &fleet.Cluster{}
	if base != nil {
		if before, err = r.base.Resolve(ctx, *base); err != nil {
			return nil, err
		}
	}
	c, err := newComparison(r, before, after).asUpgrades(ctx, head)
	if err != nil {
		return nil, err
	}
	c.checkReleases()
	if err := c.checkUpdates(ctx); err != nil {
		return nil, err
	}
	c.checkDeletions()
	c.checkOwnership()
	c.checkSafeguards()
	c.listChanges()
	c.listUpgrades()
	return c, nil
}
