package apiserver

import (
	apiextensionsserver "k8s.io/apiextensions-apiserver/pkg/apiserver"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	aggregatorscheme "k8s.io/kube-aggregator/pkg/apiserver/scheme"
	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	generatedopenapi "k8s.io/kubernetes/pkg/generated/openapi"
)

// Schemas are the OpenAPI schemas of the built-in kinds. They need no running server.
type Schemas struct {
	definitions map[string]common.OpenAPIDefinition
}

// NewSchemas builds every schema, which takes some milliseconds.
func NewSchemas() *Schemas {
	return &Schemas{definitions: generatedopenapi.GetOpenAPIDefinitions(spec.MustCreateRef)}
}

// Of returns the schema of a kind, or nil.
func (s *Schemas) Of(kind schema.GroupVersionKind) *spec.Schema {
	for _, scheme := range []*runtime.Scheme{legacyscheme.Scheme, apiextensionsserver.Scheme, aggregatorscheme.Scheme} {
		if name, err := scheme.ToOpenAPIDefinitionName(kind); err == nil {
			return s.Named(name)
		}
	}
	return nil
}

// Named returns the schema that a $ref names, or nil.
func (s *Schemas) Named(name string) *spec.Schema {
	definition, found := s.definitions[name]
	if !found {
		return nil
	}
	return &definition.Schema
}
