package ruleid

// The rules about waits that an operator cannot end.
const (
	WaitNeedsDependant = "wait-needs-dependant"
	WaitNeedsPerson    = "wait-needs-person"
)
