package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/model/config"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// configRules are the rules about the verifier's own configuration. Package config makes their findings.
var configRules = []Rule{
	{
		ID: ruleid.IgnoreUnused, Harm: finding.Untidy, Severity: finding.Warning,
		Summary: "An ignore or an ignore annotation matches no finding",
		Explanation: "Either the fault was fixed, and the ignore would hide its return, or the ignore is misspelt and " +
			"does not do what its author believes. Remove or correct it. An ignore is not reported when --cluster, " +
			"--shard, --entry, --static or a failed build may have hidden its subject.",
	},
	{
		ID: ruleid.IgnoreInvalid, Severity: finding.Error,
		Summary: "An ignore annotation names no rule or gives no reason",
		Explanation: "The annotation is " + config.AnnotationPrefix + "RULE, and its value is the reason. " +
			"With an unknown rule or an empty value it hides nothing.",
	},
	{
		ID: ruleid.BaselineUnused, Harm: finding.Untidy, Severity: finding.Note,
		Summary: "A baseline entry matches no finding",
		Explanation: "The finding was fixed or has changed. While the entry stays, the same fault can come back unseen. " +
			"Run verify with --write-baseline and commit the shorter file.",
	},
}

// Severities returns the default severity of every rule, by id.
func Severities() map[string]finding.Severity {
	severities := map[string]finding.Severity{}
	for _, rule := range All() {
		severities[rule.ID] = rule.Severity
	}
	return severities
}

// NotRunByVerify returns the ids of the rules that verify does not run: those about a change,
// and when static those that need the API server.
func NotRunByVerify(static bool) []string {
	var ids []string
	for _, rule := range changeRules {
		ids = append(ids, rule.ID)
	}
	for _, rule := range dryRunRules {
		if static {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}
