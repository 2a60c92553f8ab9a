// Package audit judges a gate against what is known of its kind: a contract with timelines, a CRD, or nothing.
package audit

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// Issue is a fault of a gate, not yet tied to a file.
type Issue struct {
	Rule     string
	Severity finding.Severity
	// Key is the entry's key that is at fault. Before is the text of its expression that precedes the fault.
	Key, Before          string
	Message, Fix, Detail string

	// certain means that the operator is known never to write what the gate asks for.
	certain bool
}

// Finding places the issue.
func (i Issue) Finding(position finding.Position) finding.Finding {
	return finding.Finding{Rule: i.Rule, Severity: i.Severity, Message: i.Message, Fix: i.Fix, Detail: i.Detail, Position: position, About: i.Key}
}

// Invalid describes an entry that does not compile.
func Invalid(err *gate.InvalidError) Issue {
	return Issue{
		Rule: ruleid.GateInvalid, Severity: finding.Error, Key: err.Key, Before: err.Before, Detail: err.Excerpt,
		Message: err.Error(), Fix: "Correct the expression; until then Flux stalls with InvalidCELExpression, even where waiting is off.",
	}
}

// Kind is what is known of the objects that a gate matches. Every field may be empty.
type Kind struct {
	Contract *catalogue.Contract
	Samples  []catalogue.Sample
	// Gated means that the samples come with a gate. Component is its name for `fluxgate add`, if it is built in.
	Gated     bool
	Component string
	// Schema is the CRD's, for the gate's version.
	Schema *Schema
	// Keys are the top-level keys of the repo's own objects of the kind.
	Keys []string
	// Varying lists the contract's constant fields that a setting of one of those objects lets vary.
	Varying []string
}

// Schema is an OpenAPI schema, as in a CRD.
type Schema = apiextensionsv1.JSONSchemaProps

// SchemaOf returns the schema of one version of a CRD, or of its storage version if it lacks that one.
func SchemaOf(crd *apiextensionsv1.CustomResourceDefinition, version string) *Schema {
	if crd == nil {
		return nil
	}
	versions := crd.Spec.Versions
	at := slices.IndexFunc(versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == version })
	if at < 0 {
		at = slices.IndexFunc(versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Storage })
	}
	if at < 0 || versions[at].Schema == nil {
		return nil
	}
	return versions[at].Schema.OpenAPIV3Schema
}

// Served lists the versions that a CRD serves.
func Served(crd *apiextensionsv1.CustomResourceDefinition) (versions []string) {
	for _, version := range crd.Spec.Versions {
		if version.Served {
			versions = append(versions, version.Name)
		}
	}
	return versions
}
