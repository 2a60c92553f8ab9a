package ruleid

// The rules about the verifier's own configuration.
const (
	BaselineUnused = "baseline-unused"
	IgnoreInvalid  = "ignore-invalid"
	IgnoreUnused   = "ignore-unused"
)
