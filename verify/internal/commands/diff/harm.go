package diff

import (
	"context"

	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/rules"
)

// Harm returns the findings that only a comparison of two copies of a repo shows, such as deletions and lost gates.
func Harm(ctx context.Context, base, head *engine.Engine) ([]finding.Finding, error) {
	r := &run{head: head, base: base}
	headEntries, baseEntries := entriesOf(head), entriesOf(base)
	outcome := engine.Outcome{Findings: removedClusters(baseEntries, headEntries)}
	for _, entry := range headEntries {
		earlier, existed := counterpart(entry, headEntries, baseEntries)
		if !existed {
			continue
		}
		compared, err := r.compareCluster(ctx, &earlier, entry)
		if err != nil {
			return nil, err
		}
		compared.addTo(&outcome, engine.Outcome{})
	}
	return finding.Merge(rules.WithSeverities(outcome.Findings)), nil
}
