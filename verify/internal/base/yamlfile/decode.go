package yamlfile

import (
	"encoding"
	"maps"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/fluxgate/fluxgate/verify/internal/base/memo"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
)

// Decode fills a struct by its json tags. It refuses unknown keys, and requires those without omitempty.
// A field tagged json:"-" or decode:"-" is no key, and one named Line receives the struct's line. A struct that is an
// encoding.TextUnmarshaler may be written as a scalar.
func (d Document) Decode(into any) error {
	return d.decode(d.Root, reflect.ValueOf(into).Elem(), "the document")
}

func (d Document) decode(node *yaml.Node, into reflect.Value, name string) error {
	if node = Follow(node); isNull(node) {
		return nil
	}
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return d.decode(node, into.Elem(), name)
	case reflect.Struct:
		return d.decodeStruct(node, into, name)
	case reflect.Map:
		if node.Kind != yaml.MappingNode {
			return d.Errorf(node, "%s must be a map", name)
		}
		into.Set(reflect.MakeMap(into.Type()))
		for _, pair := range Pairs(node) {
			value := reflect.New(into.Type().Elem()).Elem()
			if err := d.decode(pair.Value, value, pair.Key.Value); err != nil {
				return err
			}
			into.SetMapIndex(reflect.ValueOf(pair.Key.Value).Convert(into.Type().Key()), value)
		}
	case reflect.Slice:
		if node.Kind != yaml.SequenceNode {
			return d.Errorf(node, "%s must be a list", name)
		}
		into.Set(reflect.MakeSlice(into.Type(), len(node.Content), len(node.Content)))
		for i, item := range Items(node) {
			if isNull(Follow(item)) {
				return d.Errorf(item, "an item of %s is empty", name)
			}
			if err := d.decode(item, into.Index(i), "an item of "+name); err != nil {
				return err
			}
		}
	case reflect.String:
		if node.Kind != yaml.ScalarNode {
			return d.Errorf(node, "%s must be text; quote it if it holds a colon or a bracket", name)
		}
		into.SetString(node.Value)
	case reflect.Interface:
		into.Set(reflect.ValueOf(Value(node)))
	case reflect.Bool:
		value, ok := Value(node).(bool)
		if !ok {
			return d.Errorf(node, "%s must be true or false", name)
		}
		into.SetBool(value)
	default:
		value, ok := Value(node).(int64)
		if !ok {
			return d.Errorf(node, "%s must be a whole number", name)
		}
		into.SetInt(value)
	}
	return nil
}

func (d Document) decodeStruct(node *yaml.Node, into reflect.Value, name string) error {
	if line, ok := into.Type().FieldByName("Line"); ok && isNoKey(line) {
		into.FieldByIndex(line.Index).SetInt(int64(node.Line))
	}
	if text, ok := into.Addr().Interface().(encoding.TextUnmarshaler); ok && node.Kind == yaml.ScalarNode {
		return text.UnmarshalText([]byte(node.Value))
	}
	if node.Kind != yaml.MappingNode {
		return d.Errorf(node, "%s must be a map", name)
	}
	keys := Keys(into.Type())
	names := slices.Sorted(maps.Keys(keys))
	for _, pair := range Pairs(node) {
		key, known := keys[pair.Key.Value]
		if !known {
			if nearest := text.Nearest(pair.Key.Value, names); nearest != "" {
				return d.Errorf(pair.Key, "unknown key %q in %s; did you mean %q?", pair.Key.Value, name, nearest)
			}
			return d.Errorf(pair.Key, "unknown key %q in %s, which takes %s", pair.Key.Value, name, strings.Join(names, ", "))
		}
		if err := d.decode(pair.Value, into.FieldByIndex(key.Field.Index), pair.Key.Value); err != nil {
			return err
		}
	}
	for _, key := range names {
		if !keys[key].Required {
			continue
		}
		if value := Get(node, key); value == nil || isNull(value) {
			return d.Errorf(node, "%s lacks the key %q", name, key)
		}
	}
	return nil
}

// Key is a key that Decode accepts for a struct.
type Key struct {
	Field    reflect.StructField
	Required bool
}

var keysByType memo.Map[reflect.Type, map[string]Key]

// Keys returns the keys of a struct type, those of embedded structs included. The map is shared.
func Keys(structType reflect.Type) map[string]Key {
	return keysByType.Get(structType, func() map[string]Key { return findKeys(structType) })
}

func findKeys(structType reflect.Type) map[string]Key {
	keys := map[string]Key{}
	for _, field := range reflect.VisibleFields(structType) {
		if name, options, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && !isNoKey(field) {
			keys[name] = Key{Field: field, Required: options == ""}
		}
	}
	return keys
}

func isNoKey(field reflect.StructField) bool {
	return field.Tag.Get("json") == "-" || field.Tag.Get("decode") == "-"
}
