package engine

import (
	"context"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/gates/proof"
	"github.com/fluxgate/fluxgate/verify/internal/load/discover"
	"github.com/fluxgate/fluxgate/verify/internal/load/edit"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

// Verify checks the clusters of this shard and, in the first shard of a whole-repo run, what no cluster uses.
// It also returns everything that it read.
func (e *Engine) Verify(ctx context.Context) (*Results, inputs.Set, error) {
	results, reads := &Results{Shard: e.options.Shard}, inputs.Set{}
	reads.Include(e.repo.Reads)
	wholeRepo := len(e.options.Clusters) == 0
	entries, err := e.Entries()
	if err != nil && (!wholeRepo || len(e.repo.Unused) == 0) {
		return nil, reads, err
	}
	// A gate whose files cannot be read loses its fixtures in every cluster, so no narrowing hides that.
	results.Gates.Findings = e.unreadableGates
	var share []discover.Entry
	for i, entry := range entries {
		if e.options.Shard.holds(i) {
			share = append(share, entry)
		}
	}
	if results.Outcomes, err = e.checkAll(ctx, share, reads); err != nil || !wholeRepo || !e.options.Shard.holds(0) {
		return results, reads, err
	}

	used := results.used()
	leftovers, err := e.checkAll(ctx, slices.DeleteFunc(slices.Clone(e.repo.Unused), func(entry discover.Entry) bool { return used[entry.UnusedFile] }), reads)
	results.Outcomes = append(results.Outcomes, leftovers...)
	if err == nil {
		results.Gates, err = e.proveGates(ctx)
	}
	if e.git.Unreadable != "" {
		results.Gates.Unchecked = append(results.Gates.Unchecked, finding.Unchecked{
			ID: unchecked.GitUnreadable, Reason: "Git could not say which files it ignores, or which source is this repo: " + e.git.Unreadable,
			Fix: "Make `git status` work in the root.",
		})
	}
	return results, reads, err
}

// proveGates runs the repo's own gates against their fixtures. The settings cover their files.
func (e *Engine) proveGates(ctx context.Context) (Outcome, error) {
	answer, err := e.throughCache("gates", func() (cached, error) {
		entries := e.catalogue.Local()
		results, err := proof.Run(ctx, entries, proof.Options{CRDs: e.crds, Pool: e.pool})
		outcome := Outcome{Findings: proof.Sum(results).Findings, Proved: map[string]report.Summary{}}
		for i, result := range results {
			outcome.Proved[entries[i].Dir] = report.Summary{Gates: result.Gates, Fixtures: result.Fixtures}
		}
		return cached{Outcome: outcome}, err
	})
	answer.Outcome.Findings = append(answer.Outcome.Findings, e.unreadableGates...)
	return answer.Outcome, err
}

func (e *Engine) checkAll(ctx context.Context, entries []discover.Entry, reads inputs.Set) ([]Outcome, error) {
	outcomes := make([]Outcome, len(entries))
	group, ctx := errgroup.WithContext(ctx)
	// A cluster waits for workers and for the server in turn, so more are under way than there are workers.
	group.SetLimit(2 * e.options.Jobs)
	var leftoverFiles []string
	for _, leftover := range e.repo.Unused {
		leftoverFiles = append(leftoverFiles, filepath.Join(e.options.Root, leftover.UnusedFile))
	}
	var finishing sync.Mutex
	files := edit.Open(e.options.Root)
	done := 0
	for i, entry := range entries {
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			answer, err := e.check(ctx, entry)
			if outcomes[i] = answer.Outcome; e.options.KeepReads {
				outcomes[i].reads = answer.Reads
			}
			for j, leftover := range e.repo.Unused {
				if _, read := answer.Reads[leftoverFiles[j]]; read && !entry.Standalone() {
					outcomes[i].Uses = append(outcomes[i].Uses, leftover.UnusedFile)
				}
			}
			// Whether a file may be edited depends on more than what the cluster read, so edits are not cached.
			files.Attach(outcomes[i].Findings)
			finishing.Lock()
			defer finishing.Unlock()
			reads.Include(answer.Reads)
			if done++; e.options.Progress != nil {
				e.options.Progress(done, len(entries))
			}
			return err
		})
	}
	return outcomes, group.Wait()
}
