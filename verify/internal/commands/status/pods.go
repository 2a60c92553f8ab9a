package status

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/fluxgate/fluxgate/verify/internal/commands/live"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

const (
	// recentOOM is how long a container that is running again still counts as killed.
	recentOOM = 10 * time.Minute
	// A container without a readiness probe is ready for a moment between crashes.
	recentCrash   = time.Minute
	crashesInLoop = 3

	reasonOOM       = "OOMKilled"
	reasonCrashLoop = "CrashLoopBackOff"
)

// troubledPod is a pod that is not simply running or done.
type troubledPod struct {
	raw   *unstructured.Unstructured
	pod   *corev1.Pod
	state State
	// quiet is set when the state is a normal part of starting, or of a Job's retries.
	quiet bool
}

// readPods keeps only the troubled pods and Flux's own, so that memory does not grow with the cluster.
func (p *pass) readPods(ctx context.Context) []troubledPod {
	var troubled []troubledPod
	_ = p.reads.stream(ctx, live.Query{Kind: kindPod}, func(raw *unstructured.Unstructured) {
		p.summary.Pods++
		pod := &corev1.Pod{}
		if !p.decode(raw, pod) {
			return
		}
		if len(ControllerContainers(raw)) > 0 {
			p.controllers = append(p.controllers, raw)
		}
		if state, quiet := p.podState(pod); state.Reason != "" {
			troubled = append(troubled, troubledPod{raw: raw, pod: pod, state: state, quiet: quiet})
		}
	})
	return troubled
}

func (p *pass) decode(raw *unstructured.Unstructured, into any) bool {
	err := runtime.DefaultUnstructuredConverter.FromUnstructured(raw.Object, into)
	if err != nil {
		p.reads.fail(raw.GetKind(), fmt.Errorf("%s cannot be decoded: %w", fleet.KeyOf(raw), err))
	}
	return err == nil
}

func (p *pass) judgePods(pods []troubledPod) {
	for _, troubled := range pods {
		n := p.add(fleet.KeyOf(troubled.raw), troubled.raw, troubled.state)
		n.quiet = troubled.quiet
		if host := p.nodes[fleet.Key{GroupKind: kindNode, Name: troubled.pod.Spec.NodeName}]; host != nil && host.Reason == reasonNodeNotReady {
			n.waitFor(host)
		}
		for _, volume := range troubled.pod.Spec.Volumes {
			name := n.key.Name + "-" + volume.Name
			if volume.PersistentVolumeClaim != nil {
				name = volume.PersistentVolumeClaim.ClaimName
			} else if volume.Ephemeral == nil {
				continue
			}
			if claim := p.nodes[fleet.Key{GroupKind: kindClaim, Namespace: n.key.Namespace, Name: name}]; claim != nil && !claim.quiet {
				n.waitFor(claim)
			}
		}
	}
}

// podState returns no reason for a pod that is well.
func (p *pass) podState(pod *corev1.Pod) (state State, quiet bool) {
	if pod.Status.Phase == corev1.PodSucceeded {
		return state, false
	}
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if reason, message := p.containerTrouble(pod, container); reason != "" {
			state.Reason = cmp.Or(state.Reason, reason)
			state.say("container " + container.Name + ": " + message)
		}
	}
	ended := pod.Status.Phase == corev1.PodFailed || pod.DeletionTimestamp != nil
	if ended && state.Reason == reasonOOM {
		p.note("Pod/%s/%s ended when it ran out of memory", pod.Namespace, pod.Name)
	}
	if pod.Status.Phase == corev1.PodFailed {
		state.Reason = cmp.Or(pod.Status.Reason, state.Reason, string(corev1.PodFailed))
		state.say(pod.Status.Message)
	}
	if state.Reason != "" {
		return state, ended
	}
	for _, condition := range pod.Status.Conditions {
		switch {
		case condition.Type == corev1.PodScheduled && condition.Reason == corev1.PodReasonUnschedulable:
			state = State{Reason: condition.Reason}
			state.say(condition.Message)
			return state, ended
		case condition.Type == corev1.PodReady && condition.Status != corev1.ConditionTrue:
			state.Reason = cmp.Or(condition.Reason, "NotReady")
			state.say(condition.Message)
		}
	}
	if pod.Status.Phase == corev1.PodPending {
		state.Reason = string(corev1.PodPending)
	}
	return state, true
}

func (p *pass) containerTrouble(pod *corev1.Pod, container corev1.ContainerStatus) (reason, message string) {
	waiting := container.State.Waiting
	if waiting != nil && !slices.Contains([]string{"", "ContainerCreating", "PodInitializing", reasonCrashLoop}, waiting.Reason) {
		if strings.Contains(waiting.Reason, "Image") && !strings.Contains(waiting.Message, container.Image) {
			return waiting.Reason, strings.TrimSuffix("cannot pull "+container.Image+": "+waiting.Message, ": ")
		}
		return waiting.Reason, cmp.Or(waiting.Message, waiting.Reason)
	}
	backingOff := waiting != nil && waiting.Reason == reasonCrashLoop
	last := cmp.Or(container.State.Terminated, container.LastTerminationState.Terminated)
	if last == nil || last.ExitCode == 0 && last.Reason != reasonOOM && !backingOff {
		if backingOff {
			return reasonCrashLoop, cmp.Or(waiting.Message, reasonCrashLoop)
		}
		return "", ""
	}

	age := p.now.Sub(last.FinishedAt.Time)
	message = fmt.Sprintf("exited with code %d, restarted %d times", last.ExitCode, container.RestartCount)
	if text := strings.TrimSpace(last.Message); text != "" {
		message += ": " + text
	}
	switch {
	case last.Reason == reasonOOM && (!container.Ready || age < recentOOM):
		return reasonOOM, "ran out of memory" + memoryLimit(pod, container.Name) + ", " + message
	case last.Reason == reasonOOM:
		p.note("Pod/%s/%s: container %s was OOMKilled at %s and has run since", pod.Namespace, pod.Name, container.Name, last.FinishedAt.UTC().Format(time.RFC3339))
	case pod.Status.Phase == corev1.PodFailed:
		return cmp.Or(last.Reason, string(corev1.PodFailed)), message
	case backingOff, container.RestartCount >= crashesInLoop && (container.State.Terminated != nil || age < recentCrash):
		return reasonCrashLoop, message
	}
	return "", ""
}

func memoryLimit(pod *corev1.Pod, name string) string {
	for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		if limit, set := container.Resources.Limits[corev1.ResourceMemory]; set && container.Name == name {
			return " at its limit of " + limit.String()
		}
	}
	return ""
}

// ControllerContainers maps the containers of a pod that run a Flux controller to the controller's name.
// It goes by image too, because distributions move, relabel and combine the controllers.
func ControllerContainers(pod *unstructured.Unstructured) map[string]string {
	controllers := []string{
		"source-controller", "kustomize-controller", "helm-controller", "notification-controller",
		"image-reflector-controller", "image-automation-controller", "source-watcher", "flux-operator",
	}
	field, _, _ := unstructured.NestedFieldNoCopy(pod.Object, "spec", "containers")
	containers, _ := field.([]any)
	var found map[string]string
	for _, item := range containers {
		container, _ := item.(map[string]any)
		name, _ := container["name"].(string)
		image, _ := container["image"].(string)
		image, _, _ = strings.Cut(image, "@")
		image, _, _ = strings.Cut(path.Base(image), ":")
		for _, candidate := range []string{image, pod.GetLabels()["app"]} {
			if slices.Contains(controllers, candidate) {
				if found == nil {
					found = map[string]string{}
				}
				found[name] = candidate
				break
			}
		}
	}
	return found
}
