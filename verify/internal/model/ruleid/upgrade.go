package ruleid

// The rules about retries and upgrades.
const (
	RetryDeletes = "retry-deletes"
	RetryFails   = "retry-fails"
)
