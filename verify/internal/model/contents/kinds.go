package contents

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Built-in kinds with a part in references, in start order or in data loss.
var (
	KindService      = schema.GroupKind{Kind: "Service"}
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
