package rules

// configRules are the rules about the verifier's own configuration.
var configRules = []Rule{}
