// Package contents says what each applier holds and what the contracts know of it.
// For a chart that is not at hand it falls back on what the contracts say that the chart creates.
package contents

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Item is an object that an applier applies.
type Item struct {
	fleet.Key
	Applier *fleet.Applier
	// Object is nil for an item that only a contract speaks of. Its name may then be empty.
	Object *fleet.Object
	// Entry is nil for a kind with no contract.
	Entry *catalogue.Entry
}

// String is Kind/namespace/name, without the parts that it does not have.
func (i *Item) String() string {
	if i.Name == "" {
		if strings.IndexAny(i.Kind, "AEIO") == 0 {
			return "an " + i.Kind
		}
		return "a " + i.Kind
	}
	if i.Namespace == "" {
		return i.Kind + "/" + i.Name
	}
	return i.Kind + "/" + i.Namespace + "/" + i.Name
}

// IsHook reports whether Helm creates the item as a hook, outside the release's manifest.
func (i *Item) IsHook() bool { return i.Object != nil && len(i.Object.Hooks) > 0 }

// Index holds the items of one cluster.
type Index struct {
	*fleet.Cluster

	entries   map[schema.GroupKind]*catalogue.Entry
	byGroup   map[string][]*catalogue.Entry
	byApplier map[*fleet.Applier][]*Item
	byKind    map[schema.GroupKind][]*Item
	crds      map[schema.GroupKind][]*fleet.Object
	releases  map[string][]*fleet.Applier
	operators map[string]bool
}

// New indexes a cluster. The catalogue may be nil.
func New(cluster *fleet.Cluster, known *catalogue.Catalogue) *Index {
	index := &Index{
		Cluster:   cluster,
		entries:   map[schema.GroupKind]*catalogue.Entry{},
		byGroup:   map[string][]*catalogue.Entry{},
		byApplier: make(map[*fleet.Applier][]*Item, len(cluster.Appliers)),
		byKind:    map[schema.GroupKind][]*Item{},
		crds:      map[schema.GroupKind][]*fleet.Object{},
		releases:  map[string][]*fleet.Applier{},
		operators: map[string]bool{},
	}
	var entries []*catalogue.Entry
	if known != nil {
		entries = known.Entries
	}
	for _, entry := range entries {
		kind := entry.Contract.Resource.GroupKind()
		index.entries[kind] = entry
		index.byGroup[kind.Group] = append(index.byGroup[kind.Group], entry)
		for _, chart := range entry.Contract.Charts {
			index.operators[chart] = true
		}
	}
	for _, applier := range cluster.Appliers {
		if applier.Chart != nil {
			index.releases[applier.Chart.Name] = append(index.releases[applier.Chart.Name], applier)
		}
		for _, object := range applier.Objects {
			if isInstalled(object) {
				key := scoped(cluster, object.Key())
				// The first object of a kind says at which version a family's entry is wanted.
				if known != nil && len(index.byKind[key.GroupKind]) == 0 && IsCustom(key.GroupKind) {
					if entry := known.For(object.GroupVersionKind()); entry != nil {
						index.entries[key.GroupKind] = entry
					}
				}
				index.add(&Item{key, applier, object, index.entries[key.GroupKind]})
			}
		}
	}
	for _, entry := range entries {
		for _, created := range entry.Contract.CreatedBy {
			index.infer(entry, created)
		}
	}
	index.inferFromLabels(entries)
	for _, crd := range cluster.OfKind(fleet.KindCRD) {
		group, _, _ := unstructured.NestedString(crd.Object, "spec", "group")
		kind, _, _ := unstructured.NestedString(crd.Object, "spec", "names", "kind")
		defined := schema.GroupKind{Group: group, Kind: kind}
		index.crds[defined] = append(index.crds[defined], crd)
	}
	return index
}

// isInstalled leaves out the hooks that an install never creates, such as tests.
func isInstalled(object *fleet.Object) bool {
	if len(object.Hooks) == 0 {
		return true
	}
	return !object.Applier.Release.GetInstall().DisableHooks &&
		slices.ContainsFunc(object.Hooks, func(event string) bool { return strings.HasSuffix(event, "-install") })
}

func (x *Index) add(item *Item) {
	x.byApplier[item.Applier] = append(x.byApplier[item.Applier], item)
	x.byKind[item.GroupKind] = append(x.byKind[item.GroupKind], item)
}

func (x *Index) infer(entry *catalogue.Entry, created catalogue.ChartObject) {
	for _, release := range x.releases[created.Chart] {
		if release.State != fleet.Unavailable || !isEnabled(release.Chart.Values, created) {
			continue
		}
		var names []string
		for _, field := range fieldpath.Select(release.Chart.Values, created.NameAt) {
			names = append(names, cmp.Or(field.Text(), created.DefaultName))
		}
		if len(names) == 0 && !strings.Contains(created.NameAt, "[]") {
			names = []string{created.DefaultName}
		}
		for _, name := range names {
			key := fleet.Key{GroupKind: entry.Contract.Resource.GroupKind(), Namespace: release.Release.GetReleaseNamespace(), Name: name}
			x.add(&Item{Key: scoped(x.Cluster, key), Applier: release, Entry: entry})
		}
	}
}

// inferFromLabels takes a release that asks for a gate to hold that kind.
func (x *Index) inferFromLabels(entries []*catalogue.Entry) {
	for _, release := range x.Appliers {
		if release.State != fleet.Unavailable || release.Release == nil || len(release.Release.Labels) == 0 {
			continue
		}
		for _, entry := range entries {
			if _, asks := release.Release.Labels[entry.Label]; asks && entry.Contract.Family == nil &&
				!slices.ContainsFunc(x.Of(release), func(item *Item) bool { return item.Entry == entry }) {
				key := fleet.Key{GroupKind: entry.Contract.Resource.GroupKind(), Namespace: release.Release.GetReleaseNamespace()}
				x.add(&Item{Key: key, Applier: release, Entry: entry})
			}
		}
	}
}

func isEnabled(values map[string]any, created catalogue.ChartObject) bool {
	return created.EnabledAt == "" ||
		slices.ContainsFunc(fieldpath.Select(values, created.EnabledAt), func(field fieldpath.Field) bool { return field.Value == true })
}

// Of returns what an applier applies on its first run.
func (x *Index) Of(applier *fleet.Applier) []*Item { return x.byApplier[applier] }

// Items returns the items of one kind, on any target.
func (x *Index) Items(kind schema.GroupKind) []*Item { return x.byKind[kind] }

// Entry returns the catalogue's entry for a kind, or nil.
func (x *Index) Entry(kind schema.GroupKind) *catalogue.Entry { return x.entries[kind] }

// EntriesOfGroup returns the catalogue's entries for the kinds of an API group.
func (x *Index) EntriesOfGroup(group string) []*catalogue.Entry { return x.byGroup[group] }

// HasContract reports whether the applier is a release of a chart that some contract says installs its kind.
func (x *Index) HasContract(applier *fleet.Applier) bool {
	return applier.Chart != nil && x.operators[applier.Chart.Name]
}

// CRDs returns the definitions of a kind that the cluster applies, on any target.
func (x *Index) CRDs(kind schema.GroupKind) []*fleet.Object { return x.crds[kind] }

// ReleasesOf returns the releases of the named charts.
func (x *Index) ReleasesOf(charts []string) []*fleet.Applier {
	var releases []*fleet.Applier
	for _, chart := range charts {
		releases = append(releases, x.releases[chart]...)
	}
	return releases
}
