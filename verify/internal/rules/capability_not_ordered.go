package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/analysis/prereq"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var capabilityNotOrdered = Rule{
	ID:       ruleid.CapabilityNotOrdered,
	Harm:     finding.SlowDay,
	Severity: finding.Warning,
	Summary:  "A chart tests for an API whose CRD may not be installed yet",
	Explanation: "A template guarded by `.Capabilities.APIVersions.Has` renders nothing while the CRD is absent. The install succeeds without those objects, and Flux renders again only when the chart or its values change, so they stay missing.\n\n" +
		"Make the release depend on whatever installs the CRD.",
	Check: checkOrdered(prereq.Capability),
}
