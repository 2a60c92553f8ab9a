package contents

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Built-in kinds with a part in start order or in data loss.
var (
	KindStatefulSet  = schema.GroupKind{Group: "apps", Kind: "StatefulSet"}
	KindStorageClass = schema.GroupKind{Group: "storage.k8s.io", Kind: "StorageClass"}
)

// IsCustom reports whether a kind belongs to an operator: neither to Kubernetes nor to Flux,
// whose kinds exist from the start and whose status Flux can read.
func IsCustom(kind schema.GroupKind) bool {
	group := kind.Group
	return strings.Contains(group, ".") && !strings.HasSuffix(group, ".fluxcd.io") && group != fleet.KindResourceSet.Group &&
		(!strings.HasSuffix(group, ".k8s.io") || !fleet.BuiltIn(kind))
}

// scoped drops the namespace that kustomize gives to a cluster-scoped kind which it does not know.
// With no CRD to ask, the kind's name is the only sign.
func scoped(cluster *fleet.Cluster, key fleet.Key) fleet.Key {
	if key.Namespace == "" || !strings.HasPrefix(key.Kind, "Cluster") && !strings.HasSuffix(key.Kind, "Class") && !IsCustom(key.GroupKind) {
		return key
	}
	if !cluster.GuessNamespaced(key.GroupKind) {
		key.Namespace = ""
	}
	return key
}

// Secrets returns the names of the Secrets that the item's operator makes for it, in its namespace.
func (i *Item) Secrets() []string {
	if i.Entry == nil {
		return nil
	}
	fields := map[string]any{"metadata": map[string]any{"name": i.Name}}
	if i.Object != nil {
		fields = i.Object.Object
	}
	var names []string
	for _, secret := range i.Entry.Contract.Secrets {
		for _, path := range secret.NameFrom {
			set := slices.DeleteFunc(fieldpath.Select(fields, path), func(field fieldpath.Field) bool { return field.Text() == "" })
			for _, field := range set {
				names = append(names, field.Text()+secret.Suffix)
			}
			if len(set) > 0 {
				break
			}
		}
	}
	return names
}

// Reference is a field that names another object.
type Reference struct {
	Kind schema.GroupKind
	Name string
	Path []any
}

// References returns the objects that the item's contract says must exist before it is usable.
func (i *Item) References() []Reference {
	if i.Entry == nil || i.Object == nil {
		return nil
	}
	var references []Reference
	for _, declared := range i.Entry.Contract.References {
		kind := schema.GroupKind{Group: declared.Group, Kind: declared.Kind}
		if override := fieldpath.Select(i.Object.Object, declared.KindAt); len(override) == 1 && override[0].Text() != "" {
			kind.Kind = override[0].Text()
		}
		for _, field := range fieldpath.Select(i.Object.Object, declared.Path) {
			if field.Text() != "" {
				references = append(references, Reference{kind, field.Text(), field.Path})
			}
		}
	}
	return references
}

// Grant is a rule of a Role or ClusterRole.
type Grant struct {
	APIGroups, Resources, ResourceNames, Verbs []string
}

// Grants returns the RBAC rules that an applier holds. They are the only structured evidence
// of what a chart's hook Jobs do.
func Grants(applier *fleet.Applier) []Grant {
	var grants []Grant
	for _, object := range applier.Objects {
		if kind := object.GetKind(); kind != "Role" && kind != "ClusterRole" {
			continue
		}
		for _, field := range fieldpath.Select(object.Object, "rules[]") {
			rule, _ := field.Value.(map[string]any)
			texts := func(key string) (all []string) {
				for _, item := range fieldpath.Select(rule, key+"[]") {
					all = append(all, item.Text())
				}
				return all
			}
			grants = append(grants, Grant{texts("apiGroups"), texts("resources"), texts("resourceNames"), texts("verbs")})
		}
	}
	return grants
}

// Names reports whether the rule singles out the item by name.
func (g Grant) Names(item *Item) bool {
	return slices.Contains(g.APIGroups, item.Group) && slices.Contains(g.ResourceNames, item.Name)
}
