package standin

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

// Deletion is an object that was deleted, once or more.
type Deletion struct {
	Object string `json:"object"`
	// By is the Kustomization or release that did it. With is the namespace, CRD or owner that took the object along.
	By        string `json:"by"`
	With      string `json:"with,omitempty"`
	HoldsData bool   `json:"holdsData"`
	// Replaced means that an object of the same name was made afterwards.
	Replaced bool `json:"replaced,omitempty"`
	Hook     bool `json:"hook,omitempty"`

	key fleet.Key
}

// Note is something that a stand-in decided, or could not play.
type Note struct {
	Object string `json:"object"`
	Reason string `json:"reason"`
}

type cause struct{ by, with fleet.Key }

type journal struct {
	deletions []Deletion
	causes    map[fleet.Key]cause
	notes     map[Note]bool
}

func (j *journal) note(object fmt.Stringer, format string, args ...any) {
	j.notes[Note{object.String(), fmt.Sprintf(format, args...)}] = true
}

// ownerOf returns the applier of a live object, or the zero key.
func (w *World) ownerOf(object *unstructured.Unstructured) fleet.Key {
	labels := object.GetLabels()
	for _, kind := range []schema.GroupKind{fleet.KindHelmRelease, fleet.KindKustomization} {
		if name := labels[kind.Group+"/name"]; name != "" {
			return fleet.Key{GroupKind: kind, Namespace: labels[kind.Group+"/namespace"], Name: name}
		}
	}
	// Hooks may be kept from the post-renderer that writes those labels.
	if declared := w.Find("", fleet.KeyOf(object)); declared != nil {
		return KeyOf(declared.Applier)
	}
	return fleet.Key{}
}

func (w *World) causeOf(key fleet.Key, stored apiserver.Stored) cause {
	if known, found := w.causes[key]; found {
		return known
	}
	crdKey := fleet.Key{GroupKind: fleet.KindCRD, Name: stored.Resource.String()}
	if crd, exists := w.objects[crdKey]; exists && crd.GetDeletionTimestamp() != nil {
		return cause{by: w.causeOf(crdKey, crd).by, with: crdKey}
	}
	return cause{by: w.ownerOf(stored.Unstructured)}
}

func isHook(object *unstructured.Unstructured) bool {
	return object.GetAnnotations()["helm.sh/hook"] != ""
}

func isHelmStorage(object *unstructured.Unstructured) bool {
	return fieldpath.Text(object.Object, "type") == "helm.sh/release.v1"
}

// isChartOfRelease tells the HelmChart that helm-controller makes for a release from one that a repo or a chart holds.
func isChartOfRelease(key fleet.Key, stored apiserver.Stored) bool {
	return key.GroupKind == kindHelmChart && stored.GetLabels()[fleet.KindKustomization.Group+"/name"] == "" &&
		stored.GetAnnotations()["meta.helm.sh/release-name"] == ""
}

func (w *World) recordDeletion(key fleet.Key, stored apiserver.Stored) {
	why := w.causeOf(key, stored)
	// Flux and Kubernetes keep their books in these, and no repo holds them.
	bookkeeping := isHelmStorage(stored.Unstructured) || key.Kind == "IPAddress" || isChartOfRelease(key, stored)
	if bookkeeping || isStandIn(stored.Unstructured) && key.GroupKind != fleet.KindPVC {
		return
	}
	deletion := Deletion{
		Object: key.String(), Hook: isHook(stored.Unstructured), key: key,
		HoldsData: failure.HarmOf(w.item(stored.Unstructured)) == failure.TakesData,
	}
	if why.by.Name != "" {
		deletion.By = why.by.String()
	}
	if why.with.Name != "" {
		deletion.With = why.with.String()
	}
	w.deletions = append(w.deletions, deletion)
}

// Deleted lists each deleted object once, in order, and starts the list afresh.
func (w *World) Deleted() (deleted []Deletion, err error) {
	err = w.act(func() {
		listed := map[fleet.Key]bool{}
		for _, deletion := range w.deletions {
			if !listed[deletion.key] {
				_, deletion.Replaced = w.objects[deletion.key]
				deleted, listed[deletion.key] = append(deleted, deletion), true
			}
		}
		w.deletions = nil
	})
	return deleted, err
}

// Conclude returns what the stand-ins decided. It also tells, in an event, why each unhealthy object is so.
func (w *World) Conclude() (notes []Note, err error) {
	err = w.act(func() {
		for _, key := range sortedKeys(w.blocked) {
			stored := w.objects[key]
			event := &corev1.Event{
				ObjectMeta: metav1.ObjectMeta{GenerateName: standInName + "-", Namespace: cmp.Or(key.Namespace, metav1.NamespaceDefault)},
				InvolvedObject: corev1.ObjectReference{
					APIVersion: stored.GetAPIVersion(), Kind: key.Kind, Namespace: key.Namespace, Name: key.Name, UID: stored.GetUID(),
				},
				Type: corev1.EventTypeWarning, Reason: "StandIn", Message: w.blocked[key], LastTimestamp: metav1.Now(),
			}
			_ = w.refusal(w.client.Create(w.ctx, event)) // The note below says the same.
			w.note(key, "it stays unhealthy: %s", w.blocked[key])
		}
		notes = slices.SortedFunc(maps.Keys(w.notes), func(a, b Note) int {
			return cmp.Or(strings.Compare(a.Object, b.Object), strings.Compare(a.Reason, b.Reason))
		})
	})
	return notes, err
}
