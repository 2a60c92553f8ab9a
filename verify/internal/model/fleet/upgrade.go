package fleet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// Retry is the second attempt at a failed install, which helm-controller makes as an upgrade.
type Retry struct {
	// Differs means that the chart then renders Objects in place of the install's. They are not among the cluster's objects.
	Differs bool
	Objects []*Object
	// Failure is set if it does not render. Refusals are the API server's, and are set by the dry run.
	Failure  *finding.Finding
	Refusals []finding.Finding
	// Unknown says why it could not be judged in full.
	Unknown string
}

// Upgrade is what a release, resolved as an upgrade, finds in the cluster.
type Upgrade struct {
	// From is the release in the earlier revision.
	From *Applier
	// StaleCRDs are those that the chart's crds directory changes or adds, and that upgrade.crds holds back.
	StaleCRDs []StaleCRD
}

// StaleCRD is a CRD that stays as it was, or with Absent is not created.
type StaleCRD struct {
	Name   string
	Kind   schema.GroupKind
	Absent bool
}

// RetryObjects returns what a release's retry renders.
func (a *Applier) RetryObjects() []*Object {
	if a.Chart.Retry.Differs {
		return a.Chart.Retry.Objects
	}
	return a.Objects
}

// IsUnstable reports whether a release's retry is refused or drops an object, although nothing that it is given has changed.
func (a *Applier) IsUnstable() bool {
	if retry := a.Chart.Retry; !retry.Differs || len(retry.Refusals) > 0 {
		return len(retry.Refusals) > 0
	}
	stays := map[Key]bool{}
	for _, object := range a.Chart.Retry.Objects {
		stays[object.Key()] = true
	}
	return slices.ContainsFunc(a.Objects, func(object *Object) bool { return len(object.Hooks) == 0 && !stays[object.Key()] })
}

// UpgradesServerSide reports whether a release's next upgrade uses server-side apply.
// Unless told otherwise, Helm does as it did the last time.
func (c *Cluster) UpgradesServerSide(applier *Applier) bool {
	last := applier
	if upgrade := applier.Chart.Upgrade; upgrade != nil {
		last = upgrade.From
	}
	mode := cmp.Or(applier.Release.GetUpgrade().ServerSideApply, helmv2.ServerSideApplyAuto)
	if mode == helmv2.ServerSideApplyAuto {
		mode = last.Release.GetUpgrade().ServerSideApply
	}
	if mode == helmv2.ServerSideApplyEnabled || mode == helmv2.ServerSideApplyDisabled {
		return mode == helmv2.ServerSideApplyEnabled && c.FluxAtLeast(SinceHelm4)
	}
	return c.InstallsServerSide(last)
}

// UpgradesByReplacing reports whether upgrade.force takes effect: Helm then sends each object whole, in place of a patch.
func (c *Cluster) UpgradesByReplacing(applier *Applier) bool {
	return applier.Release.GetUpgrade().Force && !c.UpgradesServerSide(applier)
}

// UsesPoller reports whether a release waits with Flux's health check, and not with Helm's legacy one.
func (c *Cluster) UsesPoller(applier *Applier) bool {
	strategy := applier.Release.GetWaitStrategy()
	return c.FluxAtLeast(SincePoller) && (strategy == helmv2.WaitStrategyPoller || strategy == "" && !c.FeatureGate(applier, UseHelm3Defaults))
}

// IsHookOf reports whether the object is a hook that runs before or after an action, such as install or upgrade.
func (o *Object) IsHookOf(action string) bool {
	return slices.Contains(o.Hooks, "pre-"+action) || slices.Contains(o.Hooks, "post-"+action)
}

// The moments at which Helm deletes a hook.
const (
	BeforeHookCreation = "before-hook-creation"
	HookSucceeded      = "hook-succeeded"
	HookFailed         = "hook-failed"
)

// IsDeletedAt reports whether Helm deletes a hook at that moment. helm.sh/resource-policy has no say in it.
func (o *Object) IsDeletedAt(moment string) bool {
	policies := cmp.Or(fieldpath.Text(o.Object, "metadata", "annotations", "helm.sh/hook-delete-policy"), BeforeHookCreation)
	return len(o.Hooks) > 0 && o.Key().GroupKind != KindCRD && slices.ContainsFunc(strings.Split(policies, ","), func(policy string) bool {
		return strings.EqualFold(strings.TrimSpace(policy), moment)
	})
}

// RunsBefore reports whether Helm runs the hook before another of the same event: by weight, and then by name.
func (o *Object) RunsBefore(other *Object) bool {
	weight := func(hook *Object) int {
		// Helm reads what is no number as 0.
		number, _ := strconv.Atoi(fieldpath.Text(hook.Object, "metadata", "annotations", "helm.sh/hook-weight"))
		return number
	}
	return cmp.Or(cmp.Compare(weight(o), weight(other)), cmp.Compare(o.GetName(), other.GetName())) < 0
}
