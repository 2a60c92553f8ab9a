package dryrun

import (
	"context"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// CheckRetries is the part of Check that sets each release's Chart.Retry.Refusals.
func (r *Runner) CheckRetries(ctx context.Context, cluster *fleet.Cluster) error {
	return r.checkRetries(ctx, r.surroundingsOf(cluster))
}

// checkRetries tries what each release's retry changes: by itself, and on top of what the install has left.
func (r *Runner) checkRetries(ctx context.Context, around *clusterContext) error {
	var alone, onTop []*request
	for _, applier := range around.cluster.Appliers {
		if applier.Release != nil && applier.State == fleet.Resolved && applier.Chart.Upgrade == nil && applier.Chart.Retry.Failure == nil {
			applier.Chart.Retry.Refusals = nil
			fresh, updates := around.retryRequests(applier)
			alone, onTop = append(alone, fresh...), append(onTop, updates...)
		}
	}
	first, err := r.judgeAll(ctx, alone, r.judgeEmbedded)
	if err != nil {
		return err
	}
	second, err := r.judgeAll(ctx, onTop, r.judgeUpdate)
	if err != nil {
		return err
	}
	verdicts := slices.Concat(first, second)
	for i, request := range slices.Concat(alone, onTop) {
		retry := &request.object.Applier.Chart.Retry
		for _, fault := range verdicts[i].Faults {
			if fault.refuses() {
				retry.Refusals = append(retry.Refusals, fault.findingFor(request.object))
			} else if fault.Rule == "" && request.previous != nil {
				retry.Unknown = "the retry changes " + request.object.ID() + ", and " + fault.Message
			}
		}
	}
	return nil
}

func (s *clusterContext) retryRequests(applier *fleet.Applier) (alone, onTop []*request) {
	mode, replaces := helmMode(s.cluster.UpgradesServerSide(applier)), s.cluster.UpgradesByReplacing(applier)
	sameMode := mode == s.applyModeOf(applier)
	if !applier.Chart.Retry.Differs && sameMode && !replaces {
		return nil, nil
	}
	installed := map[fleet.Key]*fleet.Object{}
	for _, object := range applier.Objects {
		installed[object.Key()] = object
	}
	for _, object := range applier.RetryObjects() {
		before := installed[object.Key()]
		if object.FromCRDsDir || len(object.Hooks) > 0 && !object.IsHookOf("upgrade") || before != nil && before.Rejected {
			continue
		}
		next := s.requestFor(object)
		next.mode, next.remote, next.replaced = mode, false, false
		if before != object || !sameMode {
			alone = append(alone, next)
		}
		exists := before != nil && (len(before.Hooks) == 0 || before.IsHookOf("install"))
		if exists && (before != object || replaces && isFilledIn(object)) && isUpdatedInPlace(Update{before, object}) {
			onTop = append(onTop, next.onTopOf(s.requestFor(before), replaces))
		}
	}
	return alone, onTop
}
