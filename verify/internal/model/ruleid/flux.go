package ruleid

// The rules about the cluster's Flux and its sources.
const (
	FluxInstanceInvalid = "flux-instance-invalid"
)
