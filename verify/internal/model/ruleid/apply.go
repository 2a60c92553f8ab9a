package ruleid

// The rules about applying as Flux does, into a cluster that holds everything else too.
const (
	AccountForbidden     = "account-forbidden"
	AddressTaken         = "address-taken"
	HelmChartShared      = "helmchart-shared"
	HookDeletedOnSuccess = "hook-deleted-on-success"
	HookRunsTooEarly     = "hook-runs-too-early"
	LimitRange           = "limit-range"
	NameTooLong          = "name-too-long"
	QuotaExceeded        = "quota-exceeded"
	ReadyExprFalse       = "ready-expr-false"
	ReleaseTooLarge      = "release-too-large"
	SelectorInvalid      = "selector-invalid"
	TimeoutZero          = "timeout-zero"
)
