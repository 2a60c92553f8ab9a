package unchecked

// The reasons that lie in Flux's own API.
var (
	DependencyUnseen = define("dependency-unseen", "A ResourceSet waits for an object that the repo does not show",
		"A chart, an operator or a person may make it. If nothing does, the set waits for ever. Run `fluxgate pull` if a chart brings it.")
	FieldNotFollowed = define("field-not-followed", "A field changes what Flux does, and fluxgate does not follow it",
		"The object was judged as if the field were absent. The entry names the field, and what it may change.")
	SignatureNotVerified = define("signature-not-verified", "A source must be signed",
		"Flux refuses a revision whose signature does not hold. fluxgate has no keys and asks no transparency log, so it takes the content as it is.")
)
