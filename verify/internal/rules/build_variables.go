package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// The faults of postBuild substitution.
var (
	variableUnset = Rule{
		ID: ruleid.VariableUnset, Severity: finding.Error,
		Summary: "An object uses a variable that its Kustomization does not define",
		Explanation: "From Flux 2.9 this fails the build; earlier releases put in an empty string, which is a warning. Variables are not inherited from a parent Kustomization. " +
			"Every ${...} in an object counts, those of scripts and dashboards too: write $${...}, or opt the object out with kustomize.toolkit.fluxcd.io/substitute: disabled.",
	}
	variableInvalid = Rule{
		ID: ruleid.VariableInvalid, Severity: finding.Error,
		Summary: "Substitution fails on an expression, a variable's name or its value",
		Explanation: "Flux substitutes in each object's YAML text and parses the result. It fails on shell forms that it does not know, such as ${list[0]} and ${name-default}, " +
			"on a source with a key that is not a variable name, and on a value that breaks the YAML around it.",
	}
	variableSourceMissing = Rule{
		ID: ruleid.VariableSourceMissing, Severity: finding.Error,
		Summary: "substituteFrom names an object that is in the repo under a hashed name, or in another namespace",
		Explanation: "kustomize adds a hash to generated names and does not know that substituteFrom refers to them, so Flux never finds the object. " +
			"One that is only in another namespace is a warning, since something may copy it. " +
			"A source that is simply not in Git is no finding: its variables get placeholders and are listed as unchecked.",
	}
	variableChangesType = Rule{
		ID: ruleid.VariableChangesType, Severity: finding.Error,
		Summary: "Substitution turns a string into a number or a boolean",
		Explanation: "The build drops the quotes around \"${NAME}\", so yes, 123 and 007 are read again as YAML. Where Kubernetes needs a string the apply fails. " +
			"Elsewhere it is a warning if the value is altered, as when 1.10 becomes 1.1. Put the quotes in the value, or in a variable of their own.",
	}
	variableNotSubstituted = Rule{
		ID: ruleid.VariableNotSubstituted, Severity: finding.Warning,
		Summary: "An object uses a variable, and its Kustomization substitutes nothing",
		Explanation: "With no postBuild, or one with no variable at all, Flux applies ${NAME} as it is written, defaults included. " +
			"Since many programs expand such text themselves, it is reported only in an image, or when another Kustomization of the cluster has that variable.",
	}
	scriptVariableEaten = Rule{
		ID: ruleid.ScriptVariableEaten, Severity: finding.Warning,
		Summary: "Flux substitutes a variable that an embedded script sets for itself",
		Explanation: "The script gets Flux's value or default instead of its own, or the build fails if the cluster has none. " +
			"Write $${NAME} or $NAME, or opt the object out with kustomize.toolkit.fluxcd.io/substitute: disabled.",
	}
)
