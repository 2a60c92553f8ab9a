package dryrun

import (
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// operatorDefinition returns the CRD that was pulled from the kind's operator, or nil.
func (s *clusterContext) operatorDefinition(kind schema.GroupKind) *definition {
	pulled, found := s.cluster.OperatorCRDs[kind]
	if !found {
		return nil
	}
	crd := definitionOf(pulled.CRD)
	crd.digest, crd.origin = crd.digest+pulled.Origin, pulled.Origin
	return crd
}

// softenBorrowed makes warnings of what an operator's CRD refuses, since the cluster may run another version of it.
func softenBorrowed(request *request, result *verdict) {
	if request.crd == nil || request.crd.origin == "" {
		return
	}
	for i := range result.Faults {
		if found := &result.Faults[i]; found.refuses() && found.Rule != ruleid.AdmissionPolicy {
			found.Severity = finding.Warning
			found.Detail = strings.TrimPrefix(found.Detail+"\nby the CRD of "+request.crd.origin+"; the cluster's version may differ", "\n")
		}
	}
}

func unknownKindFix(kind schema.GroupKind) string {
	if _, indexed := lock.OfCRD(kind); indexed {
		return "Run `fluxgate pull --operator-crds`, or pass a directory that holds the CRD with --crds."
	}
	return "Run `fluxgate pull` if a chart brings the CRD, or pass a directory that holds it with --crds."
}
