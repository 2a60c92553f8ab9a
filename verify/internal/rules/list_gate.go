package rules

// gateRules are the rules about health expressions.
var gateRules = []Rule{}
