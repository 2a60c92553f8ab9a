package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/analysis/prereq"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var crdNotOrdered = Rule{
	ID:       ruleid.CRDNotOrdered,
	Harm:     finding.SlowDay,
	Severity: finding.Warning,
	Summary:  "A custom resource may be applied before its CRD exists",
	Explanation: "On a running cluster the CRD is already there. On a new one the apply fails with an unknown kind, holds up everything applied with it, and is tried again only after the retry interval.\n\n" +
		"Add the `dependsOn` entry that the finding gives. Order counts directly, through other dependencies, and through a parent that waits. A Kustomization without `wait` or `healthChecks` is Ready before its releases are installed, so depending on it is not enough.\n\n" +
		"While a chart is not pulled, contracts say which CRDs it brings. This and the two rules on webhooks and capabilities give notes where Flux is itself a Helm release, since another tool then installs charts first.",
	Check: checkOrdered(prereq.CRD),
}
