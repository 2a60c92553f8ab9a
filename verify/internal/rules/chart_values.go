package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var valuesBreakSchema = Rule{
	ID: ruleid.ValuesBreakSchema, Severity: finding.Error,
	Summary: "A release's values break its chart's values.schema.json",
	Explanation: `Helm checks the merged values against the schema of the chart and of each enabled subchart,
and installs nothing if they fail.

Correct the value. If the schema is wrong, set disableSchemaValidation under both spec.install
and spec.upgrade.`,
}

var valuesMissing = Rule{
	ID: ruleid.ValuesMissing, Severity: finding.Error,
	Summary: "A release reads values from an object, key or file that does not exist",
	Explanation: `helm-controller does nothing with a release until each valuesFrom entry that is not optional has
its object, in the HelmRelease's own namespace, and its key: values.yaml unless valuesKey says
otherwise. source-controller treats valuesFiles in the same way.

A missing Secret is a warning: it may have been made by hand, which a rebuilt cluster will not
repeat. Nothing is reported for an object that an operator makes, such as an ExternalSecret's
target, or that may come from a source or a chart that is not pulled.`,
}

var valuesInvalid = Rule{
	ID: ruleid.ValuesInvalid, Severity: finding.Error,
	Summary: "A values document is not a YAML mapping",
	Explanation: `Each valuesFiles entry, and each valuesFrom entry without a targetPath, must parse as a YAML
mapping. optional: true forgives an absent document, not a broken one.

Correct the document. For a single value such as a password, set targetPath.`,
}

var valuesTargetPath = Rule{
	ID: ruleid.ValuesTargetPath, Harm: finding.Untidy, Severity: finding.Error,
	Summary: "A value does not reach its targetPath as written",
	Explanation: `Flux hands PATH=VALUE to the parser of helm --set. A comma starts another assignment, braces make
a list, and a backslash is dropped. Quotes around the value do not protect it. Set
literal: true, which Flux 2.9 added, or put the value in a values document. For a Secret that an
operator makes, its contract says which keys hold JSON.

Flux also merges spec.values again after the last entry. Whether a targetPath beats an inline
value at the same place depends on its depth and on the entries before it. It is an error when
the inline value wins, and a warning when it happens to lose. Set the value in one place.`,
	Check: checkProducedJSON,
}
