package dryrun

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	podsecurity "k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// podSpecPath returns where a kind holds the spec of its pods, or nil if it makes none.
func podSpecPath(kind schema.GroupVersionKind) path {
	return contents.PodSpecPath(kind.GroupKind())
}

// enforcedLevel returns level:version, or nothing if the namespace is not known to restrict pods.
func enforcedLevel(namespace *fleet.Object) string {
	if namespace == nil {
		return ""
	}
	labels := namespace.GetLabels()
	if labels[podsecurity.EnforceLevelLabel] == "" {
		return ""
	}
	return labels[podsecurity.EnforceLevelLabel] + ":" + cmp.Or(labels[podsecurity.EnforceVersionLabel], podsecurity.VersionLatest)
}

// checkPodSecurity applies the admission plugin's own checks. The plugin only warns about a template,
// and then refuses every pod made from it.
func (t *attempt) checkPodSecurity(stored *unstructured.Unstructured) error {
	if t.request.kind.GroupKind() == fleet.KindNamespace {
		t.checkPodSecurityLabels(stored)
	}
	specPath := podSpecPath(t.request.kind)
	levelName, versionName, _ := strings.Cut(t.request.podSecurity, ":")
	level, levelErr := podsecurity.ParseLevel(levelName)
	version, versionErr := podsecurity.ParseVersion(versionName)
	// Bad labels are the Namespace's own fault.
	if usable := levelErr == nil && versionErr == nil; specPath == nil || !usable {
		return nil
	}

	var pod corev1.PodTemplateSpec
	template, _ := specPath[:len(specPath)-1].in(stored.Object).(map[string]any)
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(template, &pod); err != nil {
		return err
	}
	emulated := podsecurity.MajorMinorVersion(1, t.runner.release.emulated)
	evaluator, err := policy.NewEvaluator(policy.DefaultChecks(), &emulated)
	if err != nil {
		return err
	}
	result := policy.AggregateCheckResults(evaluator.EvaluatePod(podsecurity.LevelVersion{Level: level, Version: version}, &pod.ObjectMeta, &pod.Spec))
	if result.Allowed {
		return nil
	}
	var details []string
	for i, reason := range result.ForbiddenReasons {
		details = append(details, cmp.Or(result.ForbiddenDetails[i], reason))
	}
	t.faults = append(t.faults, fault{
		Rule: ruleid.PodSecurity, quotes: true, Path: culprit(specPath, &pod.Spec, details[0]),
		Message: fmt.Sprintf("the namespace %s enforces the Pod Security level %s, which refuses these pods: %s", stored.GetNamespace(), level, result.ForbiddenReason()),
		Fix:     "Change the fields listed, or give the Namespace a lower " + podsecurity.EnforceLevelLabel + ".",
		Detail:  strings.Join(details, "\n"),
	})
	return nil
}

// culprit returns the part of a pod's spec that a check's detail names.
func culprit(specPath path, pod *corev1.PodSpec, detail string) path {
	for index, volume := range pod.Volumes {
		if strings.HasPrefix(detail, "volume") && strings.Contains(detail, strconv.Quote(volume.Name)) {
			return specPath.with("volumes").with(index)
		}
	}
	for i, containers := range [][]corev1.Container{pod.Containers, pod.InitContainers} {
		for index, container := range containers {
			if strings.Contains(detail, strconv.Quote(container.Name)) {
				return specPath.with([]string{"containers", "initContainers"}[i]).with(index).with("securityContext")
			}
		}
	}
	if field, _, found := strings.Cut(detail, "="); found && strings.HasPrefix(field, "host") {
		return specPath.with(field)
	}
	return specPath.with("securityContext")
}

func (t *attempt) checkPodSecurityLabels(namespace *unstructured.Unstructured) {
	_, problems := podsecurity.PolicyToEvaluate(namespace.GetLabels(), podsecurity.Policy{})
	for _, problem := range problems {
		at := parsePath(problem.Field, namespace.Object)
		t.faults = append(t.faults, fault{
			Rule: ruleid.InvalidObject, Path: at, quotes: true,
			Message: fmt.Sprintf("%s %q is invalid: %s", at, problem.BadValue, problem.Detail),
			Fix:     "Correct the label: the API server refuses the Namespace.",
		})
	}
}
