package dryrun

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// denial is a request that the account's rights do not cover.
type denial struct {
	what string
	// custom means that it is for an operator's kind, whose chart may add to the aggregated roles.
	custom bool
}

// checkAccounts asks, for each applier that impersonates a ServiceAccount, whether RBAC lets it apply its objects.
func (s *clusterContext) checkAccounts() {
	rbac := sync.OnceValue(func() *rbacPolicy { return newRBACPolicy(s.cluster) })
	elsewhere := sync.OnceValue(s.otherGrantors)
	for _, applier := range s.cluster.Appliers {
		namespace, account, impersonated := s.cluster.ServiceAccountOf(applier)
		// Flux's installation makes its own accounts administrators.
		isFlux := namespace == s.cluster.FluxNamespace() && slices.Contains([]string{fleet.KustomizeController, fleet.HelmController,
			"flux-operator"}, account)
		if !impersonated || isFlux || applier.Object == nil || applier.State != fleet.Resolved {
			continue
		}
		held := rbac().rightsOf(applier, namespace, account)
		if applier.Target != "" {
			held = rights{}
		}
		denials := s.denials(rbac(), applier, held)
		if len(denials) == 0 {
			continue
		}
		var denied []string
		for _, refused := range denials {
			denied = append(denied, refused.what)
		}
		who := "the ServiceAccount " + namespace + "/" + account
		declared := s.cluster.Find("", fleet.Key{GroupKind: schema.GroupKind{Kind: "ServiceAccount"}, Namespace: namespace, Name: account}) != nil
		onlyCustom := !slices.ContainsFunc(denials, func(refused denial) bool { return !refused.custom })
		var doubt string
		switch {
		case applier.Target != "":
			doubt = "its rights are on another cluster"
		case s.cluster.Standalone, !declared && !held.bound:
			doubt = "the repo neither creates nor binds it"
		case rbac().guessed || fleet.HasPlaceholder(who+strings.Join(denied, "")):
			doubt = "a value that is not in Git may decide its rights"
		case held.unknownRole != "":
			doubt = "the repo does not hold its " + held.unknownRole
		case elsewhere().repos || held.aggregated && onlyCustom && (elsewhere().charts || !s.defines(applier)):
			doubt = "what is not at hand may give it more rights than the repo shows"
		case elsewhere().named[userOf(namespace, account)] || elsewhere().named[account]:
			doubt = "an operator may give it more rights than the repo shows"
		}
		if doubt != "" {
			s.cluster.AddUnchecked(unchecked.RightsUnknown, applier.ID(), "it applies as "+who+", and "+doubt,
				"Keep the account's bindings and roles in the repo, or check them with `kubectl auth can-i --as`.")
			continue
		}
		found := applier.Object.Finding(fmt.Sprintf("it applies as %s, which may not %s", who, text.FirstFew(denied, 3)),
			"Bind the account to a role that allows this, in a Kustomization that comes before.", "spec", "serviceAccountName")
		if found.Rule, found.Cause = ruleid.AccountForbidden, who; !held.bound {
			found.Message = fmt.Sprintf("it applies as %s, which nothing before it binds to any role, so every apply is forbidden", who)
		}
		if !held.bound || elsewhere().charts {
			found.Severity = finding.Warning
		}
		s.cluster.Problems = append(s.cluster.Problems, found)
	}
}

// defines reports whether the repo has the CRD of each of an applier's objects, and so the roles that come with them.
func (s *clusterContext) defines(applier *fleet.Applier) bool {
	return !slices.ContainsFunc(applier.Objects, func(object *fleet.Object) bool {
		kind := object.Key().GroupKind
		return contents.IsCustom(kind) && len(s.crds[targetKind{applier.Target, kind}]) == 0
	})
}

// grantors is what may bind roles unseen.
type grantors struct {
	repos, charts bool
	// named holds the names that custom resources give as owners or subjects.
	named map[string]bool
}

func (s *clusterContext) otherGrantors() grantors {
	found := grantors{named: map[string]bool{}}
	for _, applier := range s.cluster.Unresolved() {
		// What is itself confined cannot grant more than it holds.
		_, _, confined := s.cluster.ServiceAccountOf(applier)
		found.charts = found.charts || applier.Release != nil
		found.repos = found.repos || applier.Release == nil && !confined
	}
	for _, object := range s.cluster.Objects {
		if !contents.IsCustom(object.Key().GroupKind) {
			continue
		}
		for _, list := range fieldpath.Search(object.Object, func(key string) bool { return key == "owners" || key == "subjects" }) {
			for _, subject := range fieldpath.List(list.Value) {
				found.named[fieldpath.Text(subject, "name")] = true
			}
		}
	}
	return found
}

// denials lists the requests that the controller makes on a first run, and that are not allowed.
func (s *clusterContext) denials(rbac *rbacPolicy, applier *fleet.Applier, held rights) (denials []denial) {
	seen := map[string]bool{}
	deny := func(what, namespace string, custom bool) {
		if namespace != "" {
			what += " in " + namespace
		}
		if !seen[what] {
			seen[what], denials = true, append(denials, denial{what, custom})
		}
	}
	may := func(verb string, resource schema.GroupResource, namespace, name string) bool {
		rule := rbacv1.PolicyRule{Verbs: []string{verb}, APIGroups: []string{resource.Group}, Resources: []string{resource.Resource}}
		if name != "" {
			rule.ResourceNames = []string{name}
		}
		return held.cover(namespace, rule)
	}
	need := func(resource schema.GroupResource, namespace, name string, custom bool, verbs ...string) {
		if index := slices.IndexFunc(verbs, func(verb string) bool { return !may(verb, resource, namespace, name) }); index >= 0 {
			deny(verbs[index]+" "+resource.String(), namespace, custom)
		}
	}
	if release := applier.Release; release != nil {
		need(schema.GroupResource{Resource: "secrets"}, release.GetStorageNamespace(), "", false, "list", "create", "update")
		// Helm sends the Namespace even if it exists.
		if target, namespaces := release.Spec.TargetNamespace, (schema.GroupResource{Resource: "namespaces"}); target != "" &&
			release.GetInstall().CreateNamespace {
			if s.cluster.InstallsServerSide(applier) {
				need(namespaces, target, target, false, "patch")
			} else {
				need(namespaces, "", "", false, "create")
			}
		}
		for _, read := range applier.Chart.Reads {
			verb := "get"
			if read.Name == "" {
				verb = "list"
			}
			if read.GroupKind == fleet.KindNamespace {
				read.Namespace = read.Name
			} else if !s.cluster.GuessNamespaced(read.GroupKind) {
				read.Namespace = ""
			}
			need(s.resourceFor(applier.Target, read.WithVersion("v1")), read.Namespace, read.Name, contents.IsCustom(read.GroupKind), verb)
		}
	}
	for _, object := range applier.Objects {
		if object.Rejected || !isSent(object) {
			continue
		}
		kind, resource, namespace := object.Key().GroupKind, s.resourceOf(object), object.GetNamespace()
		verbs := []string{"get", "create"}
		if s.applyModeOf(applier) != plainCreate {
			verbs = append(verbs, "patch")
		}
		if object.IsDeletedAt(fleet.BeforeHookCreation) || object.IsDeletedAt(fleet.HookSucceeded) {
			verbs = append(verbs, "delete")
		}
		if kind == fleet.KindNamespace {
			// A request for a Namespace counts as one within it.
			namespace = object.GetName()
		}
		if len(object.Hooks) > 0 {
			verbs = verbs[1:]
		}
		need(resource, namespace, object.GetName(), contents.IsCustom(kind), verbs...)
		if below, lists := listedByWait[kind]; lists && len(object.Hooks) == 0 && s.polls(applier) {
			need(below, namespace, "", false, "list")
		}

		var grant struct {
			Rules   []rbacv1.PolicyRule `json:"rules"`
			RoleRef rbacv1.RoleRef      `json:"roleRef"`
		}
		if kind.Group != rbacv1.GroupName || reencode(object.Object, &grant) != nil {
			continue
		}
		allowed := may("escalate", resource, namespace, object.GetName())
		if kind == kindRoleBinding || kind == kindClusterRoleBinding {
			grant.Rules, _ = rbac.rulesOf(grant.RoleRef, namespace)
			allowed = may("bind", schema.GroupResource{Group: kind.Group, Resource: strings.ToLower(grant.RoleRef.Kind) + "s"}, namespace,
				grant.RoleRef.Name)
		}
		if !allowed && !held.cover(namespace, grant.Rules...) {
			deny("grant through "+kind.Kind+" "+object.GetName()+" rights that it does not hold", namespace, held.aggregated)
		}
	}
	return denials
}

// listedByWait is what a health check lists to judge a workload.
var listedByWait = map[schema.GroupKind]schema.GroupResource{
	{Group: "apps", Kind: "Deployment"}:  {Group: "apps", Resource: "replicasets"},
	{Group: "apps", Kind: "StatefulSet"}: {Resource: "pods"},
}

// polls reports whether the applier runs Flux's health check on all its objects.
func (s *clusterContext) polls(applier *fleet.Applier) bool {
	if applier.Release == nil {
		return applier.Kustomization.Spec.Wait
	}
	return !applier.Release.GetInstall().DisableWait && s.cluster.UsesPoller(applier)
}

// resourceOf is the name under which RBAC and quotas know an object's kind.
func (s *clusterContext) resourceOf(object *fleet.Object) schema.GroupResource {
	return s.resourceFor(object.Applier.Target, object.GroupVersionKind())
}

func (s *clusterContext) resourceFor(target string, kind schema.GroupVersionKind) schema.GroupResource {
	guess, _ := meta.UnsafeGuessKindToResource(kind)
	if crd := s.definitionFor(target, kind); crd != nil && crd.plural != "" {
		guess.Resource = crd.plural
	} else if stem, found := strings.CutSuffix(guess.Resource, "aies"); found {
		// The guess is wrong for a Gateway.
		guess.Resource = stem + "ays"
	}
	return guess.GroupResource()
}
