package ruleid

// The rules about the cluster's Flux and its sources.
const (
	FluxInstanceInvalid = "flux-instance-invalid"
	SourceInvalid       = "source-invalid"
	ControllerMissing   = "controller-missing"
	ReferenceRefused    = "reference-refused"
	FeatureGateOff      = "feature-gate-off"
	FeatureGateUnknown  = "feature-gate-unknown"
)
