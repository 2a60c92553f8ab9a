package resolve

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/load/render"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Previous returns what a release was in an earlier revision, if the present one upgrades it. Otherwise it returns nil.
type Previous func(*fleet.Applier) *fleet.Applier

// asUpgrade turns the request for an install into one for an upgrade, if the release is resolved as one.
func (r *release) asUpgrade(request *render.Request) {
	if r.applier.Chart.Upgrade == nil {
		return
	}
	from, settings := r.applier.Chart.Upgrade.From, r.applier.Release.GetUpgrade()
	// Random values are held still, and so are no change, unless new ones may do harm.
	upgrade := &render.Upgrade{SkipsCRDs: settings.CRDs == helmv2.Skip, DrawsAgain: from.IsUnstable()}
	for _, object := range from.Objects {
		if object.Key().GroupKind == fleet.KindCRD {
			upgrade.APIs = append(upgrade.APIs, render.ServedBy(object.Unstructured)...)
		}
	}
	if settings.PreserveValues {
		upgrade.Given, upgrade.Computed = from.Chart.Values, from.Chart.ComputedValues()
		request.ValuesIncomplete = request.ValuesIncomplete || from.Chart.ValuesIncomplete
		r.valuesOpen = r.valuesOpen || from.Chart.ValuesIncomplete
	}
	if from.Chart.PinsCommit {
		r.chart.source.VersionMetadata = strings.Replace(r.chart.source.VersionMetadata, revisionStandIn, nextRevisionStandIn, 1)
		request.Chart.VersionMetadata = r.chart.source.VersionMetadata
	}
	request.Upgrade = upgrade
	request.Release.SkipSchema = settings.DisableSchemaValidation
	request.Release.SkipCRDs = request.Release.SkipCRDs && upgrade.SkipsCRDs
}

// supplyLookups gives an upgrade the earlier objects of the kinds that it has looked up, and reports whether any were new.
func (r *release) supplyLookups(request *render.Request) bool {
	if request.Upgrade == nil {
		return false
	}
	var existing []json.RawMessage
	for _, object := range r.applier.Chart.Upgrade.From.Objects {
		stays := len(object.Hooks) == 0 || object.IsHookOf("install") && !object.IsDeletedAt(fleet.HookSucceeded)
		if stays && slices.ContainsFunc(r.rendered.LookedUp, func(asked render.LookedUp) bool { return asked.Kind == object.GetKind() }) {
			encoded, _ := json.Marshal(object.Object) // It holds only what JSON decoded to.
			existing = append(existing, encoded)
		}
	}
	if len(existing) <= len(request.Upgrade.Existing) {
		return false
	}
	request.Upgrade.Existing = existing
	return true
}

// crdAfterUpgrade returns what the cluster holds of a CRD in the crds directory once the upgrade is done, or nil.
// The default policy only creates, but under server-side apply to create is to update.
func (r *release) crdAfterUpgrade(content *manifest) *manifest {
	upgrade, policy := r.applier.Chart.Upgrade, r.applier.Release.GetUpgrade().CRDs
	if upgrade == nil || policy == helmv2.CreateReplace || policy != helmv2.Skip && r.cluster.UpgradesServerSide(r.applier) {
		return content
	}
	spec := content.Object["spec"]
	stale := fleet.StaleCRD{
		Name: content.GetName(),
		Kind: schema.GroupKind{Group: fieldpath.Text(spec, "group"), Kind: fieldpath.Text(spec, "names", "kind")},
	}
	var held *manifest
	index := slices.IndexFunc(upgrade.From.Objects, func(old *fleet.Object) bool { return old.FromCRDsDir && old.GetName() == stale.Name })
	switch {
	case index >= 0 && upgrade.From.Objects[index].Digest != content.digest:
		held = r.internObject(upgrade.From.Objects[index].Object)
	case index < 0 && policy == helmv2.Skip:
		stale.Absent = true
	default:
		return content
	}
	upgrade.StaleCRDs = append(upgrade.StaleCRDs, stale)
	return held
}

// noteUpgrades records what a later upgrade needs to know of a release that has rendered.
func (r *release) noteUpgrades() {
	chart, release, request := r.applier.Chart, r.applier.Release, r.request
	install, upgrade := release.GetInstall(), release.GetUpgrade()
	serverSide := r.cluster.UpgradesServerSide(r.applier)
	hasCRDs := install.CRDs == helmv2.Skip || slices.ContainsFunc(r.rendered.objects, func(made renderedObject) bool { return made.FromCRDsDir })
	chart.UpgradeDiffers = r.rendered.ReadsAction || r.rendered.Failure != nil || upgrade.PreserveValues || upgrade.Force ||
		install.DisableSchemaValidation != upgrade.DisableSchemaValidation || serverSide != r.cluster.InstallsServerSide(r.applier) ||
		hasCRDs && (!serverSide || install.CRDs == helmv2.Skip || upgrade.CRDs == helmv2.Skip)
	chart.FollowsCommits = chart.Dir != "" && r.chart.byRevision
	chart.PinsCommit = chart.FollowsCommits && slices.ContainsFunc(r.rendered.objects, pinsRevision)
	for _, asked := range r.rendered.LookedUp {
		chart.Reads = append(chart.Reads, asked.Objects...)
	}
	chart.StoredSize = r.rendered.StoredSize
	request.OnlyValues, request.Release.SkipSchema = true, true
	chart.ComputedValues = func() map[string]any { return r.renderOnce(request).Computed }
}

// nextRevisionStandIn is the commit of an upgrade, where it matters that it is another.
const nextRevisionStandIn = "6f7e8d9c0b1a"

// pinsRevision reports whether an object holds the commit where a new one is more than a new label.
func pinsRevision(made renderedObject) bool {
	if len(made.Hooks) > 0 || made.FromCRDsDir {
		return false
	}
	spec := made.content.Object["spec"]
	fixed := []any{made.content.GetName(), fieldpath.Get(spec, "selector"), fieldpath.Get(spec, "volumeClaimTemplates")}
	if made.content.GetKind() == "Job" || made.content.Object["immutable"] == true {
		fixed = append(fixed, fieldpath.Get(spec, "template"), made.content.Object["data"])
	}
	// A label cuts a long version short.
	return strings.Contains(fmt.Sprint(fixed...), revisionStandIn[:6])
}

// addRetry runs when it is known whether the release has values that are not in Git.
func (r *release) addRetry() {
	rendered, retry := r.rendered.Retry, &r.applier.Chart.Retry
	switch {
	case rendered == nil:
	case rendered.Failure != nil:
		r.retryFails(rendered.Failure, rendered.ReadsCluster)
	default:
		installed := map[string]*fleet.Object{}
		for _, object := range r.applier.Objects {
			if installed[object.Digest] = object; object.FromCRDsDir {
				retry.Objects = append(retry.Objects, object)
			}
		}
		retry.Differs = true
		for _, made := range r.rendered.retryObjects {
			content, object := r.objectOf(made)
			if object == nil {
				continue
			}
			content = r.withEffectiveNamespace(content)
			object.Unstructured, object.Digest, object.Applier = content.Unstructured, content.digest, r.applier
			if same := installed[object.Digest]; same != nil {
				object = same
			} else if r.applier.Chart.ValuesIncomplete {
				object.Uncertain = valuesNotInGit
			}
			retry.Objects = append(retry.Objects, object)
			r.cluster.SecretValues = append(r.cluster.SecretValues, content.secretValues...)
		}
	}
}

func (r *release) retryFails(failure *render.Failure, readsCluster bool) {
	retry := &r.applier.Chart.Retry
	certain := slices.IndexFunc(failure.Violations, r.isCertain)
	switch {
	case certain >= 0:
		violation := failure.Violations[certain]
		retry.Failure = new(r.applier.Object.Finding(
			r.withoutSecrets(fmt.Sprintf("the values break the chart's schema at %s, which only the install is told to skip: %s",
				fieldpath.String(r.values.pathOf(violation)), violation.Message)),
			"Set `upgrade.disableSchemaValidation: true` too, or correct the value.", "spec", "install", "disableSchemaValidation"))
	case r.valuesOpen || r.values.hasStandIns || len(failure.Violations) > 0 || fleet.HasPlaceholder(failure.Message):
		retry.Unknown = "as an upgrade, its chart does not render without the values that are not in Git: " + r.withoutSecrets(failure.Message)
	case readsCluster:
		retry.Unknown = "as an upgrade, its chart does not render without what it looks up in the cluster: " + r.withoutSecrets(failure.Message)
	default:
		retry.Failure = new(r.inChart(failure, "Make the template work on an upgrade too, or give it the value that it asks for."))
	}
}

// testRuns applies spec.test.filters to the name of a test hook.
func testRuns(release *helmv2.HelmRelease, name string) bool {
	listed, hasList := false, false
	for _, filter := range release.GetTest().GetFilters() {
		if filter.Exclude && filter.Name == name {
			return false
		}
		listed, hasList = listed || filter.Name == name, hasList || !filter.Exclude
	}
	return release.GetTest().Enable && (listed || !hasList)
}
