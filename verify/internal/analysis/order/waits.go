package order

import (
	"slices"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// WaitsForAll reports whether the applier's first run waits for all its workloads.
func WaitsForAll(applier *fleet.Applier) bool {
	if applier.Release != nil {
		return !applier.Release.GetInstall().DisableWait
	}
	return applier.Kustomization.Spec.Wait
}

// Waits reports whether the applier waits for anything.
func Waits(applier *fleet.Applier) bool { return WaitsForAll(applier) || len(Checks(applier)) > 0 }

// HasPoller reports whether the cluster's helm-controller can wait on custom resources at all.
func (g *Graph) HasPoller() bool {
	return g.cluster.FluxAtLeast(fleet.SincePoller)
}

// PollsAll is WaitsForAll, custom resources included. Helm's legacy wait passes over them.
func (g *Graph) PollsAll(applier *fleet.Applier) bool {
	if applier.Release == nil || !WaitsForAll(applier) {
		return WaitsForAll(applier)
	}
	strategy := applier.Release.GetWaitStrategy()
	return g.HasPoller() && (strategy == helmv2.WaitStrategyPoller || strategy == "" && !g.Controllers.Helm3Defaults)
}

// Awaits reports whether an applier polls the status of an object of its own.
func (g *Graph) Awaits(applier *fleet.Applier, key fleet.Key) bool {
	return g.PollsAll(applier) || slices.Contains(Checks(applier), key)
}

func isAwaitable(object *fleet.Object) bool {
	if object.Applier != nil && object.Applier.Release != nil {
		return len(object.Hooks) == 0
	}
	return !object.Marked("reconcile", "disabled") && !object.Marked("ssa", "ignore")
}

// Checks returns the objects under healthChecks, which Flux ignores beside wait.
func Checks(applier *fleet.Applier) []fleet.Key {
	if applier.Release != nil || applier.Kustomization.Spec.Wait {
		return nil
	}
	return ListedChecks(applier)
}

// ListedChecks returns the objects under a Kustomization's healthChecks, ignored or not.
func ListedChecks(applier *fleet.Applier) []fleet.Key {
	var keys []fleet.Key
	for _, check := range applier.Kustomization.Spec.HealthChecks {
		kind := schema.FromAPIVersionAndKind(check.APIVersion, check.Kind).GroupKind()
		if check.APIVersion == "" {
			// kustomize-controller's default.
			kind.Group = "apps"
		}
		keys = append(keys, fleet.Key{GroupKind: kind, Namespace: check.Namespace, Name: check.Name})
	}
	return keys
}

func (g *Graph) linkHealthChecks(applier *fleet.Applier) {
	for index, key := range Checks(applier) {
		edge := Edge{To: Ready.At(applier), Via: ViaHealthCheck, Index: index}
		object := g.cluster.Find(applier.Target, key)
		checked := g.byName[name{applier.Target, key.Kind, key.Namespace, key.Name}]
		switch {
		case checked == applier:
			// The controller leaves itself out of its own checks.
		case checked != nil:
			edge.From = Ready.At(checked)
			g.link(edge)
		case object == nil:
			g.linkUnseen(edge, key)
		case key.GroupKind == fleet.KindCRD || key.GroupKind == fleet.KindNamespace:
			edge.From = Exists(object)
			g.link(edge)
		default:
			edge.From = Running.At(object.Applier)
			g.link(edge)
		}
	}
}

// linkUnseen takes a checked object that is not in the repo to stand for the releases below the
// checker that could make it, themselves or through an operator.
func (g *Graph) linkUnseen(edge Edge, key fleet.Key) {
	edge.Assumed = true
	for _, member := range g.Family(edge.To.Applier) {
		if member.Release != nil && (key.Namespace == "" || key.Namespace == member.Release.GetReleaseNamespace()) {
			edge.From = Running.At(member)
			g.link(edge)
		}
	}
	if edge.To.Applier.State != fleet.Resolved {
		edge.From = Running.At(edge.To.Applier)
		g.link(edge)
	}
}

// Exists is the event by which an object has been created, following Flux's apply stages.
func Exists(object *fleet.Object) Event {
	applier := object.Applier
	if applier.Release != nil {
		switch {
		case object.FromCRDsDir:
			return Started.At(applier)
		case IsPostInstall(object):
			return Ready.At(applier)
		}
		return Applied.At(applier)
	}
	kind := object.GetKind()
	if object.AppliedFirst || kind == fleet.KindCRD.Kind || kind == fleet.KindNamespace.Kind || strings.HasSuffix(kind, "Class") {
		return Started.At(applier)
	}
	return Applied.At(applier)
}

// IsPostInstall reports whether an install creates the object only after its wait.
func IsPostInstall(object *fleet.Object) bool {
	return slices.Contains(object.Hooks, "post-install") && !slices.Contains(object.Hooks, "pre-install")
}
