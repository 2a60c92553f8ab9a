package contents

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Product is an object that a controller makes for an item at run time.
type Product struct {
	fleet.Key
	// Keys are those that a Secret or ConfigMap is known to hold, sorted. AllKeys means that it holds no other.
	Keys    []string
	AllKeys bool
	// JSON lists the keys whose value is a JSON document.
	JSON []string
	// Ports are all those of a Service, or empty if they are not known.
	Ports []int
}

// Products returns what is made for the item, in its namespace.
func (i *Item) Products() (products []Product) {
	links := i.Links()
	if len(links) == 0 {
		return nil
	}
	fields := map[string]any{"metadata": map[string]any{"name": i.Name}}
	if i.Object != nil {
		fields = i.Object.Object
	}
	for _, entry := range links {
		for _, declared := range slices.Concat(entry.Secrets, entry.Produces) {
			if !allHold(fields, declared.If) {
				continue
			}
			product := Product{Ports: declared.Ports}
			product.Keys, product.AllKeys = keysOf(declared.Keys, fields)
			if at := slices.IndexFunc(declared.Keys, func(set catalogue.KeySet) bool { return allHold(fields, set.If) }); at >= 0 {
				product.JSON = declared.Keys[at].JSON
			}
			product.AllKeys = product.AllKeys && i.HasKnownShape()
			kind := schema.GroupKind{Group: declared.Group, Kind: cmp.Or(declared.Kind, fleet.KindSecret.Kind)}
			for _, name := range namesOf(declared, fields) {
				product.Key = fleet.Key{GroupKind: kind, Namespace: i.Namespace, Name: name}
				products = append(products, product)
			}
		}
	}
	return products
}

// KubeConfigs returns the names of the Secrets, in the item's namespace, through which a dependant may end its wait.
func (i *Item) KubeConfigs(dependant *catalogue.Dependant) (names []string) {
	if dependant.KubeConfig != nil {
		return namesOf(*dependant.KubeConfig, i.Object.Object)
	}
	for _, product := range i.Products() {
		names = append(names, product.Name)
	}
	return names
}

// HasKnownShape reports whether the real object has the fields that the model shows. Their values may still hold placeholders.
// A chart with one template makes all its objects uncertain for a single unknown variable, so that alone does not count.
func (i *Item) HasKnownShape() bool {
	if i.Object == nil || i.Object.Uncertain == "" {
		return i.Object != nil
	}
	chart := i.Applier.Chart
	return chart != nil && !chart.ValuesIncomplete && !slices.ContainsFunc(chart.Lookups, func(use fleet.TemplateUse) bool { return !use.Own })
}

func namesOf(declared catalogue.Product, fields map[string]any) (names []string) {
	if len(declared.NameFrom) == 0 {
		return []string{declared.Prefix + declared.Suffix}
	}
	for _, path := range declared.NameFrom {
		for _, field := range selectAt(fields, path) {
			if field.Text() != "" {
				names = append(names, declared.Prefix+field.Text()+declared.Suffix)
			}
		}
		if len(names) > 0 {
			break
		}
	}
	return names
}

func keysOf(alternatives []catalogue.KeySet, fields map[string]any) (keys []string, all bool) {
	index := slices.IndexFunc(alternatives, func(set catalogue.KeySet) bool { return allHold(fields, set.If) })
	if index < 0 {
		return nil, false
	}
	set := alternatives[index]
	keys = slices.Clone(set.Names)
	for _, path := range set.From {
		for _, field := range fieldpath.Select(fields, path) {
			if mapping, ok := field.Value.(map[string]any); ok {
				keys = slices.AppendSeq(keys, maps.Keys(mapping))
			} else if field.Text() != "" {
				keys = append(keys, field.Text())
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys), !set.More && len(keys) > 0
}

func sortedKeys(mapping map[string]any) []string { return slices.Sorted(maps.Keys(mapping)) }
