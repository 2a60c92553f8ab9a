package status

import (
	"context"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/commands/live"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// longestOwnerChain also ends the walk through owners that own each other.
const longestOwnerChain = 5

// linkOwners makes each unhealthy object hold up the nearest of its owners that is unhealthy too.
// An owner that cannot be read only leaves the two unconnected, so it is not listed as unchecked.
func (p *pass) linkOwners(ctx context.Context) {
	var owned []*node
	for _, key := range sortedKeys(p.nodes) {
		if n := p.nodes[key]; n != nil && n.object != nil && !isFlux(key.GroupKind) {
			owned = append(owned, n)
		}
	}
	owners := make([]*node, len(owned))
	live.Each(owned, func(i int, n *node) { owners[i] = p.unhealthyOwner(ctx, n.object) })
	for i, n := range owned {
		// A pod that was evicted long ago does not explain a Deployment. A Job's failed pods do explain the Job.
		if owner := owners[i]; owner != nil && (!n.quiet || !isLeftOver(n) || owner.key.GroupKind == kindJob) {
			owner.waitFor(n)
		}
	}
}

func isLeftOver(n *node) bool {
	phase, _, _ := unstructured.NestedString(n.object.Object, "status", "phase")
	return n.key.GroupKind != kindPod || phase == string(corev1.PodFailed)
}

func (p *pass) unhealthyOwner(ctx context.Context, object *unstructured.Unstructured) *node {
	for range longestOwnerChain {
		key, ok := ownerOf(object)
		if !ok || key.GroupKind == kindNode {
			return nil
		}
		for _, namespace := range []string{key.Namespace, ""} {
			if n := p.nodes[fleet.Key{GroupKind: key.GroupKind, Namespace: namespace, Name: key.Name}]; n != nil {
				return n
			}
		}
		var err error
		if object, err = p.reads.Get(ctx, key); err != nil {
			return nil
		}
	}
	return nil
}

// ownerOf skips a Deployment's ReplicaSet, whose name gives the Deployment's.
func ownerOf(object *unstructured.Unstructured) (key fleet.Key, ok bool) {
	owner := metav1.GetControllerOfNoCopy(object)
	if owner == nil {
		owners := object.GetOwnerReferences()
		if len(owners) == 0 {
			return key, false
		}
		owner = &owners[0]
	}
	key = fleet.Key{GroupKind: schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind(), Namespace: object.GetNamespace(), Name: owner.Name}
	if name, found := strings.CutSuffix(key.Name, "-"+object.GetLabels()["pod-template-hash"]); found && key.Kind == "ReplicaSet" {
		key.GroupKind, key.Name = kindDeployment, name
	}
	return key, true
}

// linkControllers explains the objects that nobody reconciles by their controller's broken pod.
func (p *pass) linkControllers() {
	broken := map[string][]*node{}
	for _, pod := range p.controllers {
		if n := p.nodes[fleet.KeyOf(pod)]; n != nil && !n.quiet {
			for _, controller := range ControllerContainers(pod) {
				broken[controller] = append(broken[controller], n)
			}
		}
	}
	for key, n := range p.nodes {
		if n == nil || n.Reason != reasonNotReconciled && n.Reason != reasonBehind {
			continue
		}
		// Each controller is named after its group: helm.toolkit.fluxcd.io has helm-controller.
		name, _, _ := strings.Cut(key.Group, ".")
		for _, pod := range broken[name+"-controller"] {
			n.waitFor(pod)
		}
	}
}

// addEvents adds each object's latest warning. For a volume or a bucket it is the only word on why.
func (p *pass) addEvents(ctx context.Context, shown []*node) {
	wanted := map[fleet.Key]*node{}
	for _, n := range shown {
		// Flux's events repeat its conditions.
		if n.object != nil && !isFlux(n.key.GroupKind) {
			wanted[n.key] = n
		}
	}
	if len(wanted) == 0 {
		return
	}
	latest := map[*node]time.Time{}
	_ = p.reads.stream(ctx, live.Query{Kind: kindEvent, FieldSelector: "type=" + corev1.EventTypeWarning}, func(raw *unstructured.Unstructured) {
		event := &corev1.Event{}
		if !p.decode(raw, event) || event.Type != corev1.EventTypeWarning {
			return
		}
		about := event.InvolvedObject
		n := wanted[fleet.Key{GroupKind: about.GroupVersionKind().GroupKind(), Namespace: about.Namespace, Name: about.Name}]
		if n == nil || about.UID != "" && about.UID != n.object.GetUID() {
			return
		}
		said := slices.ContainsFunc(n.Messages, func(message string) bool { return strings.Contains(message, event.Message) })
		// The kubelet follows the event that gives the cause with ones that only name the state.
		echo := event.Reason == "BackOff" || strings.HasPrefix(event.Message, "Error: ") && strings.Count(event.Message, " ") == 1
		if at := EventTime(event); !said && !echo && !at.Before(latest[n]) {
			latest[n], n.Event = at, event.Reason+": "+strings.TrimSpace(event.Message)
		}
	})
}

// EventTime is when an event last occurred. Which field says so depends on the API that wrote it.
func EventTime(event *corev1.Event) time.Time {
	switch {
	case event.Series != nil:
		return event.Series.LastObservedTime.Time
	case !event.LastTimestamp.IsZero():
		return event.LastTimestamp.Time
	case !event.EventTime.IsZero():
		return event.EventTime.Time
	}
	return event.CreationTimestamp.Time
}
