package diff

import (
	"fmt"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	sourcev1 "github.com/fluxcd/source-controller/api/v1"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// checkReleases finds the releases that the change reinstalls, or fails to upgrade.
func (c *comparison) checkReleases() {
	c.survivors(func(old, now *fleet.Applier) {
		if now.Release == nil {
			return
		}
		if retargeting(old, now) != nil {
			c.reinstalled[old] = true
		} else if isStale(old, now) {
			c.undeployed[now] = true
			c.reportStale(old, now)
		}
		c.checkPreservedValues(old, now)
	})
}

// retarget is a change for which helm-controller uninstalls a release and installs it afresh.
type retarget struct {
	what, from, to string
	path           []any
	fix            string
	// guessed means that a chart's name was read from its address.
	guessed bool
}

// retargeting follows helm-controller's ReleaseTargetChanged.
func retargeting(old, now *fleet.Applier) *retarget {
	before, after := old.Release, now.Release
	chartPath := []any{"spec", "chartRef"}
	if after.Spec.Chart != nil {
		chartPath = []any{"spec", "chart", "spec", "chart"}
	}
	candidates := []retarget{
		{
			what: "target namespace", from: before.GetReleaseNamespace(), to: after.GetReleaseNamespace(), path: []any{"spec", "targetNamespace"},
			fix: "Undo it, or install a second release there and move the data.",
		},
		{
			what: "storage namespace", from: before.GetStorageNamespace(), to: after.GetStorageNamespace(), path: []any{"spec", "storageNamespace"},
			fix: "Set spec.storageNamespace to " + before.GetStorageNamespace() + ".",
		},
		{
			what: "Helm release name", from: fleet.ReleaseName(before), to: fleet.ReleaseName(after), path: []any{"spec", "releaseName"},
			fix: "Set spec.releaseName to " + fleet.ReleaseName(before) + ".",
		},
	}
	sameChart := old.State != now.State && reflect.DeepEqual(chartAddress(before), chartAddress(after))
	if !sameChart && old.Chart.Name != "" && now.Chart.Name != "" && after.GetUpgrade().GetChartNameChangeStrategy() == helmv2.ChartNameChangeStrategyReinstall {
		candidates = append(candidates, retarget{
			what: "chart name", from: old.Chart.Name, to: now.Chart.Name, path: chartPath, guessed: isNameGuessed(old) || isNameGuessed(now),
			fix: "Keep the chart's name, or on Flux 2.9 set spec.upgrade.chartNameChangeStrategy: InPlaceUpdate.",
		})
	}
	for _, candidate := range candidates {
		if candidate.from != candidate.to {
			candidate.guessed = candidate.guessed || fleet.HasPlaceholder(candidate.from+candidate.to)
			return &candidate
		}
	}
	return nil
}

func chartAddress(release *helmv2.HelmRelease) any {
	if release.Spec.Chart != nil {
		return release.Spec.Chart.Spec.Chart
	}
	return release.Spec.ChartRef
}

// isNameGuessed is false for a Helm repository, where a chart is asked for by its name.
func isNameGuessed(applier *fleet.Applier) bool {
	chart := applier.Release.Spec.Chart
	return applier.State != fleet.Resolved && (chart == nil || chart.Spec.SourceRef.Kind != sourcev1.HelmRepositoryKind)
}

func (c *comparison) reportReinstall(old *fleet.Applier, total *deletionSummary) {
	now := c.after.same(old)
	change := retargeting(old, now)
	message := fmt.Sprintf("its %s changes from %s to %s, so helm-controller uninstalls the release and installs it afresh", change.what, change.from, change.to)
	// The HelmRelease itself stays, and so is not in the count.
	total.count++
	if others := total.describe(old.Object); others != "" {
		message += "; that deletes " + others
	}
	found, severity := now.Object.Finding(message, change.fix+acknowledgement(now.Object), change.path...), finding.Error
	found.Detail = total.overflow()
	if change.guessed {
		severity, found.Detail = finding.Warning, "One of the two names is a guess, as its chart or variable is not at hand."
	}
	c.report(ruleid.ReleaseReinstalled, severity, found)
}

// isStale reports whether a chart in Git changes in a way that source-controller does not package.
func isStale(old, now *fleet.Applier) bool {
	chart := now.Release.Spec.Chart
	if chart == nil || old.Release.Spec.Chart == nil || chart.Spec.ReconcileStrategy == sourcev1.ReconcileStrategyRevision {
		return false
	}
	return old.Chart.Dir != "" && now.Chart.Dir != "" && old.State == fleet.Resolved && now.State == fleet.Resolved &&
		old.Chart.Digest != now.Chart.Digest && old.Chart.Version == now.Chart.Version && reflect.DeepEqual(old.Release.Spec.Chart.Spec, chart.Spec)
}

func (c *comparison) reportStale(old, now *fleet.Applier) {
	manifest := path.Join(now.Chart.Dir, "Chart.yaml")
	found := finding.Finding{
		Object: now.Object.ID(), Position: c.topLevelKey(manifest, "version"), Cause: manifest,
		Message: fmt.Sprintf("the files of the chart %s change while its version stays %s, so Flux never deploys them", now.Chart.Dir, now.Chart.Version),
		Fix:     "Raise the version in Chart.yaml, or set spec.chart.spec.reconcileStrategy: Revision on the release.",
	}
	severity := finding.Warning
	if slices.EqualFunc(old.Objects, now.Objects, func(a, b *fleet.Object) bool { return a.Digest == b.Digest }) {
		severity, found.Detail = finding.Note, "With this release's values it renders the same as before."
	}
	c.report(ruleid.ChartNotDeployed, severity, found)
}

// isHeldBack reports whether nothing of a release's change is deployed. New values are, even if its edited chart is not.
func (c *comparison) isHeldBack(now *fleet.Applier) bool {
	return c.undeployed[now] && !c.isUpgraded(c.before.same(now), now)
}

var plainWord = regexp.MustCompile(`^[\w./:][\w./:-]*$`)

// shellWord makes a name safe to paste into a shell.
func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
