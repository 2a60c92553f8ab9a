package dryrun

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/component-helpers/auth/rbac/validation"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/fluxcrds"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

var (
	kindRole               = schema.GroupKind{Group: rbacv1.GroupName, Kind: "Role"}
	kindClusterRole        = schema.GroupKind{Group: rbacv1.GroupName, Kind: "ClusterRole"}
	kindRoleBinding        = schema.GroupKind{Group: rbacv1.GroupName, Kind: "RoleBinding"}
	kindClusterRoleBinding = schema.GroupKind{Group: rbacv1.GroupName, Kind: "ClusterRoleBinding"}
)

// givenRoles are Kubernetes' ClusterRoles, and the one by which Flux's installation lets admin and edit manage its kinds.
var givenRoles = sync.OnceValue(func() []rbacv1.ClusterRole {
	rule := rbacv1.PolicyRule{
		APIGroups: []string{fleet.KindResourceSet.Group}, Resources: []string{rbacv1.ResourceAll},
		Verbs: []string{"get", "list", "watch", "create", "update", "patch", "delete", "deletecollection"},
	}
	for _, kind := range fluxcrds.Kinds() {
		rule.APIGroups = append(rule.APIGroups, kind.Group)
	}
	return append(apiserver.DefaultRoles(), rbacv1.ClusterRole{
		ObjectMeta: metav1.ObjectMeta{Name: "flux-edit", Labels: map[string]string{rbacv1.GroupName + "/aggregate-to-edit": "true"}},
		Rules:      []rbacv1.PolicyRule{rule},
	})
})

// rbacPolicy is the RBAC that the repo gives its own cluster.
type rbacPolicy struct {
	cluster      *fleet.Cluster
	clusterRoles map[string]rbacv1.ClusterRole
	aggregated   map[string][]rbacv1.PolicyRule
	// bindings are indexed by the name of each user and group.
	bindings map[string][]binding
	// guessed means that a binding holds a value that is not in Git, and so may be for anyone.
	guessed bool
}

type binding struct {
	object *fleet.Object
	role   rbacv1.RoleRef
}

func userOf(namespace, account string) string {
	return "system:serviceaccount:" + namespace + ":" + account
}

func newRBACPolicy(cluster *fleet.Cluster) *rbacPolicy {
	p := &rbacPolicy{cluster: cluster, clusterRoles: map[string]rbacv1.ClusterRole{}, aggregated: map[string][]rbacv1.PolicyRule{},
		bindings: map[string][]binding{}}
	for _, role := range givenRoles() {
		p.clusterRoles[role.Name] = role
	}
	for _, object := range cluster.OfKind(kindClusterRole) {
		var role rbacv1.ClusterRole
		if object.Applier.Target == "" && reencode(object.Object, &role) == nil {
			role.Rules = slices.Concat(role.Rules, p.clusterRoles[role.Name].Rules)
			p.clusterRoles[role.Name] = role
		}
	}
	for _, object := range slices.Concat(cluster.OfKind(kindRoleBinding), cluster.OfKind(kindClusterRoleBinding)) {
		var decoded rbacv1.RoleBinding
		if object.Applier.Target != "" || reencode(object.Object, &decoded) != nil {
			continue
		}
		p.guessed = p.guessed || holdsStandIn(object.Object)
		for _, subject := range decoded.Subjects {
			name := subject.Name
			if subject.Kind == rbacv1.ServiceAccountKind {
				name = userOf(cmp.Or(subject.Namespace, decoded.Namespace), subject.Name)
			}
			p.bindings[name] = append(p.bindings[name], binding{object, decoded.RoleRef})
		}
	}
	return p
}

// rulesOf returns the rules of the role that a binding in a namespace names, if the repo or Kubernetes has it.
func (p *rbacPolicy) rulesOf(role rbacv1.RoleRef, namespace string) (rules []rbacv1.PolicyRule, known bool) {
	if role.Kind == kindClusterRole.Kind {
		_, known = p.clusterRoles[role.Name]
		return p.aggregate(role.Name), known
	}
	var decoded rbacv1.Role
	object := p.cluster.Find("", fleet.Key{GroupKind: kindRole, Namespace: namespace, Name: role.Name})
	known = object != nil && object.Uncertain == "" && !holdsStandIn(object.Object) && reencode(object.Object, &decoded) == nil
	return decoded.Rules, known
}

// aggregate does the work of the controller that fills a ClusterRole from those that it selects.
func (p *rbacPolicy) aggregate(name string) []rbacv1.PolicyRule {
	role := p.clusterRoles[name]
	if role.AggregationRule == nil {
		return role.Rules
	}
	if rules, begun := p.aggregated[name]; begun {
		return rules
	}
	p.aggregated[name] = nil
	var rules []rbacv1.PolicyRule
	for _, written := range role.AggregationRule.ClusterRoleSelectors {
		selector, err := metav1.LabelSelectorAsSelector(&written)
		for _, other := range p.clusterRoles {
			if err == nil && selector.Matches(labels.Set(other.Labels)) {
				rules = append(rules, p.aggregate(other.Name)...)
			}
		}
	}
	p.aggregated[name] = rules
	return rules
}

// rights is what an account may do for one applier.
type rights struct {
	// byNamespace has the rules that hold everywhere under the empty name.
	byNamespace map[string][]rbacv1.PolicyRule
	// bound means that a binding names the account itself, and aggregated that other roles can add to one of its roles.
	bound, aggregated bool
	// unknownRole is a role that it is bound to, and that is not at hand.
	unknownRole string
}

func (p *rbacPolicy) rightsOf(applier *fleet.Applier, namespace, account string) rights {
	held, user := rights{byNamespace: map[string][]rbacv1.PolicyRule{}}, userOf(namespace, account)
	for _, subject := range []string{user, "system:serviceaccounts:" + namespace, "system:serviceaccounts", "system:authenticated"} {
		for _, granted := range p.bindings[subject] {
			// It would need the binding to apply the binding. Bootstrap applies the root's.
			if granted.object.Applier == applier && applier.Parent != nil {
				continue
			}
			where := granted.object.GetNamespace()
			rules, known := p.rulesOf(granted.role, where)
			if !known {
				held.unknownRole = granted.role.Kind + " " + granted.role.Name
			}
			held.bound = held.bound || strings.HasSuffix(subject, account) || strings.HasSuffix(subject, namespace)
			held.aggregated = held.aggregated || granted.role.Kind == kindClusterRole.Kind && p.clusterRoles[granted.role.Name].AggregationRule != nil
			held.byNamespace[where] = append(held.byNamespace[where], rules...)
		}
	}
	return held
}

// cover reports whether the rules that hold in a namespace allow all that the wanted ones do.
func (r rights) cover(namespace string, wanted ...rbacv1.PolicyRule) bool {
	covers, _ := validation.Covers(slices.Concat(r.byNamespace[""], r.byNamespace[namespace]), wanted)
	return covers
}
