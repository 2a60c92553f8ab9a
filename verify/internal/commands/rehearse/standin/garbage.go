package standin

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

var kindServiceAccount = schema.GroupKind{Kind: "ServiceAccount"}

func namespaceKey(name string) fleet.Key {
	return fleet.Key{GroupKind: fleet.KindNamespace, Name: name}
}

// forget drops a deleted object, and deletes what it owned.
func (w *World) forget(key fleet.Key, stored apiserver.Stored) {
	delete(w.objects, key)
	delete(w.contained[key.Namespace], key)
	if why := w.blocked[key]; why != "" && why != heldReason {
		w.note(key, "it was unhealthy until it was deleted: %s", why)
		if owner := w.appliers[w.ownerOf(stored.Unstructured)]; owner != nil {
			owner.lacked = fmt.Sprintf("%s was not ready: %s", key, why)
		}
	}
	delete(w.blocked, key)
	if namespace, exists := w.objects[namespaceKey(key.Namespace)]; exists && namespace.GetDeletionTimestamp() != nil {
		w.enqueue(namespaceKey(key.Namespace))
	}
	w.takeAlong(key, stored, w.owned.sorted(stored.GetUID()))
	delete(w.owned, stored.GetUID())
	w.prune(key, nil)
	delete(w.causes, key)
}

func (w *World) takeAlong(key fleet.Key, stored apiserver.Stored, others []fleet.Key) {
	by := w.causeOf(key, stored).by
	for _, other := range others {
		if object, exists := w.objects[other]; exists && object.GetDeletionTimestamp() == nil {
			w.causes[other] = cause{by: by, with: key}
			w.delete(object.Unstructured)
		}
	}
}

func (w *World) playNamespace(key fleet.Key, stored apiserver.Stored) {
	if stored.GetDeletionTimestamp() == nil {
		w.make(newObject("v1", fleet.Key{GroupKind: kindServiceAccount, Namespace: key.Name, Name: "default"}, nil), nil)
		return
	}
	if len(w.contained[key.Name]) > 0 {
		w.takeAlong(key, stored, w.contained.sorted(key.Name))
		return
	}
	namespace := &corev1.Namespace{}
	if w.refusal(w.client.Get(w.ctx, client.ObjectKey{Name: key.Name}, namespace)) == nil {
		namespace.Spec.Finalizers, namespace.Finalizers = nil, nil
		_ = w.refusal(w.client.SubResource("finalize").Update(w.ctx, namespace)) // A conflict is a change, which plays it again.
	}
}

// dropFinalizers does what the operator that set them would, in the end.
func (w *World) dropFinalizers(key fleet.Key, stored apiserver.Stored) {
	if isApplier(key.GroupKind) || key.GroupKind == fleet.KindCRD || len(stored.GetFinalizers()) == 0 {
		return
	}
	w.amend(stored, func(object *unstructured.Unstructured) { object.SetFinalizers(nil) })
	w.delete(stored.Unstructured)
}

// prune deletes what a ResourceSet no longer holds.
func (w *World) prune(owner fleet.Key, kept []*fleet.Object) {
	keys := map[fleet.Key]bool{}
	for _, object := range kept {
		keys[object.Key()] = true
	}
	for _, object := range slices.Backward(w.inventory[owner]) {
		if !keys[object.Key()] && object.GetAnnotations()["fluxcd.controlplane.io/prune"] != "disabled" {
			w.causes[object.Key()] = cause{by: owner}
			w.delete(object.Unstructured)
		}
	}
	if delete(w.inventory, owner); len(kept) > 0 {
		w.inventory[owner] = kept
	}
}
