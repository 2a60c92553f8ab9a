package unchecked

// The reasons about retries, and about who applies.
var (
	RetryUnknown = define("retry-unknown", "What the retry of a failed install does is not known",
		"RetryOnFailure retries as an upgrade, and here the outcome of that depends on values or objects that are not in Git. "+
			"Try it once on a test cluster with `flux reconcile helmrelease NAME --force`.")
	RightsUnknown = define("rights-unknown", "The repo does not show that an impersonated ServiceAccount may apply its objects",
		"Its bindings or roles may come from another repo, an operator or another cluster. Keep them in the repo, give the other source with "+
			"`--source`, or run `fluxgate pull`.")
)
