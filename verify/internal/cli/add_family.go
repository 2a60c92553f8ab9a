package cli

import (
	"context"

	"github.com/fluxgate/fluxgate/verify/internal/commands/add"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// usageOf builds the repo's clusters, to learn which kinds they apply and which Flux they run.
func usageOf(ctx context.Context, repo *repoFlags, root string) (usage add.Usage, err error) {
	if usage.Catalogue, err = catalogue.Builtin(); err != nil {
		return usage, err
	}
	e, err := repo.open([]string{root})
	if err != nil {
		return usage, err
	}
	defer e.Close()
	// Without a cluster nothing says which Flux runs, and an entry for each kind suits them all.
	entries, _ := e.Entries()
	usage.ByGroup = len(entries) > 0
	for _, entry := range entries {
		cluster, err := e.Resolve(ctx, entry)
		if err != nil {
			return usage, err
		}
		usage.ByGroup = usage.ByGroup && cluster.FluxAtLeast(fleet.SinceGroupGates)
		for _, object := range cluster.Objects {
			usage.Kinds = append(usage.Kinds, object.GroupVersionKind())
		}
	}
	return usage, nil
}
