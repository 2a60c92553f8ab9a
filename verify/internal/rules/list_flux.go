package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// fluxRules are the rules about the cluster's Flux and its sources.
var fluxRules = []Rule{fluxInstanceInvalid, controllerMissing, referenceRefused, featureGateOff, featureGateUnknown, sourceInvalid}

var fluxInstanceInvalid = Rule{
	ID: ruleid.FluxInstanceInvalid, Severity: finding.Error,
	Summary: "Flux Operator cannot build a FluxInstance",
	Explanation: "The instance names no release of Flux, lists a component that its release lacks, or has a patch that fails on the root Kustomization or its source. " +
		"A new cluster gets no Flux, and a running one keeps its old settings.",
}
