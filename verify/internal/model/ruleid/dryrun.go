package ruleid

// The rules about what the API server refuses.
const (
	AdmissionPolicy = "admission-policy"
	APINotServed    = "api-not-served"
	DroppedField    = "dropped-field"
	DuplicateEntry  = "duplicate-entry"
	InvalidObject   = "invalid-object"
	NeedsNewerFlux  = "needs-newer-flux"
	PodSecurity     = "pod-security"
	RetryOneAction  = "retry-one-action"
	UnknownField    = "unknown-field"
)
