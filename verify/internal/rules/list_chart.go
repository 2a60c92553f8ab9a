package rules

// chartRules are the rules about rendering charts.
var chartRules = []Rule{}
