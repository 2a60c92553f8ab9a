package standin

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

// running is marked once an applier is Ready or one of its workloads is.
func running(applier fleet.Key) fleet.Key {
	applier.Group = standInName
	return applier
}

// operatorLacks holds an object back while the repo's own release of its operator does not run.
func (w *World) operatorLacks(key fleet.Key, _ apiserver.Stored) string {
	releases := slices.DeleteFunc(w.index.ReleasesOf(w.index.Entry(key.GroupKind).Contract.Charts), func(a *fleet.Applier) bool { return a.Target != "" })
	if len(releases) == 0 || slices.ContainsFunc(releases, func(release *fleet.Applier) bool { return w.marked(key, running(KeyOf(release))) }) {
		return ""
	}
	return "its operator, " + releases[0].ID() + ", does not run"
}

// writeFromContract replays the kind's first timeline up to its healthy step. While something is lacking, a new object has
// no status, which is what Flux's first look finds on a real cluster, and an older one is taken back a step.
func (w *World) writeFromContract(stored apiserver.Stored, lacks string) {
	key := fleet.KeyOf(stored.Unstructured)
	entry := w.index.Entry(key.GroupKind)
	if crd := w.kinds[key.GroupKind]; crd != nil && crd.Labels[standInName] != "" {
		// The real CRD would have filled these in.
		w.amend(stored, func(object *unstructured.Unstructured) { w.fail(entry.SetDefaults(object)) })
	}
	if lacks != "" && w.done[stored.GetUID()] == 0 {
		return
	}
	status, err := entry.Replay(stored.Unstructured, lacks == "", w.now().Time)
	if w.fail(err); status != nil {
		w.setStatus(stored, status)
	}
	if resting := entry.Contract.Resting(stored.Unstructured); resting != "" {
		w.note(key, "it asks to be %s, and was left so", resting)
	}
}

func (w *World) writeConventional(stored apiserver.Stored, lacks string) {
	if lacks == "" {
		w.setStatus(stored, w.readyUnless(stored, "", ""))
	} else if fleet.ComponentFor(fleet.KeyOf(stored.Unstructured).GroupKind) != "" {
		w.setStatus(stored, w.readyUnless(stored, "Progressing", lacks))
	}
}

// playResourceSet does what Flux Operator would, with the objects that the model gives the set.
func (w *World) playResourceSet(key fleet.Key, stored apiserver.Stored) {
	reason, lacks := "", ""
	for _, dependency := range fieldpath.List(stored.Object, "spec", "dependsOn") {
		fields, _ := dependency.(map[string]any)
		on := fleet.KeyOf(&unstructured.Unstructured{Object: map[string]any{"apiVersion": fields["apiVersion"], "kind": fields["kind"], "metadata": fields}})
		if _, exists := w.watch(key, w.scoped(on)); lacks == "" && (!exists || fields["ready"] == true) {
			lacks = w.lacks(key, w.scoped(on), false)
		}
	}
	switch set := w.declared[key]; {
	case lacks != "":
		reason = "DependencyNotReady"
	case set == nil || set.State == fleet.Broken:
		reason, lacks = "BuildFailed", "fluxgate cannot expand it, and `fluxgate verify` says why"
	default:
		w.note(key, "Flux Operator does not run, so it was applied as fluxgate expands it")
		reason, lacks = w.applySet(key, set)
	}
	w.setStatus(stored, w.readyUnless(stored, reason, lacks))
}

func (w *World) applySet(key fleet.Key, set *fleet.Applier) (reason, lacks string) {
	if !slices.Equal(w.inventory[key], set.Objects) {
		for _, definitions := range []bool{true, false} {
			for _, object := range set.Objects {
				if kind := object.Key().GroupKind; definitions != (kind == fleet.KindNamespace || kind == fleet.KindCRD) {
					continue
				}
				if err := w.apply(object.Unstructured, "flux-operator"); err != nil {
					return "ReconciliationFailed", object.ID() + ": " + err.Error()
				}
			}
		}
		w.prune(key, set.Objects)
	}
	for _, object := range set.Objects {
		if set.Kustomization.Spec.Wait && lacks == "" {
			lacks = w.lacks(key, w.scoped(object.Key()), false)
		}
	}
	if lacks != "" {
		return "HealthCheckFailed", lacks
	}
	return "", ""
}
