package status

import (
	"cmp"
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/fluxgate/fluxgate/verify/internal/commands/live"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

const reasonNodeNotReady = "NodeNotReady"

func (p *pass) judgeNodes(ctx context.Context) {
	if p.options.Namespace != "" {
		return
	}
	for _, raw := range p.reads.list(ctx, kindNode).sorted() {
		host := &corev1.Node{}
		if !p.decode(raw, host) {
			continue
		}
		var state State
		for _, condition := range host.Status.Conditions {
			switch condition.Type {
			case corev1.NodeReady:
				if condition.Status == corev1.ConditionTrue {
					continue
				}
				state.Reason = reasonNodeNotReady
			case corev1.NodeMemoryPressure, corev1.NodeDiskPressure, corev1.NodePIDPressure, corev1.NodeNetworkUnavailable:
				if condition.Status != corev1.ConditionTrue {
					continue
				}
				state.Reason = cmp.Or(state.Reason, string(condition.Type))
			default:
				continue
			}
			state.say(fmt.Sprintf("%s=%s: %s", condition.Type, condition.Status, cmp.Or(condition.Message, condition.Reason)))
		}
		if state.Reason != "" {
			p.add(fleet.KeyOf(raw), raw, state)
		}
	}
}

func (p *pass) judgeClaims(ctx context.Context) {
	for _, raw := range p.reads.list(ctx, kindClaim).sorted() {
		claim := &corev1.PersistentVolumeClaim{}
		if !p.decode(raw, claim) || claim.Status.Phase == corev1.ClaimBound {
			continue
		}
		n := p.add(fleet.KeyOf(raw), raw, State{Reason: string(cmp.Or(claim.Status.Phase, corev1.ClaimPending))})
		switch {
		case claim.Status.Phase == corev1.ClaimLost:
			n.say("its volume " + claim.Spec.VolumeName + " is gone")
		case claim.Spec.VolumeName != "":
			n.say("it is not bound to its volume " + claim.Spec.VolumeName)
		case claim.Spec.StorageClassName == nil || *claim.Spec.StorageClassName == "":
			n.say("it has no storage class, and no volume matches it")
		default:
			p.explainByClass(ctx, claim, n)
		}
	}
}

func (p *pass) explainByClass(ctx context.Context, claim *corev1.PersistentVolumeClaim, n *node) {
	name := *claim.Spec.StorageClassName
	raw, err := p.reads.lookup(ctx, fleet.Key{GroupKind: kindStorageClass, Name: name})
	class := &storagev1.StorageClass{}
	switch {
	case live.IsAbsent(err):
		n.say("its storage class " + name + " does not exist")
	case err != nil || !p.decode(raw, class):
		n.say("its storage class is " + name)
	case class.VolumeBindingMode != nil && *class.VolumeBindingMode == storagev1.VolumeBindingWaitForFirstConsumer &&
		claim.Annotations["volume.kubernetes.io/selected-node"] == "":
		// Here the claim waits for a pod and not the pod for the claim.
		n.quiet = true
		n.say("storage class " + name + " binds it only once a pod that uses it is scheduled")
	default:
		n.say(fmt.Sprintf("%s, of storage class %s, has not provided a volume", class.Provisioner, name))
	}
}
