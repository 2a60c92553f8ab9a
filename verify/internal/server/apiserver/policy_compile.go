package apiserver

import (
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/matchconditions"
	"k8s.io/apiserver/pkg/cel/environment"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	admissionvalidation "k8s.io/kubernetes/pkg/apis/admissionregistration/validation"
)

// Policies are the ValidatingAdmissionPolicies of one cluster. They are safe for concurrent use.
type Policies struct {
	compiled []compiledPolicy
	params   []*unstructured.Unstructured
}

type compiledPolicy struct {
	definition     *admissionv1.ValidatingAdmissionPolicy
	bindings       []*admissionv1.ValidatingAdmissionPolicyBinding
	validator      validating.Validator
	readsNamespace bool
}

// CompilePolicies leaves out the policies and bindings that a server would refuse, since those never take effect.
func CompilePolicies(policies, bindings, params []*unstructured.Unstructured) (*Policies, error) {
	bound := map[string][]*admissionv1.ValidatingAdmissionPolicyBinding{}
	for _, object := range bindings {
		if binding := new(admissionv1.ValidatingAdmissionPolicyBinding); decodeValid(object, binding, admissionvalidation.ValidateValidatingAdmissionPolicyBinding) {
			bound[binding.Spec.PolicyName] = append(bound[binding.Spec.PolicyName], binding)
		}
	}
	set := &Policies{params: params}
	for _, object := range policies {
		policy := new(admissionv1.ValidatingAdmissionPolicy)
		if len(bound[object.GetName()]) == 0 || !decodeValid(object, policy, admissionvalidation.ValidateValidatingAdmissionPolicy) {
			continue
		}
		validator, err := compile(policy)
		if err != nil {
			return nil, err
		}
		set.compiled = append(set.compiled, compiledPolicy{
			definition:     policy,
			bindings:       bound[policy.Name],
			validator:      validator,
			readsNamespace: selectsByLabel(policy.Spec.MatchConstraints) || strings.Contains(policy.Spec.String(), "namespaceObject"),
		})
	}
	return set, nil
}

// decodeValid fills into from object, with defaults, and reports whether it passes validation.
func decodeValid[Internal any](object *unstructured.Unstructured, into runtime.Object, validate func(*Internal) field.ErrorList) bool {
	if object.GetAPIVersion() != admissionv1.SchemeGroupVersion.String() || runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, into) != nil {
		return false
	}
	legacyscheme.Scheme.Default(into)
	internal := new(Internal)
	return legacyscheme.Scheme.Convert(into, internal, nil) == nil && len(validate(internal)) == 0
}

func compile(policy *admissionv1.ValidatingAdmissionPolicy) (validating.Validator, error) {
	compiler, err := cel.NewCompositedCompiler(environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion()))
	if err != nil {
		return nil, err
	}
	declared := cel.OptionalVariableDeclarations{HasParams: policy.Spec.ParamKind != nil, HasAuthorizer: true}
	for _, variable := range policy.Spec.Variables {
		compiler.CompileAndStoreVariable(&validating.Variable{Name: variable.Name, Expression: variable.Expression}, declared, environment.StoredExpressions)
	}
	compileAll := func(expressions []cel.ExpressionAccessor) cel.ConditionEvaluator {
		return compiler.CompileCondition(expressions, declared, environment.StoredExpressions)
	}

	var conditions, validations []cel.ExpressionAccessor
	for _, condition := range policy.Spec.MatchConditions {
		conditions = append(conditions, (*matchconditions.MatchCondition)(&condition))
	}
	messages := make([]cel.ExpressionAccessor, len(policy.Spec.Validations))
	for i, validation := range policy.Spec.Validations {
		validations = append(validations, &validating.ValidationCondition{Expression: validation.Expression, Message: validation.Message})
		if validation.MessageExpression != "" {
			messages[i] = &validating.MessageExpressionCondition{MessageExpression: validation.MessageExpression}
		}
	}
	matcher := matchconditions.NewMatcher(compileAll(conditions), policy.Spec.FailurePolicy, "policy", "validate", policy.Name)
	return validating.NewValidator(compileAll(validations), matcher, compileAll(nil), compileAll(messages), policy.Spec.FailurePolicy, nil), nil
}

// selectsByLabel reports whether a match needs more of a namespace than its name.
func selectsByLabel(match *admissionv1.MatchResources) bool {
	if match == nil || match.NamespaceSelector == nil {
		return false
	}
	for key := range match.NamespaceSelector.MatchLabels {
		if key != corev1.LabelMetadataName {
			return true
		}
	}
	return slices.ContainsFunc(match.NamespaceSelector.MatchExpressions, func(term metav1.LabelSelectorRequirement) bool {
		return term.Key != corev1.LabelMetadataName
	})
}
