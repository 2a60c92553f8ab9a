package resolve

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/load/render"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// checkLookups finds the lookups of an API that is not served. Helm fails on those, whatever is done with the answer.
func (r *release) checkLookups() {
	for _, asked := range r.rendered.LookedUp {
		if asked.Served || fleet.HasPlaceholder(asked.APIVersion) {
			continue
		}
		what := asked.APIVersion + " " + asked.Kind
		guard := fmt.Sprintf("Guard the lookup with `.Capabilities.APIVersions.Has %q`.", asked.APIVersion)
		failure := &render.Failure{Stage: render.StageExecute, Place: asked.Place}
		switch {
		case asked.BuiltIn:
			failure.Message = "it looks up " + what + ", which Kubernetes does not serve unless it is switched on"
			found := r.inChart(failure, guard).Concerning(what)
			found.Severity = finding.Warning
			r.problem(ruleid.RenderFailed, found)
		case !r.servedOn(r.applier.Target).has(asked.APIVersion, r.applier) && !slices.Contains(r.rendered.apis, asked.APIVersion):
			r.cluster.AddUnchecked(unchecked.CRDUnknown, r.applier.ID(),
				"its chart looks up "+what+" and fails to render unless that is served, which nothing in the repo is known to do",
				"Give the CRD with `--crds DIR` if the cluster has it. Otherwise guard the lookup with `.Capabilities.APIVersions.Has`.")
		case r.aloneServes(asked.APIVersion):
			failure.Message = "it looks up " + what + ", whose CRD is among its own templates and so is not there yet"
			found := r.inChart(failure, guard).Concerning(what)
			if r.cluster.Standalone || len(r.cluster.Unresolved()) > 0 {
				found.Severity = finding.Warning
			}
			r.problem(ruleid.RenderFailed, found)
		}
	}
}

// aloneServes reports whether only the release's own templates bring an API, on a first install.
func (r *release) aloneServes(api string) bool {
	group, _, _ := strings.Cut(api, "/")
	if r.applier.Chart.Upgrade != nil || !slices.Contains(r.rendered.apis, api) {
		return false
	}
	for _, given := range r.ExtraCRDs {
		if given.Spec.Group == group {
			return false
		}
	}
	return !slices.ContainsFunc(r.cluster.OfKind(fleet.KindCRD), func(crd *fleet.Object) bool {
		return (crd.Applier != r.applier || crd.FromCRDsDir) && strings.HasSuffix(crd.GetName(), "."+group) &&
			slices.Contains(render.ServedBy(crd.Unstructured), api)
	})
}
