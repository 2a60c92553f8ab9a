package rules

// orderRules are the rules about dependencies and start order.
var orderRules = []Rule{}
