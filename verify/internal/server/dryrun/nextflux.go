package dryrun

import (
	"fmt"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/fluxcrds"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// extendedFor returns the CRD with the next release's additions, for an object that uses one. The others keep the generated CRD.
func (d *definition) extendedFor(object *fleet.Object) *definition {
	kind, _ := fluxcrds.Lookup(object.Key().GroupKind)
	if d == nil || !d.embedded || !kind.NeedsNext(object.GroupVersionKind().Version, object.Object) {
		return d
	}
	extended := *d
	extended.digest += "+next"
	extended.decode = func() (*apiextensionsv1.CustomResourceDefinition, error) { return kind.Extend(kind.OperatorCRD()), nil }
	return &extended
}

// assumesNext says so when an object passes only because the newest release is assumed.
func assumesNext(cluster *fleet.Cluster, kind fluxcrds.Kind, object *fleet.Object) []fault {
	if !cluster.Flux.Assumed || !kind.NeedsNext(object.GroupVersionKind().Version, object.Object) {
		return nil
	}
	reason := fmt.Sprintf("it needs Flux 2.%d, and the repo does not say which release the cluster runs", fleet.NewestFluxMinor)
	return []fault{notJudged(unchecked.FluxVersion, reason, "Give the release with `--flux-version`.")}
}

// allowForNewerFlux makes a warning of an unknown field that is like no known one, where the cluster takes each new release of Flux.
func allowForNewerFlux(cluster *fleet.Cluster, request *request, faults []fault) []fault {
	if !cluster.Flux.Rolling || request.crd == nil || !request.crd.embedded || request.remote {
		return faults
	}
	faults = slices.Clone(faults)
	for i, found := range faults {
		if found.Rule == ruleid.UnknownField && found.Unlike && len(found.Path) > 1 && found.Path[0] == "spec" {
			faults[i].Severity = finding.Warning
			faults[i].Message += fmt.Sprintf(", unless a release after Flux 2.%d has added it", fleet.NewestFluxMinor)
		}
	}
	return faults
}
