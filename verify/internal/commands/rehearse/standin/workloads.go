package standin

import (
	"cmp"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

var kindReplicaSet = schema.GroupKind{Group: "apps", Kind: "ReplicaSet"}

// consumerOf is marked once a pod uses the claim.
func consumerOf(claim fleet.Key) fleet.Key {
	claim.Group = standInName
	return claim
}

func replicasOf(stored apiserver.Stored) int32 {
	if replicas, stated := fieldpath.Get(stored.Object, "spec", "replicas").(int64); stated {
		return int32(replicas)
	}
	return 1
}

func copyOf(value any) map[string]any {
	fields, _ := runtime.DeepCopyJSONValue(value).(map[string]any)
	return fields
}

// workloadLacks makes a StatefulSet's claims, and asks the server whether it would admit the pods.
func (w *World) workloadLacks(key fleet.Key, stored apiserver.Stored) string {
	if isStandIn(stored.Unstructured) || replicasOf(stored) == 0 {
		return ""
	}
	spec := fieldpath.Get(stored.Object, contents.PodSpecPath(key.GroupKind)...)
	for _, claim := range fieldpath.Select(spec, "volumes[].persistentVolumeClaim.claimName") {
		w.mark(consumerOf(fleet.Key{GroupKind: fleet.KindPVC, Namespace: key.Namespace, Name: claim.Text()}))
	}
	if key.Kind == "Pod" {
		return ""
	}
	pod := newObject("v1", fleet.Key{GroupKind: schema.GroupKind{Kind: "Pod"}, Namespace: key.Namespace, Name: standInName},
		copyOf(fieldpath.Get(stored.Object, "spec", "template")))
	lacks := ""
	for _, template := range fieldpath.List(stored.Object, "spec", "volumeClaimTemplates") {
		name := fieldpath.Text(template, "metadata", "name")
		lacks = cmp.Or(lacks, w.makeClaims(key, stored, template))
		setVolume(pod, name)
	}
	// A class that is missing is among its references, and may come with the platform.
	unstructured.RemoveNestedField(pod.Object, "spec", "priorityClassName")
	w.watch(key, namespaceKey(key.Namespace))
	if err := w.refusal(w.client.Create(w.ctx, pod, client.DryRunAll)); err != nil {
		return "its pods are refused: " + err.Error()
	}
	return lacks
}

// setVolume gives a pod the volume that a claim template stands for.
func setVolume(pod *unstructured.Unstructured, name string) {
	volumes := []any{map[string]any{"name": name, "persistentVolumeClaim": map[string]any{"claimName": name}}}
	for _, volume := range fieldpath.List(pod.Object, "spec", "volumes") {
		if fieldpath.Text(volume, "name") != name {
			volumes = append(volumes, volume)
		}
	}
	_ = unstructured.SetNestedSlice(pod.Object, volumes, "spec", "volumes") // The server has validated the template.
}

// maxClaims bounds the claims that are made from one template.
const maxClaims = 50

func (w *World) makeClaims(key fleet.Key, set apiserver.Stored, template any) (lacks string) {
	var owner *unstructured.Unstructured
	if fieldpath.Text(set.Object, "spec", "persistentVolumeClaimRetentionPolicy", "whenDeleted") == "Delete" {
		owner = set.Unstructured
	}
	for ordinal := range min(replicasOf(set), maxClaims) {
		claim := fleet.Key{GroupKind: fleet.KindPVC, Namespace: key.Namespace}
		claim.Name = fmt.Sprintf("%s-%s-%d", fieldpath.Text(template, "metadata", "name"), key.Name, ordinal)
		w.mark(consumerOf(claim))
		w.make(newObject("v1", claim, map[string]any{"spec": copyOf(fieldpath.Get(template, "spec"))}), owner)
		if _, exists := w.watch(key, claim); !exists || w.blocked[claim] != "" {
			lacks = fmt.Sprintf("its claim %s is not bound: %s", claim.Name, cmp.Or(w.blocked[claim], "the server refuses it"))
		}
	}
	return lacks
}

func (w *World) writeWorkload(stored apiserver.Stored, lacks string) {
	generation, wanted, now := stored.GetGeneration(), replicasOf(stored), w.now()
	ready, verdict := wanted, corev1.ConditionTrue
	if lacks != "" {
		ready, verdict = 0, corev1.ConditionFalse
	} else if owner := w.ownerOf(stored.Unstructured); !isHook(stored.Unstructured) {
		w.mark(running(owner))
	}
	switch stored.GetKind() {
	case "Deployment":
		progress := appsv1.DeploymentCondition{Type: appsv1.DeploymentProgressing, Status: corev1.ConditionTrue, Reason: "NewReplicaSetAvailable"}
		if lacks != "" {
			progress.Reason = "ReplicaSetUpdated"
		}
		w.setStatus(stored, appsv1.DeploymentStatus{
			ObservedGeneration: generation, Replicas: wanted, UpdatedReplicas: wanted, ReadyReplicas: ready, AvailableReplicas: ready,
			Conditions: []appsv1.DeploymentCondition{progress, {Type: appsv1.DeploymentAvailable, Status: verdict, Message: lacks}},
		})
		w.keepReplicaSet(stored)
	case "StatefulSet":
		w.setStatus(stored, appsv1.StatefulSetStatus{
			ObservedGeneration: generation, Replicas: wanted, CurrentReplicas: wanted, UpdatedReplicas: wanted,
			ReadyReplicas: ready, AvailableReplicas: ready, CurrentRevision: standInName, UpdateRevision: standInName,
		})
	case "DaemonSet":
		w.setStatus(stored, appsv1.DaemonSetStatus{
			ObservedGeneration: generation, DesiredNumberScheduled: 1, CurrentNumberScheduled: 1, UpdatedNumberScheduled: 1,
			NumberReady: ready, NumberAvailable: ready,
		})
	case "Job":
		status := batchv1.JobStatus{StartTime: &now, Active: 1}
		if fieldpath.Get(stored.Object, "spec", "suspend") == true {
			status = batchv1.JobStatus{Conditions: []batchv1.JobCondition{{Type: batchv1.JobSuspended, Status: corev1.ConditionTrue}}}
		} else if lacks == "" {
			completions, _ := fieldpath.Get(stored.Object, "spec", "completions").(int64)
			status = batchv1.JobStatus{StartTime: &now, CompletionTime: &now, Succeeded: int32(max(completions, 1)), Conditions: []batchv1.JobCondition{
				{Type: batchv1.JobSuccessCriteriaMet, Status: corev1.ConditionTrue}, {Type: batchv1.JobComplete, Status: corev1.ConditionTrue},
			}}
		}
		w.setStatus(stored, status)
	case "Pod":
		status := corev1.PodStatus{Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: verdict, Message: lacks}}}
		if lacks != "" {
			status.Phase = corev1.PodPending
		} else if fieldpath.Text(stored.Object, "spec", "restartPolicy") != string(corev1.RestartPolicyAlways) {
			status = corev1.PodStatus{Phase: corev1.PodSucceeded}
		}
		w.setStatus(stored, status)
	default:
		w.setStatus(stored, appsv1.ReplicaSetStatus{
			ObservedGeneration: generation, Replicas: wanted, FullyLabeledReplicas: wanted, ReadyReplicas: ready, AvailableReplicas: ready,
		})
	}
}

// keepReplicaSet serves Helm 3's way of waiting, which judges a Deployment by its newest ReplicaSet.
func (w *World) keepReplicaSet(deployment apiserver.Stored) {
	release := w.declared[w.ownerOf(deployment.Unstructured)]
	if release == nil || release.Release == nil ||
		release.Release.Spec.WaitStrategy == nil && w.FluxAtLeast(fleet.SinceHelm4) && !w.FeatureGate(release, fleet.UseHelm3Defaults) ||
		release.Release.GetWaitStrategy() == "poller" {
		return
	}
	spec := copyOf(deployment.Object["spec"])
	key := fleet.Key{GroupKind: kindReplicaSet, Namespace: deployment.GetNamespace(), Name: deployment.GetName()}
	set := newObject("v1", key, map[string]any{"spec": map[string]any{"replicas": spec["replicas"], "selector": spec["selector"], "template": spec["template"]}})
	labels, _, _ := unstructured.NestedStringMap(spec, "template", "metadata", "labels")
	set.SetLabels(labels)
	w.make(set, deployment.Unstructured)
	if stored, exists := w.watch(fleet.KeyOf(deployment.Unstructured), key); exists {
		w.amend(stored, func(object *unstructured.Unstructured) {
			object.Object["spec"] = set.Object["spec"]
			object.Object["status"] = map[string]any{
				"observedGeneration": object.GetGeneration(), "replicas": spec["replicas"],
				"readyReplicas": fieldpath.Get(deployment.Object, "status", "readyReplicas"),
			}
		})
	}
}

func (w *World) claimLacks(key fleet.Key, stored apiserver.Stored) string {
	class := fleet.Key{GroupKind: contents.KindStorageClass, Name: fieldpath.Text(stored.Object, "spec", "storageClassName")}
	if class.Name == "" || fieldpath.Text(stored.Object, "spec", "volumeName") != "" {
		return ""
	}
	if lacks := w.lacks(key, class, true); lacks != "" {
		return lacks
	}
	found, exists := w.objects[class]
	if exists && fieldpath.Text(found.Object, "volumeBindingMode") == "WaitForFirstConsumer" && !w.marked(key, consumerOf(key)) {
		return "its class binds it only when a pod uses it, and none does"
	}
	return ""
}

func (w *World) writeClaim(stored apiserver.Stored, lacks string) {
	status := map[string]any{"phase": corev1.ClaimBound, "capacity": fieldpath.Get(stored.Object, "spec", "resources", "requests")}
	if lacks != "" {
		status = map[string]any{"phase": corev1.ClaimPending}
	}
	w.setStatus(stored, status)
}

func (w *World) writeService(stored apiserver.Stored, _ string) {
	if fieldpath.Text(stored.Object, "spec", "type") == string(corev1.ServiceTypeLoadBalancer) {
		const documentationAddress = "192.0.2.1"
		w.setStatus(stored, corev1.ServiceStatus{LoadBalancer: corev1.LoadBalancerStatus{Ingress: []corev1.LoadBalancerIngress{{IP: documentationAddress}}}})
	}
}
