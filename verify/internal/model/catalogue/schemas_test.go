package catalogue

import (
	"bytes"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

func compileSchema(t *testing.T, file string) *jsonschema.Schema {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile("../../../../schemas/" + strings.TrimSuffix(file, ".yaml") + ".schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func validate(schema *jsonschema.Schema, data []byte) error {
	encoded, err := yaml.YAMLToJSON(data)
	if err != nil {
		return err
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}

func TestSchemasAcceptTheCatalogue(t *testing.T) {
	builtin, _ := Builtin()
	for _, file := range []string{ContractFile, FixturesFile} {
		schema := compileSchema(t, file)
		for _, entry := range builtin.Entries {
			if data, err := entry.ReadFile(file); err == nil {
				if err := validate(schema, data); err != nil {
					t.Errorf("%s: %v", entry.File(file), err)
				}
			}
		}
		if validate(schema, []byte("version: 1")) == nil {
			t.Errorf("the schema of %s accepts an empty file", file)
		}
	}
}

func TestSchemasMatchTheTypes(t *testing.T) {
	compareSchema(t, "contract", compileSchema(t, ContractFile), reflect.TypeFor[Contract]())
	compareSchema(t, "fixtures", compileSchema(t, FixturesFile), reflect.TypeFor[Fixtures]())
}

func compareSchema(t *testing.T, path string, schema *jsonschema.Schema, goType reflect.Type) {
	for schema.Ref != nil || len(schema.OneOf) > 0 {
		if schema = append([]*jsonschema.Schema{schema.Ref}, schema.OneOf...)[len(schema.OneOf)]; schema == nil {
			t.Fatal(path, "has no schema")
		}
	}
	enums := map[string]any{"Role": []Role{Workload, Configuration, NeverSettles}, "Type": Types(), "Class": Classes(), "State": States()}
	want, isEnum := enums[goType.Name()]
	if strings.HasSuffix(path, ".verdict") {
		want, isEnum = Verdicts(), true
	}
	if isEnum && (schema.Enum == nil || fmt.Sprint(schema.Enum.Values) != fmt.Sprint(want)) {
		t.Errorf("%s has the enum %v, want %v", path, schema.Enum, want)
	}
	jsonType := map[reflect.Kind]string{reflect.Struct: "object", reflect.Map: "object", reflect.Slice: "array", reflect.String: "string", reflect.Bool: "boolean", reflect.Int: "integer"}
	if name := jsonType[goType.Kind()]; name != "" && (schema.Types == nil || !slices.Contains(schema.Types.ToStrings(), name)) {
		t.Errorf("%s has the type %v, want %s", path, schema.Types, name)
	}
	switch goType.Kind() {
	case reflect.Pointer:
		compareSchema(t, path, schema, goType.Elem())
	case reflect.Slice:
		compareSchema(t, path+"[]", schema.Items2020, goType.Elem())
	case reflect.Map:
		if goType.Key().Name() != "string" {
			compareSchema(t, path+" keys", schema.PropertyNames, goType.Key())
		}
		if goType.Elem().Kind() != reflect.Interface {
			compareSchema(t, path+".*", schema.AdditionalProperties.(*jsonschema.Schema), goType.Elem())
		}
	case reflect.Struct:
		keys := yamlfile.Keys(goType)
		if got, want := slices.Sorted(maps.Keys(schema.Properties)), slices.Sorted(maps.Keys(keys)); !slices.Equal(got, want) || schema.AdditionalProperties != false {
			t.Fatalf("%s has the keys %v, want %v and no others", path, got, want)
		}
		for name, key := range keys {
			if slices.Contains(schema.Required, name) != key.Required {
				t.Errorf("%s.%s: required should be %t", path, name, key.Required)
			}
			compareSchema(t, path+"."+name, schema.Properties[name], key.Field.Type)
		}
	}
}
