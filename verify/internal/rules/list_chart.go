package rules

// chartRules are the rules about rendering charts.
var chartRules = []Rule{
	chartMissing, renderFailed, outputDependsOnLookup,
	valuesBreakSchema, valuesMissing, valuesInvalid, valuesTargetPath,
}
