package status

import (
	"cmp"
	"context"
	"slices"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/fluxgate/fluxgate/verify/internal/commands/live"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// longRetry is six attempts at the default retry interval: by then it is no slow start.
const longRetry = 30 * time.Minute

// history returns a release's revisions, the newest first.
func (o *fluxObject) history() []*helmv2.Snapshot {
	history := slices.DeleteFunc(slices.Clone(o.Status.History), func(s *helmv2.Snapshot) bool { return s == nil })
	slices.SortStableFunc(history, func(a, b *helmv2.Snapshot) int { return cmp.Compare(b.Version, a.Version) })
	return history
}

func (o *fluxObject) release() Release {
	release := Release{
		Key: o.key, Secrets: o.secrets(), name: o.releaseName(), revisions: []int{1},
		storageNamespace: cmp.Or(o.Status.StorageNamespace, o.Spec.StorageNamespace, o.key.Namespace),
	}
	if history := o.history(); len(history) > 0 {
		latest := history[0]
		release.name = latest.Name
		release.revisions = []int{latest.Version}
		if !o.ready() {
			// A running action is in storage before it is in the history, and after an uninstall it starts again at 1.
			release.revisions = slices.Compact([]int{latest.Version + 1, latest.Version, 1})
		}
	}
	return release
}

func (o *fluxObject) releaseName() string {
	return fleet.ReleaseName(&helmv2.HelmRelease{
		ObjectMeta: metav1.ObjectMeta{Name: o.key.Name},
		Spec:       helmv2.HelmReleaseSpec{ReleaseName: o.Spec.ReleaseName, TargetNamespace: o.Spec.TargetNamespace},
	})
}

// Stored reads the release's latest record. The error satisfies live.IsAbsent if there is none.
func (r Release) Stored(ctx context.Context, reader live.Reader) (stored *live.StoredRelease, err error) {
	for _, revision := range r.revisions {
		if stored, err = live.GetStoredRelease(ctx, reader, r.storageNamespace, r.name, revision); !live.IsAbsent(err) {
			break
		}
	}
	return stored, err
}

// retrying describes a release that failed and will be tried again. Ready turns Unknown at every
// attempt, so its transition time alone would make every retry look young.
func (o *fluxObject) retrying(now time.Time) *Retrying {
	if o.key.GroupKind != kindRelease || o.stalled() || o.suspended() || o.condition(meta.ReadyCondition).Reason == meta.DependencyNotReadyReason {
		return nil
	}
	since := now
	earlier := func(at metav1.Time) {
		if !at.IsZero() && at.Time.Before(since) {
			since = at.UTC()
		}
	}
	history := o.history()
	var failed int64
	for _, snapshot := range history {
		if snapshot.Status == "deployed" || snapshot.Status == "superseded" {
			break
		}
		failed++
		earlier(snapshot.LastDeployed)
	}
	// A failed install that is still counted means that no revision has worked since the first.
	if failed > 0 && failed == int64(len(history)) && o.Status.InstallFailures > 0 {
		earlier(history[0].FirstDeployed)
	}
	failures := max(o.Status.Failures, o.Status.InstallFailures+o.Status.UpgradeFailures, failed)
	if failures == 0 {
		return nil
	}
	for _, conditionType := range []string{meta.ReadyCondition, helmv2.ReleasedCondition} {
		if condition := o.condition(conditionType); condition.Status == metav1.ConditionFalse {
			earlier(condition.LastTransitionTime)
		}
	}
	return &Retrying{Since: since, Failures: failures, Long: now.Sub(since) >= longRetry}
}
