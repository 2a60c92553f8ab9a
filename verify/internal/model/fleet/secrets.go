package fleet

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
)

// Masked returns a copy of the object that may be printed.
func (o *Object) Masked(masker *redact.Masker) *unstructured.Unstructured {
	return masker.Object(&unstructured.Unstructured{Object: o.Secrets.Hide(o.Object)})
}

// TextMasker returns a function that masks, in place, texts about the object with an id.
func (c *Cluster) TextMasker(masker *redact.Masker) func(id string, texts ...*string) {
	reached := map[string][]*Object{}
	for _, object := range c.Objects {
		if object.Secrets != nil {
			reached[object.ID()] = append(reached[object.ID()], object)
		}
	}
	return func(id string, texts ...*string) {
		for _, text := range texts {
			for _, object := range reached[id] {
				*text = object.Secrets.Text(object.Object, *text)
			}
			*text = masker.Text(*text)
		}
	}
}
