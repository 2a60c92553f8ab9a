package catalogue

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Resting completes "the object is ..." if it asks to be at rest, and is empty otherwise.
func (k *Knowledge) Resting(object *unstructured.Unstructured) string {
	for _, rest := range k.AtRest {
		if value, found, _ := unstructured.NestedFieldNoCopy(object.Object, rest.Path...); found && fmt.Sprint(value) == rest.Value {
			return rest.Meaning
		}
	}
	return ""
}
