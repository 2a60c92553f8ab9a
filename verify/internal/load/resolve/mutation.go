package resolve

import (
	"encoding/json"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// mutation is what admission may add to a cluster's Flux Kustomizations and releases.
type mutation struct {
	// By names the webhooks and policies.
	By []string
	// Variables and Decryption say whether one may set postBuild or decryption.
	Variables, Decryption bool
}

// mutatorKinds says where each kind of policy selects objects and where it changes them. A webhook may change anything.
var mutatorKinds = []struct {
	kind                    schema.GroupKind
	rules, selects, changes string
}{
	{schema.GroupKind{Group: "admissionregistration.k8s.io", Kind: "MutatingWebhookConfiguration"}, "webhooks[]", "rules", ""},
	{schema.GroupKind{Group: "admissionregistration.k8s.io", Kind: "MutatingAdmissionPolicy"}, "spec", "matchConstraints", "mutations"},
	{schema.GroupKind{Group: "policies.kyverno.io", Kind: "MutatingPolicy"}, "spec", "matchConstraints", "mutations"},
	{schema.GroupKind{Group: "kyverno.io", Kind: "ClusterPolicy"}, "spec.rules[]", "match", "mutate"},
	{schema.GroupKind{Group: "kyverno.io", Kind: "Policy"}, "spec.rules[]", "match", "mutate"},
	{schema.GroupKind{Group: "mutations.gatekeeper.sh", Kind: "Assign"}, "spec", "applyTo", "location"},
}

// mutatingCharts install a webhook for Kustomizations, which is not seen while the chart is not at hand.
var mutatingCharts = []string{"kustomize-mutating-webhook"}

// findMutation counts only what names Flux's kinds or groups: a webhook for everything is seldom written for them.
func (c *run) findMutation() mutation {
	var found mutation
	mentions := func(value any, words ...string) bool {
		encoded, _ := json.Marshal(value)
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(string(encoded)), word) })
	}
	for _, mutator := range mutatorKinds {
		for _, object := range c.cluster.OfKind(mutator.kind) {
			for _, rule := range fieldpath.Select(object.Object, mutator.rules) {
				selects, changes, opaque := fieldpath.Get(rule.Value, mutator.selects), fieldpath.Get(rule.Value, mutator.changes), mutator.changes == ""
				ofKustomizations := mentions(selects, "kustomization", fleet.KindKustomization.Group)
				if changes == nil && !opaque || !ofKustomizations && !mentions(selects, "helmrelease", fleet.KindHelmRelease.Group) {
					continue
				}
				found.By = append(found.By, object.ID())
				found.Variables = found.Variables || ofKustomizations && (opaque || mentions(changes, "postbuild"))
				found.Decryption = found.Decryption || ofKustomizations && (opaque || mentions(changes, "decryption"))
			}
		}
	}
	for _, applier := range c.cluster.Unresolved() {
		if applier.Chart != nil && slices.Contains(mutatingCharts, applier.Chart.Name) {
			found.By, found.Variables = append(found.By, applier.ID()), true
		}
	}
	slices.Sort(found.By)
	found.By = slices.Compact(found.By)
	return found
}

// reportMutation lists each webhook and policy, and spares the Flux objects that lack a field which it may supply.
func (c *run) reportMutation(found mutation) {
	for _, by := range found.By {
		c.cluster.AddUnchecked(unchecked.MutatedInCluster, by, "it may change Kustomizations or releases as they are applied, which is not replayed",
			"State the variables that it adds under variables in .fluxgate.yaml.")
	}
	if len(found.By) == 0 {
		return
	}
	for kind, required := range map[schema.GroupKind][]string{fleet.KindKustomization: {"interval", "prune"}, fleet.KindHelmRelease: {"interval"}} {
		for _, object := range c.cluster.OfKind(kind) {
			if slices.ContainsFunc(required, func(field string) bool { return fieldpath.Get(object.Object, "spec", field) == nil }) {
				object.Uncertain = found.By[0] + " may add the fields that it lacks"
			}
		}
	}
}
