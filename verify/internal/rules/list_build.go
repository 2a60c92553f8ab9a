package rules

// buildRules are the rules about building Kustomizations.
var buildRules = []Rule{}
