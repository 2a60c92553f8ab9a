package prereq

import (
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

const defaultClassAnnotation = "storageclass.kubernetes.io/is-default-class"

// findReferences covers StorageClasses, and whatever else a contract says that a kind names.
// Only an applier that waits is held up by them; for any other the object just settles later.
func (f *finder) findReferences() {
	defaultClass := ""
	classes := f.index.Items(contents.KindStorageClass)
	for _, class := range classes {
		if class.Object != nil && class.Object.GetAnnotations()[defaultClassAnnotation] == "true" {
			defaultClass = class.Name
		}
	}
	named := map[fleet.Key][]*contents.Item{}
	providersOf := func(reference contents.Reference, namespace string) (providers []order.Event, seen bool) {
		// The key with no name records that the kind has been indexed.
		if _, indexed := named[fleet.Key{GroupKind: reference.Kind}]; !indexed {
			for _, item := range f.index.Items(reference.Kind) {
				named[item.Key] = append(named[item.Key], item)
			}
			named[fleet.Key{GroupKind: reference.Kind}] = nil
		}
		key := fleet.Key{GroupKind: reference.Kind, Name: reference.Name}
		items := named[key]
		if key.Namespace = namespace; namespace != "" {
			items = slices.Concat(items, named[key])
		}
		seen = true
		for _, item := range items {
			providers, seen = append(providers, exists(item)), seen && item.Object != nil
		}
		return providers, seen
	}
	for _, applier := range f.index.Appliers {
		done := map[fleet.Key]bool{}
		add := func(item *contents.Item, namespace string, reference contents.Reference) {
			key := fleet.Key{GroupKind: reference.Kind, Namespace: namespace, Name: reference.Name}
			if done[key] || reference.Name == "" {
				return
			}
			done[key] = true
			providers, seen := providersOf(reference, namespace)
			f.add(&Need{
				Kind: Reference, Consumer: applier, Item: item, Path: reference.Path, Blocks: order.Running,
				Subject: "the " + reference.Kind.Kind + " " + reference.Name, Providers: on(applier.Target, providers),
				// A custom resource may pass its wait without what it names, and a platform may bring its own default class.
				Certain: seen && item != nil && !contents.IsCustom(item.GroupKind) && reference.Name != defaultClass,
			})
		}
		if applier.State == fleet.Unavailable && applier.Chart != nil && len(classes) > 0 && order.WaitsForAll(applier) {
			for _, reference := range namedClasses(applier.Chart.Values, "spec", "values") {
				add(nil, "", reference)
			}
		}
		for _, item := range f.index.Of(applier) {
			if item.Object == nil || !order.WaitsForAll(applier) && !f.graph.Awaits(applier, item.Key) {
				continue
			}
			for _, reference := range item.References() {
				add(item, item.Namespace, reference)
			}
			if len(classes) > 0 {
				for _, reference := range storageClasses(item, defaultClass) {
					add(item, item.Namespace, reference)
				}
			}
		}
	}
}

func storageClasses(item *contents.Item, defaultClass string) []contents.Reference {
	var claims []fieldpath.Field
	switch {
	case item.GroupKind == fleet.KindPVC:
		claims = fieldpath.Select(item.Object.Object, "spec")
	case item.GroupKind == contents.KindStatefulSet:
		claims = fieldpath.Select(item.Object.Object, "spec.volumeClaimTemplates[].spec")
	case item.Entry == nil && contents.IsCustom(item.GroupKind):
		return namedClasses(item.Object.Object["spec"], "spec")
	}
	var references []contents.Reference
	for _, claim := range claims {
		spec, _ := claim.Value.(map[string]any)
		name := defaultClass
		if spec["storageClassName"] != nil {
			name, _ = spec["storageClassName"].(string)
		}
		if spec["volumeName"] == nil {
			references = append(references, contents.Reference{Kind: contents.KindStorageClass, Name: name, Path: append(claim.Path, "storageClassName")})
		}
	}
	return references
}

// namedClasses reads values and specs of unknown shape by the two key names that all of them use.
func namedClasses(root any, prefix ...any) []contents.Reference {
	var references []contents.Reference
	for _, field := range fieldpath.Search(root, func(key string) bool { return strings.TrimSuffix(key, "Name") == "storageClass" }) {
		references = append(references, contents.Reference{Kind: contents.KindStorageClass, Name: field.Text(), Path: slices.Concat(prefix, field.Path)})
	}
	return references
}
