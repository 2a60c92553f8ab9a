package rules

// changeRules are the rules about what a merge changes.
var changeRules = []Rule{}
