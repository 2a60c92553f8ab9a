package standin

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/refs"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

// placeholder is the value of every key that a stand-in makes up.
const placeholder = fleet.PlaceholderPrefix + "secret"

func (w *World) item(object *unstructured.Unstructured) *contents.Item {
	key := fleet.KeyOf(object)
	return &contents.Item{Key: key, Object: &fleet.Object{Unstructured: object}, Entry: w.index.Entry(key.GroupKind)}
}

// A player writes one sort of status. It may know of more that the object lacks than the references do.
type player struct {
	lacks func(fleet.Key, apiserver.Stored) string
	write func(stored apiserver.Stored, lacks string)
}

// playObject turns an object healthy once it has all that it needs, and then makes what its controller would.
func (w *World) playObject(key fleet.Key, stored apiserver.Stored) {
	item := w.item(stored.Unstructured)
	if player := w.playerFor(item); player.write != nil {
		lacks := ""
		switch {
		case w.holds(key, stored):
			lacks = heldReason
		// What runs goes on running when something that it started with is deleted.
		case w.done[stored.GetUID()] != stored.GetGeneration()+1:
			lacks = cmp.Or(player.lacks(key, stored), w.lacksReference(item))
		}
		player.write(stored, lacks)
		if w.setBlocked(key, lacks); lacks != "" {
			return
		}
		// Some kinds have no generation.
		w.done[stored.GetUID()] = stored.GetGeneration() + 1
	}
	w.fire(trigger{GroupKind: key.GroupKind}, "once "+key.String()+" was healthy")
	w.produce(key, item, stored)
}

func (w *World) playerFor(item *contents.Item) player {
	switch kind := item.GroupKind; {
	case kind == fleet.KindPVC:
		return player{w.claimLacks, w.writeClaim}
	case kind == kindReplicaSet && isStandIn(item.Object.Unstructured):
	case contents.PodSpecPath(kind) != nil && kind.Kind != "CronJob":
		return player{w.workloadLacks, w.writeWorkload}
	case kind.Kind == "Service" && kind.Group == "":
		return player{lacksNothing, w.writeService}
	case kind.Kind == "ValidatingWebhookConfiguration", kind.Kind == "MutatingWebhookConfiguration":
		w.note(item.Key, "its webhooks were not called")
	case kind.Kind == "ResourceQuota", kind.Kind == "MutatingAdmissionPolicy":
		w.note(item.Key, "it was not enforced")
	case item.Entry != nil && contents.IsCustom(kind):
		return player{w.operatorLacks, w.writeFromContract}
	case contents.IsCustom(kind):
		w.note(kind, "no contract says what its operator writes, so its objects got a Ready condition and no other status")
		return player{lacksNothing, w.writeConventional}
	case fleet.ComponentFor(kind) != "", kind.Group == fleet.KindResourceSet.Group:
		return player{lacksNothing, w.writeConventional}
	}
	return player{}
}

func lacksNothing(fleet.Key, apiserver.Stored) string { return "" }

func (w *World) setBlocked(key fleet.Key, lacks string) {
	if w.blocked[key] == lacks {
		return
	}
	if delete(w.blocked, key); lacks != "" {
		w.blocked[key] = lacks
	} else {
		w.advance(event{key: key, what: "healthy"})
	}
	w.wake(key)
}

func (w *World) lacksReference(item *contents.Item) string {
	for _, reference := range item.References() {
		if reference.Optional || reference.Holds == catalogue.HoldsNothing {
			continue
		}
		key := w.scoped(fleet.Key{GroupKind: reference.Kind, Namespace: reference.Namespace, Name: reference.Name})
		if lacks := w.lacks(item.Key, key, reference.Report == catalogue.ReportMisspelt); lacks != "" {
			return lacks
		}
		target, exists := w.objects[key]
		// An operator may add keys to one that is in Git.
		if !exists || target.GetAnnotations()[anyKeys] != "" || w.promised[key] && !isStandIn(target.Unstructured) {
			continue
		}
		for _, field := range reference.Keys {
			if name := field.Text(); fieldpath.Get(target.Object, "data", name) == nil && fieldpath.Get(target.Object, "binaryData", name) == nil {
				return fmt.Sprintf("it needs the key %s of %s, which does not hold it", name, key)
			}
		}
	}
	return ""
}

// lacks says what stands between the waiter and an object that it needs. A platform may bring one that the repo does not hold.
func (w *World) lacks(waiter, key fleet.Key, platform bool) string {
	_, exists := w.watch(waiter, key)
	switch {
	case w.blocked[key] != "" && key != waiter, exists && w.appliers[key] != nil && !w.state(key).Ready:
		return fmt.Sprintf("it needs %s, which is not ready", key)
	case exists, w.marks[key], contents.IsGiven(key):
		return ""
	case w.Find("", key) != nil || w.promised[key]:
	case platform:
		w.note(key, "it is not in the repo, and was taken to come with the platform")
		return ""
	case w.mayBeMadeUnseen(key):
		w.note(key, "no manifest at hand holds it, but a chart, source or operator may make it, so it was taken to exist")
		return ""
	case w.mayWrite(waiter, key):
		w.note(key, "no manifest holds it, but the pods that come with its user may write one, so it was taken to exist")
		return ""
	}
	return fmt.Sprintf("it needs %s, which does not exist", key)
}

// mayBeMadeUnseen asks for more than a name like that of some workload, which most Secrets have.
func (w *World) mayBeMadeUnseen(key fleet.Key) bool {
	doubt := w.references.Doubt("", key)
	return doubt != refs.NoDoubt && (doubt != refs.Plausible || len(w.opaque) > 0)
}

// mayWrite recognises a chart whose own hook or operator makes its certificates.
func (w *World) mayWrite(waiter, key fleet.Key) bool {
	applier := w.declared[w.ownerOf(w.objects[waiter].Unstructured)]
	if applier == nil || key.GroupKind != fleet.KindSecret && key.GroupKind != fleet.KindConfigMap {
		return false
	}
	return slices.ContainsFunc(contents.Grants(applier), func(grant contents.Grant) bool {
		return slices.Contains(grant.Resources, strings.ToLower(key.Kind)+"s") && (slices.Contains(grant.Verbs, "create") || slices.Contains(grant.Verbs, "*"))
	})
}

// anyKeys is the annotation of a Secret or ConfigMap whose real keys are not all known.
const anyKeys = standInName + "/any-keys"

// produce makes an item's products. Only those that Flux or a pod reads become objects.
func (w *World) produce(maker fleet.Key, item *contents.Item, owner apiserver.Stored) {
	for _, product := range item.Products() {
		key := w.scoped(product.Key)
		_, exists := w.watch(maker, key)
		switch {
		case key.GroupKind != fleet.KindSecret && key.GroupKind != fleet.KindConfigMap:
			w.mark(key)
		case !exists && w.Find("", key) == nil:
			w.makeData(key, &product, owner)
			w.note(key, "a stand-in made it as its operator would, with placeholders for values")
		}
	}
}

func (w *World) makeData(key fleet.Key, product *contents.Product, owner apiserver.Stored) {
	data := map[string]string{}
	if product != nil {
		for _, name := range product.Keys {
			data[name] = placeholder
		}
	}
	open := product == nil || !product.AllKeys
	wanted := maps.Clone(w.wantedKeys[key])
	maps.DeleteFunc(wanted, func(name, _ string) bool { return !open && data[name] == "" })
	maps.Copy(data, wanted)

	fields := map[string]any{}
	for name, value := range data {
		fields[name] = value
	}
	object := newObject("v1", key, map[string]any{"data": fields})
	if key.GroupKind == fleet.KindSecret {
		object = newObject("v1", key, map[string]any{"stringData": fields})
	}
	if open {
		object.SetAnnotations(map[string]string{anyKeys: "true"})
	}
	w.make(object, owner.Unstructured)
}
