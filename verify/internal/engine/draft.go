package engine

import (
	"path/filepath"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/base/cache"
	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/rules"
)

// Widened returns this engine with no cluster left out. It shares everything, and is not to be closed or reloaded.
func (e *Engine) Widened() *Engine {
	wide := *e
	wide.options.Clusters, wide.options.Shard = nil, Shard{}
	return &wide
}

// Draft is At for a copy of the repo that is edited and verified many times. Until it is closed it stores
// its results, so that only the clusters that read an edited file are checked again.
func (e *Engine) Draft(root string) (*Engine, error) {
	draft, err := e.At(root)
	switch {
	case err != nil:
		return nil, err
	case draft == nil:
		return nil, errNoEntry(e.options.Root)
	}
	draft.store = cache.Open(filepath.Join(draft.scratch, "results"))
	return draft, nil
}

// Open returns the findings of the report before they are folded, each with its mends.
func (r *Results) Open() []finding.Finding {
	joined, filter := r.join()
	return finding.Merge(rules.WithSeverities(filter.Apply(joined.Findings, joined.Unchecked...).Findings))
}

// withoutSecrets blocks the mends that would write the value of a Secret into a file. A gate comes from the catalogue,
// and holds none even if a Secret happens to have one of its words.
func withoutSecrets(mends []finding.Mend, masker *redact.Masker) []finding.Mend {
	mends = slices.Clone(mends)
	for i, mend := range mends {
		if slices.ContainsFunc(mend.Changes, func(change finding.Change) bool {
			return !slices.Contains(change.Address, "healthCheckExprs") && masker.Text(change.Value) != change.Value
		}) {
			mends[i] = finding.Mend{Obstacle: "the value to write is also in a Secret"}
		}
	}
	return mends
}
