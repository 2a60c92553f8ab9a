package standin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/refs"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

// isApplier reports whether a real controller reconciles the kind.
func isApplier(kind schema.GroupKind) bool {
	return kind == fleet.KindKustomization || kind == fleet.KindHelmRelease
}

// Applier is the state of a Kustomization, HelmRelease or ResourceSet.
type Applier struct {
	fleet.Key
	Ready           bool
	Reason, Message string
	// Order counts from 1 in the order of turning Ready for the last time, and After is when that was.
	Order int
	After time.Duration
	// Waiting means that its controller is in the middle of it, and Unseen that the controller has yet to get to it.
	Waiting, Unseen bool
	// Behind means that its source has a newer revision than the one that it works on.
	Behind                          bool
	Stalled, Suspended, Terminating bool
	Failures                        int64
	// Lacks says why the first of its objects that is unhealthy is so.
	Lacks string
}

type condition struct{ status, reason, message string }

func conditionOf(stored apiserver.Stored, conditionType string) condition {
	for _, item := range fieldpath.List(stored.Object, "status", "conditions") {
		if fieldpath.Text(item, "type") == conditionType {
			return condition{fieldpath.Text(item, "status"), fieldpath.Text(item, "reason"), fieldpath.Text(item, "message")}
		}
	}
	return condition{}
}

func count(stored apiserver.Stored, field string) int64 {
	number, _ := fieldpath.Get(stored.Object, "status", field).(int64)
	return number
}

func (w *World) state(key fleet.Key) Applier {
	stored, exists := w.objects[key]
	if !exists {
		return Applier{Key: key}
	}
	ready, working := conditionOf(stored, meta.ReadyCondition), conditionOf(stored, meta.ReconcilingCondition)
	a := Applier{
		Key: key, Reason: ready.reason, Message: ready.message, Failures: count(stored, "failures"),
		Stalled:   conditionOf(stored, meta.StalledCondition).status == "True",
		Suspended: fieldpath.Get(stored.Object, "spec", "suspend") == true, Terminating: stored.GetDeletionTimestamp() != nil,
	}
	// A remediation runs under the Ready condition of the failure before it.
	remedy := strings.HasPrefix(working.message, "Running 'rollback'") || strings.HasPrefix(working.message, "Running 'uninstall'")
	a.Waiting = isApplier(key.GroupKind) && (ready.status == "Unknown" || working.reason == meta.ProgressingReason && remedy)
	if key.GroupKind == fleet.KindKustomization && !a.Suspended {
		source, exists := w.objects[sourceAt(fieldpath.Get(stored.Object, "spec", "sourceRef"), key.Namespace)]
		a.Behind = exists && revisionOf(source) != fieldpath.Text(stored.Object, "status", "lastAttemptedRevision")
	}
	// The conditions are written a moment before the rest of the status.
	observed := count(stored, "observedGeneration") == stored.GetGeneration() && (key.GroupKind != fleet.KindKustomization ||
		fieldpath.Text(stored.Object, "status", "lastAppliedRevision") == fieldpath.Text(stored.Object, "status", "lastAttemptedRevision"))
	requested := stored.GetAnnotations()[meta.ReconcileRequestAnnotation] != fieldpath.Text(stored.Object, "status", "lastHandledReconcileAt")
	a.Unseen = isApplier(key.GroupKind) && !a.Suspended && !a.Waiting && (requested || ready.status == "" || ready.status == "True" && (!observed || a.Behind))
	a.Ready = ready.status == "True" && observed && !a.Behind && !a.Terminating && !a.Waiting

	// After a remediation only Released still says what went wrong.
	if released := conditionOf(stored, helmv2.ReleasedCondition); released.status == "False" && !a.Ready && ready.reason != meta.DependencyNotReadyReason {
		a.Reason, a.Message = released.reason, released.message
	}
	switch {
	case a.Terminating:
		a.Reason, a.Message = "Terminating", "it is being deleted"
	case a.Ready:
	case a.Suspended:
		a.Reason, a.Message = "Suspended", "it is suspended"
	case a.Waiting && a.Failures == 0:
		a.Reason, a.Message = "NeverReady", "it would wait until its timeout"
	case a.Unseen && ready.status != "False":
		a.Reason, a.Message = "NotReconciled", "its controller did not finish with it"
	}
	return a
}

// states returns every applier that exists, and those that the repo declares below one that failed.
func (w *World) states() (appliers []Applier) {
	lacks := map[fleet.Key]string{}
	for _, key := range slices.Backward(sortedKeys(w.blocked)) {
		lacks[w.ownerOf(w.objects[key].Unstructured)] = fmt.Sprintf("%s is not ready: %s", key, w.blocked[key])
	}
	failed := map[*fleet.Applier]bool{}
	for _, declared := range w.Appliers {
		key := KeyOf(declared)
		if _, exists := w.objects[key]; exists || declared.Home() != "" {
			failed[declared] = exists && !w.state(key).Ready
		} else if failed[declared] = declared.Parent == nil || failed[declared.Parent]; declared.Parent == nil {
			appliers = append(appliers, Applier{Key: key, Reason: "NotCreated", Message: cmp.Or(w.refusedRoot, "it was deleted")})
		} else if failed[declared] {
			appliers = append(appliers, Applier{Key: key, Reason: "NotCreated", Message: declared.Parent.ID() + " has not applied it"})
		}
	}
	for _, key := range sortedKeys(w.appliers) {
		if _, exists := w.objects[key]; exists {
			a := w.state(key)
			if a.Lacks = cmp.Or(lacks[key], w.appliers[key].lacked); a.Ready {
				a.Order, a.After = w.appliers[key].order, w.appliers[key].after
			}
			appliers = append(appliers, a)
		}
	}
	return appliers
}

// playApplier provides what an applier's controller is about to look for.
func (w *World) playApplier(key fleet.Key, stored apiserver.Stored) {
	for _, field := range []string{"sourceRef", "chartRef"} {
		if reference := fieldpath.Get(stored.Object, "spec", field); reference != nil {
			w.provideSource(sourceAt(reference, key.Namespace))
		}
	}
	w.provideInputs(key)
	a := w.state(key)
	if fieldpath.Text(stored.Object, "status", "lastAttemptedRevision") != "" {
		w.fire(trigger(key), "with "+key.String())
	}
	if a.Ready {
		w.mark(running(key))
		w.standInForContents(key)
	}
	w.healIfFailed(a)
	if a.Reason == meta.DependencyNotReadyReason {
		w.followDependencies(key, stored)
	}
}

// provideInputs makes the objects with variables and values that are not in Git, if the user gave the former or something unseen would make them.
func (w *World) provideInputs(applier fleet.Key) {
	given, _ := w.Variables()
	for _, key := range w.inputs[applier] {
		if _, exists := w.objects[key]; exists || w.Find("", key) != nil || w.promised[key] {
			continue
		}
		if applier.GroupKind == fleet.KindKustomization && len(given) > 0 {
			w.note(key, "it is not in the repo, and was made from the variables that were given")
		} else if w.references.Doubt("", key) >= refs.Likely && len(w.Unresolved()) == len(w.opaque) {
			w.note(key, "no manifest at hand holds it, but a chart, source or operator may make it, so it was made with placeholders for values")
		} else {
			continue
		}
		w.makeData(key, nil, apiserver.Stored{})
	}
}

// standInForContents makes what contracts say of the objects of a chart that is not at hand.
func (w *World) standInForContents(key fleet.Key) {
	if !w.opaque[key] {
		return
	}
	for _, item := range w.index.Of(w.declared[key]) {
		if item.Name != "" {
			w.mark(item.Key)
			w.produce(key, item, apiserver.Stored{})
		}
	}
}
