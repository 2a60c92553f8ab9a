package rules

// dryRunRules are the rules about the dry run.
var dryRunRules = []Rule{}
