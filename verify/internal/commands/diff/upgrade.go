package diff

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/load/discover"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Upgrade is a release that the merge upgrades although none of its objects changes. Its upgrade hooks run again.
type Upgrade struct {
	Release  string   `json:"release"`
	Reason   string   `json:"reason"`
	Clusters []string `json:"clusters"`
}

const byCommit = "with reconcileStrategy: Revision, each commit is a new chart version"

// upgradeReason says why helm-controller upgrades a release, and is empty if it does not.
func (c *comparison) upgradeReason(old, now *fleet.Applier) string {
	before, after := old.Release.Spec, now.Release.Spec
	bothSeen := old.Chart.Digest != "" && now.Chart.Digest != ""
	switch {
	case now.Suspended():
		return ""
	case old.Chart.Version != now.Chart.Version, !bothSeen && chartSpec(before).Version != chartSpec(after).Version:
		return "its chart's version changes"
	case bothSeen && old.Chart.Digest != now.Chart.Digest && !isStale(old, now):
		return "its chart changes"
	case !reflect.DeepEqual(old.Chart.Values, now.Chart.Values), !slices.Equal(chartSpec(before).ValuesFiles, chartSpec(after).ValuesFiles):
		return "its values change"
	case c.encryptedValuesChange(old, now):
		return "its encrypted values change"
	case !reflect.DeepEqual([]any{before.PostRenderers, before.CommonMetadata}, []any{after.PostRenderers, after.CommonMetadata}):
		return "its postRenderers or commonMetadata change"
	case now.Chart.FollowsCommits && c.isCommit:
		return byCommit
	}
	return ""
}

func chartSpec(spec helmv2.HelmReleaseSpec) helmv2.HelmChartTemplateSpec {
	if spec.Chart == nil {
		return helmv2.HelmChartTemplateSpec{}
	}
	return spec.Chart.Spec
}

func (c *comparison) encryptedValuesChange(old, now *fleet.Applier) bool {
	for _, reference := range now.Release.Spec.ValuesFrom {
		key := fleet.Key{GroupKind: schema.GroupKind{Kind: reference.Kind}, Namespace: now.Namespace(), Name: reference.Name}
		if before, after := c.before.Find(old.Home(), key), c.after.Find(now.Home(), key); before != nil && after != nil &&
			before.CipherDigest != after.CipherDigest {
			return true
		}
	}
	return false
}

// isUpgraded reports whether the change makes helm-controller run an action on the release.
func (c *comparison) isUpgraded(old, now *fleet.Applier) bool {
	return c.reinstalled[old] || c.upgradeReason(old, now) != ""
}

// asUpgrades returns the comparison with each upgraded release rendered and dry-run as an upgrade, where that is not as an install.
func (c *comparison) asUpgrades(ctx context.Context, entry discover.Entry) (*comparison, error) {
	previous := map[string]*fleet.Applier{}
	differs := func(old, now *fleet.Applier) bool {
		return now.Chart.UpgradeDiffers || old.Chart.PinsCommit || c.before.UpgradesServerSide(old) != c.after.InstallsServerSide(now)
	}
	c.survivors(func(old, now *fleet.Applier) {
		if now.Release != nil && old.State == fleet.Resolved && retargeting(old, now) == nil && c.upgradeReason(old, now) != "" &&
			(differs(old, now) || old.Chart.Retry.Differs) {
			previous[identityOf(now)] = old
		}
	})
	if len(previous) == 0 {
		return c, nil
	}
	if err := errors.Join(c.dryRun(ctx, c.before.Cluster), c.dryRun(ctx, c.after.Cluster)); err != nil {
		return nil, err
	}
	maps.DeleteFunc(previous, func(_ string, old *fleet.Applier) bool { return !differs(old, c.after.same(old)) && !old.IsUnstable() })
	if len(previous) == 0 {
		return c, nil
	}
	after, err := c.head.ResolveUpgrade(ctx, entry, func(now *fleet.Applier) *fleet.Applier { return previous[identityOf(now)] })
	if err == nil {
		err = c.dryRun(ctx, after)
	}
	if err != nil {
		return nil, err
	}
	next := newComparison(c.run, c.before.Cluster, after)
	next.fresh = c.after
	next.reportUpgradeFaults()
	return next, nil
}

func (c *comparison) dryRun(ctx context.Context, cluster *fleet.Cluster) (err error) {
	if server := c.head.DryRun(); server != nil {
		_, err = server.Check(ctx, cluster)
	}
	return err
}

// reportUpgradeFaults reports what fails in the upgrade, and would not on a new cluster.
func (c *comparison) reportUpgradeFaults() {
	known := map[[3]string]bool{}
	for _, found := range c.fresh.Problems {
		known[[3]string{found.Rule, found.Object, found.Message}] = true
	}
	for _, entry := range c.fresh.Unchecked {
		known[[3]string{string(entry.ID), entry.Object, entry.Reason}] = true
	}
	staleFor, absent := c.reportStaleCRDs()
	for _, found := range c.after.Problems {
		if known[[3]string{found.Rule, found.Object, found.Message}] {
			continue
		}
		found.Message = "at the upgrade, " + found.Message
		if release := staleFor[found.Object]; release != nil {
			found.Message += "; the upgrade of " + release.ID() + " leaves the CRD as it was"
			found.Fix = replaceCRDs
		}
		c.findings = append(c.findings, found)
	}
	for _, entry := range c.after.Unchecked {
		if !known[[3]string{string(entry.ID), entry.Object, entry.Reason}] && !absent[entry.Object] {
			entry.Reason = "at the upgrade, " + entry.Reason
			c.unchecked = append(c.unchecked, entry)
		}
	}
}

// listUpgrades runs after listChanges.
func (c *comparison) listUpgrades() {
	changed := map[string]bool{}
	for _, change := range c.changes {
		changed[change.Applier] = true
	}
	c.survivors(func(old, now *fleet.Applier) {
		if now.Release == nil || changed[now.ID()] || old.State != fleet.Resolved || now.State != fleet.Resolved {
			return
		}
		if reason := c.upgradeReason(old, now); reason != "" {
			c.upgrades = append(c.upgrades, Upgrade{Release: c.masker().Text(now.ID()), Reason: reason, Clusters: []string{c.after.Name}})
		}
	})
}

// mergeUpgrades joins the upgrades that differ only in their clusters, and sorts them.
func mergeUpgrades(upgrades []Upgrade) []Upgrade {
	compare := func(a, b Upgrade) int {
		return cmp.Or(strings.Compare(a.Reason, b.Reason), strings.Compare(a.Release, b.Release))
	}
	slices.SortFunc(upgrades, func(a, b Upgrade) int { return cmp.Or(compare(a, b), slices.Compare(a.Clusters, b.Clusters)) })
	merged := []Upgrade{}
	for _, upgrade := range upgrades {
		if last := len(merged) - 1; last >= 0 && compare(merged[last], upgrade) == 0 {
			merged[last].Clusters = slices.Compact(append(merged[last].Clusters, upgrade.Clusters...))
		} else {
			merged = append(merged, upgrade)
		}
	}
	return merged
}
