package audit

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
)

const (
	typeArray   = "array"
	typeObject  = "object"
	typeString  = "string"
	typeInteger = "integer"
	typeNumber  = "number"
	typeBoolean = "boolean"
)

// Lookup is the answer to following a path through a schema.
type Lookup struct {
	// Schema describes the field. It is nil where the field is missing, and where the schema allows anything.
	Schema *Schema
	// Missing is the path up to the first step that the schema rules out, and Parent is what lacks that step.
	Missing []string
	Parent  *Schema
}

// Follow looks a path up. The schema may be nil.
func Follow(schema *Schema, path []string) Lookup {
	for i, step := range path {
		if schema == nil {
			break
		}
		child, allowed := childOf(schema, step)
		if !allowed {
			return Lookup{Missing: path[:i+1], Parent: schema}
		}
		schema = child
	}
	return Lookup{Schema: schema}
}

func childOf(schema *Schema, step string) (child *Schema, allowed bool) {
	if property, ok := schema.Properties[step]; ok {
		return &property, true
	}
	switch {
	case schema.Type == typeArray && step == fieldpath.Each && schema.Items != nil:
		return schema.Items.Schema, true
	case schema.Type == typeArray:
		return nil, step == fieldpath.Each
	case schema.Type != typeObject && schema.Type != "":
		return nil, false
	case step == fieldpath.Each:
		return nil, true
	case schema.AdditionalProperties != nil:
		return schema.AdditionalProperties.Schema, true
	}
	preserves := schema.XPreserveUnknownFields != nil && *schema.XPreserveUnknownFields
	return nil, preserves || schema.XEmbeddedResource || schema.Type == ""
}

// Nearest is the path that a missing one is likely a misspelling of, or "".
func (l Lookup) Nearest() string {
	last := len(l.Missing) - 1
	nearest := text.Nearest(l.Missing[last], slices.Sorted(maps.Keys(l.Parent.Properties)))
	if nearest == "" {
		return ""
	}
	return fieldpath.Join(append(slices.Clone(l.Missing[:last]), nearest))
}

// ContractSchema expresses a contract as the schema of a whole object, of which only the status is described.
func ContractSchema(contract *catalogue.Contract) *Schema {
	status := Schema{Type: typeObject}
	for _, path := range slices.Sorted(maps.Keys(contract.Status)) {
		status = insert(status, fieldpath.Split(path), contract.Status[path].Type)
	}
	return &Schema{Properties: map[string]Schema{"status": status}}
}

func insert(schema Schema, path []string, leaf catalogue.Type) Schema {
	switch {
	case len(path) == 0:
		return FieldSchema(leaf)
	case path[0] == fieldpath.Each:
		var item Schema
		if schema.Items != nil {
			item = *schema.Items.Schema
		}
		return arrayOf(insert(item, path[1:], leaf))
	}
	if schema.Type = typeObject; schema.Properties == nil {
		schema.Properties = map[string]Schema{}
	}
	schema.Properties[path[0]] = insert(schema.Properties[path[0]], path[1:], leaf)
	return schema
}

// FieldSchema is the schema of a contract's type.
func FieldSchema(fieldType catalogue.Type) Schema {
	switch fieldType {
	case catalogue.List:
		return Schema{Type: typeArray}
	case catalogue.Object:
		return Schema{Type: typeObject, XPreserveUnknownFields: new(true)}
	case catalogue.Conditions:
		condition := stringFields("type", "status", "reason", "message", "lastTransitionTime")
		condition.Properties["observedGeneration"] = Schema{Type: typeInteger}
		return arrayOf(condition)
	}
	return Schema{Type: string(fieldType)}
}

// metadataSchema stands in for the one that a CRD leaves implicit.
func metadataSchema() *Schema {
	metadata := stringFields("name", "generateName", "namespace", "uid", "resourceVersion", "selfLink", "creationTimestamp", "deletionTimestamp")
	text := &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: &Schema{Type: typeString}}
	maps.Copy(metadata.Properties, map[string]Schema{
		"generation": {Type: typeInteger}, "deletionGracePeriodSeconds": {Type: typeInteger},
		"labels": {Type: typeObject, AdditionalProperties: text}, "annotations": {Type: typeObject, AdditionalProperties: text},
		"finalizers": {Type: typeArray}, "ownerReferences": {Type: typeArray}, "managedFields": {Type: typeArray},
	})
	return &Schema{Properties: map[string]Schema{"metadata": metadata, "apiVersion": {Type: typeString}, "kind": {Type: typeString}}}
}

func stringFields(names ...string) Schema {
	object := Schema{Type: typeObject, Properties: map[string]Schema{}}
	for _, name := range names {
		object.Properties[name] = Schema{Type: typeString}
	}
	return object
}

func arrayOf(item Schema) Schema {
	return Schema{Type: typeArray, Items: &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &item}}
}

// Enum returns the strings that a schema allows, or nil if it allows any. The schema may be nil.
func Enum(schema *Schema) (values []string) {
	if schema == nil {
		return nil
	}
	for _, member := range schema.Enum {
		var value string
		if json.Unmarshal(member.Raw, &value) == nil {
			values = append(values, value)
		}
	}
	return values
}

func typeOf(value any) string {
	switch value.(type) {
	case string:
		return typeString
	case bool:
		return typeBoolean
	case int64:
		return typeInteger
	case float64:
		return typeNumber
	case []any:
		return typeArray
	case map[string]any:
		return typeObject
	}
	return ""
}

// Compatible reports whether values of two types can be equal. An empty type is unknown.
func Compatible(a, b string) bool {
	return a == "" || b == "" || a == b || isNumeric(a) && isNumeric(b)
}

func isNumeric(name string) bool { return name == typeInteger || name == typeNumber }

// SchemaViolation is a place where a value does not fit a schema.
type SchemaViolation struct {
	Path []string
	// Cause completes a sentence that starts with the path.
	Cause string
}

// SchemaViolations checks fields, types and enums. A fixture shows only what matters, so required fields are not asked for.
func SchemaViolations(schema *Schema, value any, path []string) (found []SchemaViolation) {
	if schema == nil {
		return nil
	}
	if got := typeOf(value); !Compatible(schema.Type, got) {
		return []SchemaViolation{{slices.Clone(path), fmt.Sprintf("has type %s, not %s", got, schema.Type)}}
	}
	switch value := value.(type) {
	case string:
		if allowed := Enum(schema); allowed != nil && !slices.Contains(allowed, value) {
			return []SchemaViolation{{slices.Clone(path), fmt.Sprintf("is %q, which the enum lacks", value)}}
		}
	case []any:
		item, _ := childOf(schema, fieldpath.Each)
		for _, member := range value {
			found = append(found, SchemaViolations(item, member, append(path, fieldpath.Each))...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			child, allowed := childOf(schema, key)
			if !allowed {
				found = append(found, SchemaViolation{append(slices.Clone(path), key), "is not declared"})
			}
			found = append(found, SchemaViolations(child, value[key], append(path, key))...)
		}
	}
	return found
}
