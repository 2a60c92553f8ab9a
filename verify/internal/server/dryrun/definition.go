package dryrun

import (
	"encoding/json"
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/crdfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/fluxcrds"
)

// definition is a CRD, decoded only if an object of its kind has to be sent.
type definition struct {
	digest string
	kind   schema.GroupKind
	served []string
	// plural may be empty.
	plural string
	// embedded marks a Flux CRD that this program brings.
	embedded bool
	// origin is set for one from its operator's repository.
	origin string
	// decode returns a CRD that the caller may change.
	decode func() (*apiextensionsv1.CustomResourceDefinition, error)
}

func definitionOf(object *fleet.Object) *definition {
	crd := &definition{digest: object.Digest, decode: func() (*apiextensionsv1.CustomResourceDefinition, error) {
		return crdfile.FromObject(leanCRD(object.Object))
	}}
	crd.kind.Group, _ = path{"spec", "group"}.in(object.Object).(string)
	crd.kind.Kind, _ = path{"spec", "names", "kind"}.in(object.Object).(string)
	crd.plural = fieldpath.Text(object.Object, "spec", "names", "plural")
	versions, _ := path{"spec", "versions"}.in(object.Object).([]any)
	for _, version := range versions {
		if name, named := fieldpath.Get(version, "name").(string); named && fieldpath.Get(version, "served") != false {
			crd.served = append(crd.served, name)
		}
	}
	return crd
}

func givenDefinitions(extra []*apiextensionsv1.CustomResourceDefinition) map[schema.GroupKind][]*definition {
	given := map[schema.GroupKind][]*definition{}
	for _, source := range extra {
		// Protobuf is much quicker than JSON here, and as stable. It cannot fail on a decoded CRD.
		encoded, _ := source.Spec.Marshal()
		crd := &definition{
			digest: digest(encoded),
			plural: source.Spec.Names.Plural,
			kind:   schema.GroupKind{Group: source.Spec.Group, Kind: source.Spec.Names.Kind},
			decode: func() (*apiextensionsv1.CustomResourceDefinition, error) {
				content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(source)
				if err != nil {
					return nil, err
				}
				return crdfile.FromObject(leanCRD(content))
			},
		}
		for _, version := range source.Spec.Versions {
			if version.Served {
				crd.served = append(crd.served, version.Name)
			}
		}
		given[crd.kind] = append(given[crd.kind], crd)
	}
	for _, kind := range fluxcrds.Kinds() {
		crd := &definition{digest: digest(kind.Manifest()), kind: kind.GroupKind, embedded: true}
		crd.decode = func() (*apiextensionsv1.CustomResourceDefinition, error) { return kind.OperatorCRD(), nil }
		for _, version := range kind.Versions {
			crd.served = append(crd.served, version.Name)
		}
		given[crd.kind] = append(given[crd.kind], crd)
	}
	return given
}

// aliasGroup is the API group under which a CRD is installed. Each variant of a CRD has its own,
// so that one server holds them all and none affects another.
func aliasGroup(identity string) string {
	return "x" + digest([]byte(identity))[:16] + ".fluxgate.invalid"
}

// aliased returns the CRD under another group, with only that version.
func (d *definition) aliased(group, version string) (*apiextensionsv1.CustomResourceDefinition, error) {
	source, err := d.decode()
	if err != nil {
		return nil, err
	}
	crd := &apiextensionsv1.CustomResourceDefinition{Spec: source.Spec}
	crd.Name, crd.Spec.Group = source.Spec.Names.Plural+"."+group, group
	crd.Spec.Versions = slices.DeleteFunc(crd.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name != version })
	for i := range crd.Spec.Versions {
		crd.Spec.Versions[i].Storage = true
	}
	return crd, nil
}

// leanCRD returns a CRD without the descriptions in its schemas. They are most of its size, and no part of any verdict.
// What is not changed is shared with the original.
func leanCRD(crd map[string]any) map[string]any {
	versions, isList := path{"spec", "versions"}.in(crd).([]any)
	if !isList {
		return crd
	}
	versions = slices.Clone(versions)
	for i, version := range versions {
		if root := (path{"schema", "openAPIV3Schema"}).in(version); root != nil {
			versions[i] = with(version, "schema", with(fieldpath.Get(version, "schema"), "openAPIV3Schema", leanSchema(root)))
		}
	}
	return with(crd, "spec", with(crd["spec"], "versions", versions))
}

func leanSchema(value any) any {
	fields, isMap := value.(map[string]any)
	if !isMap {
		return value
	}
	lean := maps.Clone(fields)
	if _, isText := lean["description"].(string); isText {
		delete(lean, "description")
	}
	for _, key := range []string{"items", "additionalProperties"} {
		if nested, found := lean[key]; found {
			lean[key] = leanSchema(nested)
		}
	}
	if properties, isMap := lean["properties"].(map[string]any); isMap {
		properties = maps.Clone(properties)
		for name, property := range properties {
			properties[name] = leanSchema(property)
		}
		lean["properties"] = properties
	}
	return lean
}

// with returns a shallow copy of a map, with one key set.
func with(mapping any, key string, value any) map[string]any {
	fields := maps.Clone(mapping.(map[string]any))
	fields[key] = value
	return fields
}

// reencode copies between two Go types that share a JSON form.
func reencode(from, into any) error {
	encoded, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, into)
}
