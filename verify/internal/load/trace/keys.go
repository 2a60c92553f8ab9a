package trace

import (
	"reflect"

	"go.yaml.in/yaml/v3"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

// checkNestedKeys follows a value of a kustomization file along kustomize's own type for it.
func (t *Trace) checkNestedKeys(k *kustomization, node *yaml.Node, of reflect.Type, within string) {
	switch node = yamlfile.Follow(node); of.Kind() {
	case reflect.Pointer:
		t.checkNestedKeys(k, node, of.Elem(), within)
	case reflect.Slice:
		for _, item := range yamlfile.Items(node) {
			t.checkNestedKeys(k, item, of.Elem(), within)
		}
	case reflect.Struct:
		fields := fieldsOf(of)
		for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
			key := node.Content[i]
			if name, below, known := fields.find(key.Value); known {
				t.checkNestedKeys(k, node.Content[i+1], below, within+"."+name)
			} else if key.Tag != "!!merge" {
				t.unknownKey(k, key, within, fields.names())
			}
		}
	default:
	}
}
