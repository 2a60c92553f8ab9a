package fluxcrds

import apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

// OperatorCRD returns the CRD as Flux Operator installs it: Alerts and Receivers may also name the operator's own kinds.
func (k Kind) OperatorCRD() *apiextensionsv1.CustomResourceDefinition {
	crd := k.CRD()
	list, extended := map[string]string{"Alert": "eventSources", "Receiver": "resources"}[k.Kind]
	if !extended {
		return crd
	}
	for _, version := range crd.Spec.Versions {
		reference := version.Schema.OpenAPIV3Schema.Properties["spec"].Properties[list].Items.Schema.Properties
		kind := reference["kind"]
		for _, name := range []string{"FluxInstance", "ResourceSet", "ResourceSetInputProvider"} {
			kind.Enum = append(kind.Enum, apiextensionsv1.JSON{Raw: []byte(`"` + name + `"`)})
		}
		reference["kind"] = kind
	}
	return crd
}
