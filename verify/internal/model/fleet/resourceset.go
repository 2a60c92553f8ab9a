package fleet

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
)

// KindInputProvider gives a ResourceSet its inputs.
var KindInputProvider = schema.GroupKind{Group: KindResourceSet.Group, Kind: "ResourceSetInputProvider"}

// IsResourceSet reports whether Flux Operator is what applies the objects.
func (a *Applier) IsResourceSet() bool { return a.Kind() == KindResourceSet.Kind }

// SetDependency is an entry of a ResourceSet's dependsOn. It may name any kind, and its namespace has no default.
type SetDependency struct {
	Key
	// Ready means that it is not enough for the object to exist.
	Ready     bool
	ReadyExpr string
}

// SetDependencies returns spec.dependsOn of a ResourceSet, and nothing for any other applier.
func (a *Applier) SetDependencies() (dependencies []SetDependency) {
	if !a.IsResourceSet() {
		return nil
	}
	for _, entry := range fieldpath.List(a.Object.Object, "spec", "dependsOn") {
		field := func(name string) string { return fieldpath.Text(entry, name) }
		kind := schema.FromAPIVersionAndKind(field("apiVersion"), field("kind")).GroupKind()
		dependencies = append(dependencies, SetDependency{
			Key: Key{kind, field("namespace"), field("name")}, Ready: fieldpath.Get(entry, "ready") == true, ReadyExpr: field("readyExpr"),
		})
	}
	return dependencies
}

// InEarlyStep reports whether the object is in a step of a ResourceSet other than the last. The next step waits for it.
func (o *Object) InEarlyStep() bool {
	return o.Step > 0 && o.Step < len(fieldpath.List(o.Applier.Object.Object, "spec", "steps"))
}

// Mark is the key of the annotation or label, such as prune or force, that the object's own controller heeds.
func (o *Object) Mark(setting string) string {
	if o.Applier != nil && o.Applier.IsResourceSet() {
		return KindResourceSet.Group + "/" + setting
	}
	return KindKustomization.Group + "/" + setting
}
