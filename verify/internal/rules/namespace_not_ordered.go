package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/analysis/prereq"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var namespaceNotOrdered = Rule{
	ID:       ruleid.NamespaceNotOrdered,
	Harm:     finding.SlowDay,
	Severity: finding.Warning,
	Summary:  "An object may be applied before its namespace exists",
	Explanation: "The namespace comes from another Kustomization or release, and nothing puts that one first. On a new cluster the dry run fails on the missing namespace and nothing beside the object is applied until the next retry.\n\n" +
		"Add the `dependsOn` entry that the finding gives, or declare the Namespace in a parent. A Kustomization applies its own Namespaces before its other objects.",
	Check: checkOrdered(prereq.Namespace),
}
