package rules

import "slices"

// buildRules are the rules about building Kustomizations.
var buildRules = slices.Concat(fluxRules, []Rule{
	yamlInvalid, fileEncoding, pathMissing, buildFailed, limitExceeded, kustomizationKeyDropped, symlinkInSource, pathEmpty,
	patchMatchesNothing, patchDropsEntries,
	variableUnset, variableInvalid, variableSourceMissing, variableChangesType, scriptVariableEaten, variableNotSubstituted,
	fluxObjectInvalid, labelNotString, namespaceNotSet, sopsNotDecrypted, sourceMissing, twoOwners,
})

// IsAboutBuilding reports whether a rule is one of those.
func IsAboutBuilding(id string) bool {
	return slices.ContainsFunc(buildRules, func(rule Rule) bool { return rule.ID == id })
}
