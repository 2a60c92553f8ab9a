package apiserver

import (
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime"
	quota "k8s.io/apiserver/pkg/quota/v1"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	"k8s.io/kubernetes/pkg/apis/core"
	evaluators "k8s.io/kubernetes/pkg/quota/v1/evaluator/core"
	"k8s.io/kubernetes/plugin/pkg/admission/limitranger"
	"k8s.io/kubernetes/plugin/pkg/auth/authorizer/rbac/bootstrappolicy"
	"k8s.io/utils/clock"
)

// DefaultRoles returns the ClusterRoles that every cluster has, before aggregation.
func DefaultRoles() []rbacv1.ClusterRole { return bootstrappolicy.ClusterRoles() }

// Admission is a Pod, claim or Service on its way through the LimitRanger and ResourceQuota plugins.
type Admission struct {
	object    runtime.Object
	evaluator quota.Evaluator
}

// NewAdmission fills in the object's defaults, as the server does first.
func NewAdmission(object runtime.Object) (*Admission, error) {
	legacyscheme.Scheme.Default(object)
	internal, err := legacyscheme.Scheme.ConvertToVersion(object, core.SchemeGroupVersion)
	admission := &Admission{object: internal}
	switch object.(type) {
	case *corev1.Pod:
		admission.evaluator = evaluators.NewPodEvaluator(nil, clock.RealClock{})
	case *corev1.PersistentVolumeClaim:
		admission.evaluator = evaluators.NewPersistentVolumeClaimEvaluator(nil)
	default:
		admission.evaluator = evaluators.NewServiceEvaluator(nil)
	}
	return admission, err
}

// Limit applies the defaults of all the ranges, and returns the index of the first that forbids the object, with its reason.
func (a *Admission) Limit(ranges []*corev1.LimitRange) (index int, denial error) {
	pod, isPod := a.object.(*core.Pod)
	for _, limits := range ranges {
		if legacyscheme.Scheme.Default(limits); isPod {
			// It cannot fail.
			_ = limitranger.PodMutateLimitFunc(limits, pod)
		}
	}
	for index, limits := range ranges {
		if claim, isClaim := a.object.(*core.PersistentVolumeClaim); isClaim {
			denial = limitranger.PersistentVolumeClaimValidateLimitFunc(limits, claim)
		} else if isPod {
			denial = limitranger.PodValidateLimitFunc(limits, pod)
		}
		if denial != nil {
			return index, denial
		}
	}
	return 0, nil
}

// Charge returns what the object uses of a quota, or why the quota refuses it whatever room is left.
func (a *Admission) Charge(limit *corev1.ResourceQuota) (usage corev1.ResourceList, denial error) {
	// The plugin goes by the status, which a controller copies from the spec.
	limit.Status.Hard = limit.Spec.Hard
	if matches, _ := a.evaluator.Matches(limit, a.object); !matches {
		return nil, nil
	}
	if denial := a.evaluator.Constraints(a.evaluator.MatchingResources(quota.ResourceNames(limit.Spec.Hard)), a.object); denial != nil {
		return nil, denial
	}
	return a.evaluator.Usage(a.object)
}
