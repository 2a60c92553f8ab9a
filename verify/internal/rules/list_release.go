package rules

// releaseRules are the rules about what a release holds and what its failure does.
var releaseRules = []Rule{}
