package engine

import (
	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// EveryCommit is what any commit does to a cluster, even one that touches none of its files.
type EveryCommit struct {
	// Upgrades lists the releases whose chart takes its version from the commit.
	Upgrades []string
	// MayHarm means that an upgrade of one of them may delete something, or fail.
	MayHarm bool
}

func (e *Engine) everyCommit(cluster *fleet.Cluster) (every EveryCommit) {
	var index *contents.Index
	var masker *redact.Masker
	for _, applier := range cluster.Appliers {
		if applier.Release == nil || !applier.Chart.FollowsCommits || applier.Suspended() || applier.State != fleet.Resolved {
			continue
		}
		if index == nil {
			index, masker = contents.New(cluster, e.catalogue), redact.NewMasker(cluster.SecretValues)
		}
		every.Upgrades = append(every.Upgrades, masker.Text(applier.ID()))
		every.MayHarm = every.MayHarm || applier.Chart.PinsCommit || failure.RetryOf(index, applier).HarmsAnyUpgrade()
	}
	return every
}
