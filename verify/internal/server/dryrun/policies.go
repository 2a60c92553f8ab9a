package dryrun

import (
	"context"
	"fmt"
	"sync"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

// policySet is the ValidatingAdmissionPolicies on one API server, with their bindings and possible parameters.
type policySet struct {
	digest                     string
	policies, bindings, params []*unstructured.Unstructured
	// guessed holds the policies that have, or take from a binding, a value that is not in Git.
	guessed map[string]bool
}

// policySets returns the set of each target that has a binding.
func policySets(cluster *fleet.Cluster) map[string]*policySet {
	sets := map[string]*policySet{}
	// add reports whether the object is not known for sure.
	add := func(set *policySet, list *[]*unstructured.Unstructured, object *fleet.Object) bool {
		*list = append(*list, object.Unstructured)
		set.digest = digest([]byte(set.digest + object.Digest + object.Uncertain))
		return object.Uncertain != "" || holdsStandIn(object.Object)
	}
	for _, binding := range cluster.OfKind(schema.GroupKind{Group: admissionv1.GroupName, Kind: "ValidatingAdmissionPolicyBinding"}) {
		target := binding.Applier.Target
		if sets[target] == nil {
			sets[target] = &policySet{guessed: map[string]bool{}}
		}
		if name, _ := (path{"spec", "policyName"}).in(binding.Object).(string); add(sets[target], &sets[target].bindings, binding) {
			sets[target].guessed[name] = true
		}
	}
	added := map[*fleet.Object]bool{}
	for _, policy := range cluster.OfKind(schema.GroupKind{Group: admissionv1.GroupName, Kind: "ValidatingAdmissionPolicy"}) {
		set := sets[policy.Applier.Target]
		if set == nil {
			continue
		}
		if add(set, &set.policies, policy) {
			set.guessed[policy.GetName()] = true
		}
		apiVersion, _ := path{"spec", "paramKind", "apiVersion"}.in(policy.Object).(string)
		kind, _ := path{"spec", "paramKind", "kind"}.in(policy.Object).(string)
		for _, param := range cluster.OfKind(schema.FromAPIVersionAndKind(apiVersion, kind).GroupKind()) {
			if param.Applier.Target != policy.Applier.Target || !set.mayPass(policy.GetName(), param) {
				continue
			}
			if !added[param] {
				added[param] = true
				add(set, &set.params, param)
			}
			if param.Uncertain != "" || holdsStandIn(param.Object) {
				set.guessed[policy.GetName()] = true
			}
		}
	}
	return sets
}

// mayPass reports whether a binding of the policy could pick the object as a parameter.
// Leaving out the rest keeps an edit of some other ConfigMap from voiding every verdict.
func (p *policySet) mayPass(policy string, param *fleet.Object) bool {
	for _, binding := range p.bindings {
		spec := binding.Object["spec"]
		reference := fieldpath.Get(spec, "paramRef")
		if fieldpath.Get(spec, "policyName") == policy && (fieldpath.Get(reference, "name") == param.GetName() || fieldpath.Get(reference, "selector") != nil) {
			return true
		}
	}
	return false
}

func (t *attempt) checkPolicies(ctx context.Context, stored *unstructured.Unstructured) error {
	request, set := t.request, t.request.admitter
	if set == nil {
		return nil
	}
	once, _ := t.runner.policies.LoadOrStore(set.digest, sync.OnceValues(func() (*apiserver.Policies, error) {
		return apiserver.CompilePolicies(set.policies, set.bindings, set.params)
	}))
	policies, err := once.(func() (*apiserver.Policies, error))()
	if err != nil {
		return err
	}
	creation := apiserver.Request{
		Object:           stored,
		Resource:         request.kind.GroupVersion().WithResource(t.destination.mapping.Resource.Resource),
		AccountNamespace: request.accountNamespace, AccountName: request.accountName,
	}
	if home := request.home; home != nil {
		creation.NamespaceKnown, creation.NamespaceLabels, creation.NamespaceAnnotations = true, home.GetLabels(), home.GetAnnotations()
	}
	for _, denial := range policies.Admit(ctx, creation) {
		if set.guessed[denial.Policy] {
			denial.Unknown = "a value that is not in Git"
		}
		t.faults = append(t.faults, t.policyFault(denial))
	}
	return ctx.Err()
}

func (t *attempt) policyFault(denial apiserver.Denial) fault {
	if denial.Unknown != "" {
		return notJudged(unchecked.NeedsLiveCluster, fmt.Sprintf("whether the ValidatingAdmissionPolicy %s admits it depends on %s", denial.Policy, denial.Unknown), "Pass --kubeconfig to ask the real cluster.")
	}
	found := fault{Rule: ruleid.AdmissionPolicy, Fix: "Change the object to meet the policy, or exclude it in the policy's binding.", quotes: true}
	verb := "denies it"
	if !denial.Denied {
		found.Severity, verb = finding.Warning, "warns about it"
	}
	found.Message = fmt.Sprintf("the ValidatingAdmissionPolicy %s %s: %s", denial.Policy, verb, t.masked(denial.Message))
	return found
}
