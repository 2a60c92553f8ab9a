// Package readiness says what stands behind an applier's Ready: which of its custom resources
// a gate judges, and which Flux passes before they are usable.
package readiness

import (
	"slices"
	"strings"

	"github.com/fluxcd/pkg/apis/kustomize"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Coverage is how an applier's Ready treats a custom resource.
type Coverage int

const (
	// Settled means that there is nothing to wait for, or that Flux's built-in check waits properly.
	Settled Coverage = iota
	// Gated means that an expression or a hook judges it.
	Gated
	// Exempt means that an expression passes it at once, on purpose.
	Exempt
	// Ungated means that its contract, or the status in its CRD, says that it passes too early.
	Ungated
	// Undescribed means that it has no gate, and that neither a contract nor a CRD describes it.
	Undescribed
	// NeverSettles means that it may never settle and has no exemption.
	NeverSettles
)

// Resource is the first of an applier's custom resources of one kind and cover.
type Resource struct {
	*contents.Item
	Coverage Coverage
}

// Classifier answers for one cluster.
type Classifier struct {
	index *contents.Index
	// watched holds the objects that some Kustomization lists under healthChecks, with a gate.
	watched map[fleet.Key]bool
	covers  map[schema.GroupKind]Coverage
}

// New returns the judge of a cluster.
func New(index *contents.Index) *Classifier {
	judge := &Classifier{index, map[fleet.Key]bool{}, map[schema.GroupKind]Coverage{}}
	for _, applier := range index.Appliers {
		for _, key := range order.Checks(applier) {
			if applier.GateFor(key.GroupKind) != nil {
				judge.watched[key] = true
				// An item that only a contract speaks of may have no name.
				key.Name = ""
				judge.watched[key] = true
			}
		}
	}
	return judge
}

// IsExemption reports whether a gate passes everything.
func IsExemption(gate *kustomize.CustomHealthCheck) bool {
	return strings.TrimSpace(gate.Current) == "true" && gate.Failed == "" && gate.InProgress == ""
}

// Resources returns the applier's custom resources, and those of others that it health-checks.
func (j *Classifier) Resources(applier *fleet.Applier) []Resource {
	items := slices.Clip(j.index.Of(applier))
	for _, key := range order.Checks(applier) {
		items = append(items, &contents.Item{Key: key, Applier: applier, Entry: j.index.Entry(key.GroupKind)})
	}
	var resources []Resource
	for _, item := range items {
		if !contents.IsCustom(item.GroupKind) || item.IsHook() {
			continue
		}
		cover := j.cover(item)
		if !slices.ContainsFunc(resources, func(r Resource) bool { return r.GroupKind == item.GroupKind && r.Coverage == cover }) {
			resources = append(resources, Resource{item, cover})
		}
	}
	return resources
}

func (j *Classifier) cover(item *contents.Item) Coverage {
	if gate := item.Applier.GateFor(item.GroupKind); gate != nil {
		if IsExemption(gate) {
			return Exempt
		}
		return Gated
	}
	cover, known := j.covers[item.GroupKind]
	if !known {
		cover = j.coverOfKind(item)
		j.covers[item.GroupKind] = cover
	}
	if (cover == Ungated || cover == Undescribed) && (j.watched[item.Key] || isWatchedByHook(item)) {
		return Gated
	}
	return cover
}

func (j *Classifier) coverOfKind(item *contents.Item) Coverage {
	if item.Entry != nil {
		switch item.Entry.Contract.Role {
		case catalogue.Workload:
			return Ungated
		case catalogue.NeverSettles:
			return NeverSettles
		default:
			return Settled
		}
	}
	crds := j.index.CRDs(item.GroupKind)
	if len(crds) == 0 {
		return Undescribed
	}
	return coverOfCRD(crds[0])
}

// coverOfCRD takes a kind with no status for configuration. A default status can hold Flux's
// built-in check until the operator has looked, as Flux's own kinds do.
func coverOfCRD(crd *fleet.Object) Coverage {
	const status = "spec.versions[].schema.openAPIV3Schema.properties.status"
	has := func(path string) bool { return len(fieldpath.Select(crd.Object, path)) > 0 }
	holds := has(status+".default.observedGeneration") ||
		slices.ContainsFunc(fieldpath.Select(crd.Object, status+".default.conditions[].type"), func(condition fieldpath.Field) bool {
			return condition.Text() == "Ready" || condition.Text() == "Reconciling"
		})
	if holds || !has(status+".properties") && !has(status+".x-kubernetes-preserve-unknown-fields") && !has("spec.versions[].subresources.status") {
		return Settled
	}
	return Ungated
}

// isWatchedByHook recognises a post-install Job whose permissions single the object out.
// That is the gate for an operator whose status cannot tell.
func isWatchedByHook(item *contents.Item) bool {
	release := item.Applier.Release
	if release == nil || release.GetInstall().DisableHooks || !slices.ContainsFunc(item.Applier.Objects, func(object *fleet.Object) bool {
		return slices.Contains(object.Hooks, "post-install") && object.RunsToCompletion()
	}) {
		return false
	}
	return slices.ContainsFunc(contents.Grants(item.Applier), func(grant contents.Grant) bool { return grant.Names(item) })
}
