package unchecked

// MutatedInCluster is for the Flux objects that admission changes.
var MutatedInCluster = define("mutated-in-cluster", "A webhook or policy may change Flux's objects as they are applied",
	"They were judged as Git has them, and what it may add to them was not called missing. "+
		"State the variables that it adds under `variables` in `.fluxgate.yaml`, and accept this entry with an ignore.")
