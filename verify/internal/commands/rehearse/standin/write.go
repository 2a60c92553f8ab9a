package standin

import (
	"cmp"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

// standInName marks what the stand-ins make, as a label, and names their charts and field manager.
const standInName = "fluxgate-stand-in"

func (w *World) fail(err error) { w.err = cmp.Or(w.err, err) }

// refusal keeps the server's answer about an object apart from a failure of the rehearsal.
func (w *World) refusal(err error) error {
	var answer apierrors.APIStatus
	if !errors.As(err, &answer) && !meta.IsNoMatchError(err) {
		w.fail(err)
	}
	return err
}

func (w *World) amend(stored apiserver.Stored, edit func(*unstructured.Unstructured)) {
	w.fail(w.Amend(w.ctx, stored, edit))
}

// setStatus takes anything that encodes as the status, and writes it only to the generation that it was made for.
func (w *World) setStatus(stored apiserver.Stored, status any) {
	w.amend(stored, func(object *unstructured.Unstructured) {
		if object.GetGeneration() == stored.GetGeneration() {
			object.Object["status"] = status
		}
	})
}

func (w *World) apply(object *unstructured.Unstructured, manager string) error {
	configuration := client.ApplyConfigurationFromUnstructured(object.DeepCopy())
	return w.refusal(w.client.Apply(w.ctx, configuration, client.FieldOwner(manager), client.ForceOwnership))
}

// make creates an object of the stand-ins' own unless it exists. An owner, if given, takes it along when it goes.
func (w *World) make(object *unstructured.Unstructured, owner *unstructured.Unstructured) {
	key := fleet.KeyOf(object)
	if _, exists := w.objects[key]; exists {
		return
	}
	labels := map[string]string{standInName: "true"}
	for name, value := range object.GetLabels() {
		labels[name] = value
	}
	object.SetLabels(labels)
	if owner != nil {
		object.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(owner, owner.GroupVersionKind())})
	}
	// The one refusal that is to be expected is that of a namespace on its way out, and whoever needs the object says that it is missing.
	_ = w.apply(object, standInName)
}

func isStandIn(object *unstructured.Unstructured) bool { return object.GetLabels()[standInName] != "" }

func (w *World) delete(object *unstructured.Unstructured) {
	_ = w.refusal(w.client.Delete(w.ctx, object.DeepCopy())) // It may be gone already.
}

func newObject(version string, key fleet.Key, fields map[string]any) *unstructured.Unstructured {
	object := &unstructured.Unstructured{Object: fields}
	object.SetGroupVersionKind(key.WithVersion(version))
	object.SetNamespace(key.Namespace)
	object.SetName(key.Name)
	return object
}

// now is the same throughout, so that playing an object twice writes the same status.
func (w *World) now() metav1.Time { return metav1.NewTime(w.began.Truncate(time.Second)) }

// conventional is the status of Flux's kinds, and of most others that have a Ready condition.
type conventional struct {
	ObservedGeneration int64              `json:"observedGeneration"`
	Conditions         []metav1.Condition `json:"conditions"`
}

// readyUnless is Ready if there is no reason against it.
func (w *World) readyUnless(stored apiserver.Stored, reason, message string) conventional {
	ready := metav1.Condition{
		Type: "Ready", Status: metav1.ConditionFalse, Reason: reason, Message: message,
		ObservedGeneration: stored.GetGeneration(), LastTransitionTime: w.now(),
	}
	if reason == "" {
		ready.Status, ready.Reason = metav1.ConditionTrue, "Succeeded"
	}
	return conventional{stored.GetGeneration(), []metav1.Condition{ready}}
}
