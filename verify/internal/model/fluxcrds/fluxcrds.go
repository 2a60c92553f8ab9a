// Package fluxcrds holds Flux's own CRDs, and knows which Flux release has which API and field.
package fluxcrds

import (
	"embed"
	"fmt"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/base/memo"
)

//go:generate ./generate.sh
//go:embed crds/*.yaml
var generated embed.FS

// Kind is one of Flux's kinds. All are namespaced.
type Kind struct {
	schema.GroupKind
	Plural string
	// Versions start with the one to advise: the newest that the generated CRD has.
	Versions []Version
}

// Version is an API version and the Flux 2.x releases that serve it. Zero leaves that end open.
type Version struct {
	Name         string
	Since, Until int
}

// ServedBy reports whether Flux 2.minor serves the version.
func (v Version) ServedBy(minor int) bool {
	return v.Since <= minor && (v.Until == 0 || minor <= v.Until)
}

// Kinds returns every kind that any known Flux release serves.
func Kinds() []Kind { return slices.Clone(kinds) }

// Lookup returns the Flux kind of that name.
func Lookup(name schema.GroupKind) (Kind, bool) {
	index := slices.IndexFunc(kinds, func(kind Kind) bool { return kind.GroupKind == name })
	if index < 0 {
		return Kind{}, false
	}
	return kinds[index], true
}

// Served returns the versions that Flux 2.minor serves, the one to advise first.
func (k Kind) Served(minor int) []string {
	var served []string
	for _, version := range k.Versions {
		if version.ServedBy(minor) {
			served = append(served, version.Name)
		}
	}
	return served
}

// Manifest returns the CRD as YAML. It has every version, each with the fields of its last release.
func (k Kind) Manifest() []byte {
	manifest, err := generated.ReadFile("crds/" + k.Group + "_" + k.Plural + ".yaml")
	if err != nil {
		panic(fmt.Sprintf("the CRD of %s was not generated", k.Kind))
	}
	return manifest
}

var decoded memo.Map[schema.GroupKind, *apiextensionsv1.CustomResourceDefinition]

// CRD returns Manifest, decoded. The caller may change it.
func (k Kind) CRD() *apiextensionsv1.CustomResourceDefinition {
	return decoded.Get(k.GroupKind, func() (crd *apiextensionsv1.CustomResourceDefinition) {
		if err := yaml.Unmarshal(k.Manifest(), &crd); err != nil {
			panic(fmt.Sprintf("the generated CRD of %s is malformed: %v", k.Kind, err))
		}
		return crd
	}).DeepCopy()
}

// CRDs returns the CRDs of Flux 2.GeneratedMinor: those of the named kinds, or all of them.
func CRDs(names ...string) []*apiextensionsv1.CustomResourceDefinition {
	var crds []*apiextensionsv1.CustomResourceDefinition
	for _, kind := range kinds {
		if len(names) > 0 && !slices.Contains(names, kind.Kind) {
			continue
		}
		crd, served := kind.CRD(), kind.Served(GeneratedMinor)
		crd.Spec.Versions = slices.DeleteFunc(crd.Spec.Versions, func(version apiextensionsv1.CustomResourceDefinitionVersion) bool {
			return !slices.Contains(served, version.Name)
		})
		crds = append(crds, crd)
	}
	return crds
}
