package fluxcrds

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// GeneratedMinor is the Flux release of the generated CRDs. next.yaml has what the one after it adds.
const GeneratedMinor = fleet.NewestFluxMinor - 1

//go:embed next.yaml
var nextYAML []byte

// addition is an entry of next.yaml.
type addition struct {
	Path     string                           `json:"path"`
	Schema   *apiextensionsv1.JSONSchemaProps `json:"schema"`
	Values   []string                         `json:"values"`
	Rules    apiextensionsv1.ValidationRules  `json:"rules"`
	SpecOf   string                           `json:"specOf"`
	Optional []string                         `json:"optional"`
	// With is the new field that explains the fields of SpecOf, which are then no further gap.
	With string `json:"with"`
	// Version is a copy of the stored one, less the fields of Without. In is the version to change, if not the stored one.
	Version string   `json:"version"`
	Without []string `json:"without"`
	In      string   `json:"in"`
}

var additions = sync.OnceValue(func() (all map[string][]addition) {
	if err := yaml.UnmarshalStrict(nextYAML, &all); err != nil {
		panic(fmt.Sprintf("next.yaml is malformed: %v", err))
	}
	return all
})

// nextChanges are the additions, as the history would list them.
var nextChanges = sync.OnceValue(func() map[string][]change {
	all := map[string][]change{}
	for _, kind := range kinds {
		for _, added := range additions()[kind.Kind] {
			if added.In == "" && (added.Schema != nil || added.Values != nil) {
				all[kind.Kind] = append(all[kind.Kind], change{since: fleet.NewestFluxMinor, path: added.Path, values: added.Values})
			}
			if added.SpecOf == "" {
				continue
			}
			edit(versionOf(kind.CRD(), "").Schema.OpenAPIV3Schema, added.Path, func(field *apiextensionsv1.JSONSchemaProps) {
				for _, name := range slices.Sorted(maps.Keys(specOf(added.SpecOf))) {
					if _, old := field.Properties[name]; !old {
						all[kind.Kind] = append(all[kind.Kind], change{since: fleet.NewestFluxMinor, path: added.Path + "." + name, with: added.With})
					}
				}
			})
		}
	}
	return all
})

// NeedsNext reports whether an object uses an API version or a field that the generated CRD lacks and the next release has.
func (k Kind) NeedsNext(version string, object map[string]any) bool {
	return slices.Contains(k.Versions, since(version, fleet.NewestFluxMinor)) || len(k.Gaps(object, GeneratedMinor)) > 0
}

// Extend adds to a generated CRD of the kind what the next release brings.
func (k Kind) Extend(crd *apiextensionsv1.CustomResourceDefinition) *apiextensionsv1.CustomResourceDefinition {
	for _, added := range additions()[k.Kind] {
		version := versionOf(crd, added.In)
		if added.Version == "" {
			edit(version.Schema.OpenAPIV3Schema, added.Path, added.applyTo)
			continue
		}
		version = version.DeepCopy()
		version.Name, version.Storage = added.Version, false
		for _, name := range added.Without {
			delete(version.Schema.OpenAPIV3Schema.Properties["spec"].Properties, name)
		}
		crd.Spec.Versions = append(crd.Spec.Versions, *version)
	}
	return crd
}

func (a addition) applyTo(field *apiextensionsv1.JSONSchemaProps) {
	if a.Schema != nil {
		*field = *a.Schema.DeepCopy()
	}
	for _, value := range a.Values {
		field.Enum = append(field.Enum, apiextensionsv1.JSON{Raw: []byte(strconv.Quote(value))})
	}
	if a.SpecOf != "" {
		maps.Copy(field.Properties, specOf(a.SpecOf))
	}
	field.XValidations = append(field.XValidations, a.Rules...)
	field.Required = slices.DeleteFunc(field.Required, func(name string) bool { return slices.Contains(a.Optional, name) })
}

func specOf(source string) map[string]apiextensionsv1.JSONSchemaProps {
	kind, _ := Lookup(schema.GroupKind{Group: sourceGroup, Kind: source})
	return versionOf(kind.CRD(), "").Schema.OpenAPIV3Schema.Properties["spec"].Properties
}

// versionOf returns the stored version for an empty name.
func versionOf(crd *apiextensionsv1.CustomResourceDefinition, name string) *apiextensionsv1.CustomResourceDefinitionVersion {
	return &crd.Spec.Versions[slices.IndexFunc(crd.Spec.Versions, func(version apiextensionsv1.CustomResourceDefinitionVersion) bool {
		return version.Name == name || name == "" && version.Storage
	})]
}

// edit changes the schema at a path, whose last step may be new.
func edit(node *apiextensionsv1.JSONSchemaProps, path string, change func(*apiextensionsv1.JSONSchemaProps)) {
	switch step, rest, _ := strings.Cut(path, "."); step {
	case "":
		change(node)
	case "*":
		edit(node.Items.Schema, rest, change)
	default:
		field := node.Properties[step]
		edit(&field, rest, change)
		node.Properties[step] = field
	}
}
