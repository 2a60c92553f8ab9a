package finding

// Harm is what a fault leads to. It orders the findings of one severity, the lowest first.
type Harm int

const (
	// LosesData means that something is deleted.
	LosesData Harm = iota - 1
	// NeverStarts means that something is refused, waits for ever or does not work. It is the zero value.
	NeverStarts
	// ReadyLies means that Flux reports success for what has not happened.
	ReadyLies
	// SlowDay means that it fails only on a cold start or a slow day, and a retry may get through.
	SlowDay
	// Untidy means that no cluster suffers yet.
	Untidy
)
