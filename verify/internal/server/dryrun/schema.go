package dryrun

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

// schemaViolation is a place where an object does not have the shape of its schema. A server names one such place,
// picked at random and often without a path, so they are found again here. The server still decides.
type schemaViolation struct {
	rule    string
	path    path
	problem string
	fix     string
	// meant is the real field that an unknown one may stand for.
	meant path
	// rename is its name, if it is a sure slip for a field of the same mapping.
	rename string
	// quotes marks a problem that holds a value.
	quotes bool
}

type violationFinder struct {
	schemas *apiserver.Schemas
	// custom means that the schema is a CRD's, where an object without properties admits none.
	custom bool
	found  []schemaViolation
}

func findViolations(schemas *apiserver.Schemas, root *spec.Schema, custom bool, content map[string]any) []schemaViolation {
	finder := &violationFinder{schemas: schemas, custom: custom}
	finder.value(content, root, nil, nil)
	return finder.found
}

// ancestor is an object that encloses the one in hand.
type ancestor struct {
	path  path
	shape *spec.Schema
}

func (f *violationFinder) resolve(shape *spec.Schema) *spec.Schema {
	if shape != nil && shape.Ref.String() != "" {
		return f.schemas.Named(shape.Ref.String())
	}
	return shape
}

func (f *violationFinder) value(value any, shape *spec.Schema, at path, above []ancestor) {
	if value == nil || shape == nil {
		return
	}
	if shape.Ref.String() == (resource.Quantity{}).OpenAPIModelName() {
		if _, err := resource.ParseQuantity(fmt.Sprint(value)); err != nil {
			f.add(ruleid.InvalidObject, at, "is not a quantity", "Write a number with a suffix such as m, Mi or Gi.")
		}
		return
	}
	if shape = f.resolve(shape); shape == nil {
		return
	}
	wanted := wantedTypes(shape)
	if actual := typeOf(value); len(wanted) > 0 && !slices.Contains(wanted, actual) && (actual != "integer" || !slices.Contains(wanted, "number")) {
		f.wrongType(at, value, wanted)
		return
	}
	switch value := value.(type) {
	case map[string]any:
		f.fields(value, shape, at, above)
	case []any:
		f.items(value, shape, at, above)
	case string:
		if shape.Format != "byte" {
			return
		}
		if _, err := base64.StdEncoding.DecodeString(value); err != nil {
			f.add(ruleid.InvalidObject, at, "is not base64", "Encode it; in a Secret, plain text goes under stringData.")
		}
	}
}

func (f *violationFinder) fields(fields map[string]any, shape *spec.Schema, at path, above []ancestor) {
	open, _ := shape.Extensions.GetBool("x-kubernetes-preserve-unknown-fields")
	open = open || shape.AdditionalProperties != nil || len(shape.Properties) == 0 && !f.custom
	isResource, _ := shape.Extensions.GetBool("x-kubernetes-embedded-resource")
	isResource = f.custom && (isResource || len(at) == 0)
	enclosing := append(slices.Clip(above), ancestor{at, shape})
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		switch field := stepInto(shape, name); {
		case isResource && name == "metadata":
			f.custom = false
			f.value(fields[name], f.schemas.Named(metav1.ObjectMeta{}.OpenAPIModelName()), at.with(name), enclosing)
			f.custom = true
		case field != nil:
			f.value(fields[name], field, at.with(name), enclosing)
		case !open && (!isResource || name != "apiVersion" && name != "kind"):
			meant, fix := f.whereItBelongs(name, enclosing)
			f.found = append(f.found, schemaViolation{rule: ruleid.UnknownField, path: at.with(name), meant: meant, fix: fix, rename: sureName(name, meant, enclosing)})
		}
	}
}

func (f *violationFinder) items(items []any, shape *spec.Schema, at path, above []ancestor) {
	item := stepInto(shape, 0)
	listType, _ := shape.Extensions.GetString("x-kubernetes-list-type")
	keys, _ := shape.Extensions.GetStringSlice("x-kubernetes-list-map-keys")
	seen := map[string]bool{}
	for index, value := range items {
		f.value(value, item, at.with(index), above)
		var identity string
		switch listType {
		case "set":
			identity = fmt.Sprint(value)
		case "map":
			identity = f.keyOf(value, item, keys)
		default:
			continue
		}
		if seen[identity] && identity != "" {
			f.found = append(f.found, schemaViolation{
				rule: ruleid.DuplicateEntry, path: at.with(index), quotes: true,
				problem: fmt.Sprintf("%s has two entries for %s, which server-side apply refuses", at, identity),
				fix:     "Keep one of them.",
			})
		}
		seen[identity] = true
	}
}

func (f *violationFinder) keyOf(item any, shape *spec.Schema, keys []string) string {
	var parts []string
	for _, key := range keys {
		value := fieldpath.Get(item, key)
		if field := stepInto(f.resolve(shape), key); value == nil && field != nil {
			value = field.Default
		}
		if value != nil {
			parts = append(parts, fmt.Sprintf("%s %v", key, value))
		}
	}
	return strings.Join(parts, " and ")
}

func (f *violationFinder) wrongType(at path, value any, wanted []string) {
	actual := typeOf(value)
	text, _ := value.(string)
	var names []string
	for _, name := range wanted {
		names = append(names, describeType(name))
	}
	fix := "Write it as " + strings.Join(names, " or ") + "."
	switch composite := actual == "object" || actual == "array"; {
	case slices.Contains(wanted, "string") && !composite:
		fix = "Put the value in quotes; after a substitution, the quotes must be part of the variable."
	case wanted[0] == "array":
		fix = "Write it as a list, each item starting with '- '."
	case wanted[0] != "object" && json.Valid([]byte(text)):
		fix = "Write it as " + strings.Join(names, " or ") + ", without quotes."
	}
	f.add(ruleid.InvalidObject, at, fmt.Sprintf("is %s, but must be %s", describeType(actual), strings.Join(names, " or ")), fix)
}

func (f *violationFinder) add(rule string, at path, problem, fix string) {
	f.found = append(f.found, schemaViolation{rule: rule, path: at, problem: at.String() + " " + problem, fix: fix})
}

func (m schemaViolation) refused(kind string) fault {
	if m.rule == ruleid.UnknownField {
		m.problem = fmt.Sprintf("%s has no field %s, so the API server refuses it", kind, m.path)
	}
	return fault{Rule: m.rule, Path: m.path, Message: m.problem, Fix: m.fix, Rename: m.rename, Unlike: m.meant == nil, quotes: m.quotes}
}

func (m schemaViolation) dropped(kind string) fault {
	return fault{Rule: ruleid.DroppedField, Path: m.path, meant: m.meant, Fix: m.fix, Rename: m.rename,
		Message: fmt.Sprintf("%s has no field %s, so it is dropped without a word", kind, m.path)}
}

// stepInto returns the schema of a field or of a list's items, or nil.
func stepInto(shape *spec.Schema, step any) *spec.Schema {
	if shape == nil {
		return nil
	}
	name, isKey := step.(string)
	if !isKey {
		if shape.Items == nil {
			return nil
		}
		return shape.Items.Schema
	}
	if property, found := shape.Properties[name]; found {
		return &property
	}
	if shape.AdditionalProperties != nil {
		return shape.AdditionalProperties.Schema
	}
	return nil
}

// wantedTypes is empty where anything goes.
func wantedTypes(shape *spec.Schema) []string {
	if either, _ := shape.Extensions.GetBool("x-kubernetes-int-or-string"); either || shape.Format == "int-or-string" {
		return []string{"integer", "string"}
	}
	if len(shape.OneOf) > 0 && len(shape.Properties) == 0 {
		return nil
	}
	return shape.Type
}

func typeOf(value any) string {
	switch value := value.(type) {
	case map[string]any:
		return "object"
	case []any:
		return "array"
	case string:
		return "string"
	case bool:
		return "boolean"
	case float64:
		if value != math.Trunc(value) {
			return "number"
		}
	}
	return "integer"
}

func describeType(name string) string {
	switch name {
	case "object":
		return "a mapping"
	case "array":
		return "a list"
	case "integer":
		return "a whole number"
	default:
		return "a " + name
	}
}
