package apiserver

import (
	"context"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/policy/generic"
	"k8s.io/apiserver/pkg/admission/plugin/policy/matching"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
)

// Request is the creation of an object by a ServiceAccount.
type Request struct {
	// Object is as the server would store it, defaults included.
	Object   *unstructured.Unstructured
	Resource schema.GroupVersionResource
	// NamespaceLabels and NamespaceAnnotations are those of the object's namespace, if NamespaceKnown.
	NamespaceLabels, NamespaceAnnotations map[string]string
	NamespaceKnown                        bool
	AccountNamespace, AccountName         string
}

// Denial is what a policy has against a request.
type Denial struct {
	Policy, Message string
	// Denied is false where the binding only warns.
	Denied bool
	// Unknown, when set, names what the decision depends on that is not at hand.
	Unknown string
}

// Admit returns the denials of the policies, using the matcher and evaluator of the server's admission plugin.
// The plugin itself would hold one set of policies for all requests, and take a second to notice a change.
func (p *Policies) Admit(ctx context.Context, request Request) []Denial {
	kind := request.Object.GroupVersionKind()
	if kind.Group == admissionv1.GroupName && strings.Contains(kind.Kind, "AdmissionPolicy") {
		return nil
	}
	account := serviceaccount.UserInfo(request.AccountNamespace, request.AccountName, "").(*user.DefaultInfo)
	account.Groups = append(account.Groups, user.AllAuthenticated)
	namespace := request.Object.GetNamespace()
	if kind.Group == "" && kind.Kind == "Namespace" {
		namespace = request.Object.GetName()
	}
	attributes := admission.NewAttributesRecord(request.Object, nil, kind, namespace, request.Object.GetName(),
		request.Resource, "", admission.Create, &metav1.CreateOptions{}, false, account)
	interfaces := admission.NewObjectInterfacesFromScheme(legacyscheme.Scheme)
	versioned, err := admission.NewVersionedAttributes(attributes, kind, interfaces)
	if err != nil {
		return nil
	}
	matcher := generic.NewPolicyMatcher(matching.NewMatcher(oneNamespace{request.namespace()}, nil))

	var denials []Denial
	for _, policy := range p.compiled {
		if matches, _, _, _ := matcher.DefinitionMatches(attributes, interfaces, validating.NewValidatingAdmissionPolicyAccessor(policy.definition)); !matches {
			continue
		}
		for _, binding := range policy.bindings {
			if matches, _ := matcher.BindingMatches(attributes, interfaces, validating.NewValidatingAdmissionPolicyBindingAccessor(binding)); matches {
				denials = append(denials, p.evaluate(ctx, policy, binding, request, versioned)...)
			}
		}
	}
	return slices.Compact(denials)
}

func (p *Policies) evaluate(
	ctx context.Context, policy compiledPolicy, binding *admissionv1.ValidatingAdmissionPolicyBinding,
	request Request, attributes *admission.VersionedAttributes,
) []Denial {
	denial := Denial{Policy: policy.definition.Name, Denied: slices.Contains(binding.Spec.ValidationActions, admissionv1.Deny)}
	if !denial.Denied && !slices.Contains(binding.Spec.ValidationActions, admissionv1.Warn) {
		return nil
	}
	params := p.paramsFor(policy.definition.Spec.ParamKind, binding.Spec.ParamRef, request.Object.GetNamespace())
	if len(params) == 0 {
		denial.Unknown = "a parameter object that is not in the repo"
		if action := binding.Spec.ParamRef.ParameterNotFoundAction; action != nil && *action == admissionv1.AllowAction {
			return nil
		}
		return []Denial{denial}
	}
	namespace := request.namespace()
	if namespace != nil && !request.NamespaceKnown && (policy.readsNamespace || selectsByLabel(binding.Spec.MatchResources)) {
		denial.Unknown = "the labels of a namespace that is not in the repo"
	}
	permissions := authorizer.AuthorizerFunc(func(context.Context, authorizer.Attributes) (authorizer.Decision, string, error) {
		denial.Unknown = "the permissions of Flux's ServiceAccount"
		return authorizer.DecisionNoOpinion, "", nil
	})
	var denials []Denial
	for _, param := range params {
		result := policy.validator.Validate(ctx, request.Resource, attributes, param, namespace, celconfig.RuntimeCELCostBudget, permissions)
		for _, decision := range result.Decisions {
			if decision.Action == validating.ActionDeny {
				denial.Message = decision.Message
				denials = append(denials, denial)
			}
		}
	}
	return denials
}

// paramsFor returns one nil for a policy that takes no parameters.
func (p *Policies) paramsFor(kind *admissionv1.ParamKind, reference *admissionv1.ParamRef, namespace string) []runtime.Object {
	if kind == nil || reference == nil {
		return []runtime.Object{nil}
	}
	if reference.Namespace != "" {
		namespace = reference.Namespace
	}
	selector, err := metav1.LabelSelectorAsSelector(reference.Selector)
	if err != nil {
		return nil
	}
	var params []runtime.Object
	for _, param := range p.params {
		inReach := param.GetKind() == kind.Kind && param.GetAPIVersion() == kind.APIVersion && (param.GetNamespace() == "" || param.GetNamespace() == namespace)
		if inReach && (param.GetName() == reference.Name || selector.Matches(labels.Set(param.GetLabels()))) {
			params = append(params, param)
		}
	}
	return params
}

func (r Request) namespace() *corev1.Namespace {
	name := r.Object.GetNamespace()
	if name == "" {
		return nil
	}
	return &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		Name:        name,
		Labels:      labels.Merge(r.NamespaceLabels, labels.Set{corev1.LabelMetadataName: name}),
		Annotations: r.NamespaceAnnotations,
	}}
}

// oneNamespace is the lister for one request, which only ever asks for its own.
type oneNamespace struct{ namespace *corev1.Namespace }

func (o oneNamespace) Get(string) (*corev1.Namespace, error) { return o.namespace, nil }

func (o oneNamespace) List(labels.Selector) ([]*corev1.Namespace, error) {
	return []*corev1.Namespace{o.namespace}, nil
}
