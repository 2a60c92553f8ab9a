package engine

import (
	"context"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/fluxcrds"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
	"github.com/fluxgate/fluxgate/verify/internal/server/dryrun"
)

func (e *Engine) newDryRun() (*dryrun.Runner, error) {
	options := dryrun.Options{KubeVersion: e.options.KubeVersion, ExtraCRDs: e.crds, Kubeconfig: e.options.Kubeconfig}
	if e.store != nil {
		options.Store = e.store
	}
	runner := dryrun.New(options)
	return runner, runner.Err()
}

// DryRun is the engine's link to an API server. It is nil for a static run.
func (e *Engine) DryRun() *dryrun.Runner {
	if e.options.Static {
		return nil
	}
	return e.dryRun
}

// askServer returns how many of the cluster's objects were dry-run.
func (e *Engine) askServer(ctx context.Context, cluster *fleet.Cluster) (int, error) {
	defer fluxcrds.ListUnfollowed(cluster)
	if !e.options.Static {
		return e.dryRun.Check(ctx, cluster)
	}
	dryrun.CheckStatic(cluster)
	if len(cluster.Objects) > 0 {
		cluster.AddUnchecked(unchecked.DryRunSkipped, "", "--static skips the dry run, so no object was checked against its schema", "Run without --static.")
	}
	return 0, nil
}
