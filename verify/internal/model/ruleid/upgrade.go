package ruleid

// The rules about retries and upgrades.
const (
	CRDNotUpgraded    = "crd-not-upgraded"
	OwnershipRefused  = "ownership-refused"
	RemovedValueStays = "removed-value-stays"
	RetryDeletes      = "retry-deletes"
	RetryFails        = "retry-fails"
)
