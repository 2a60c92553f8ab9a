package order

import (
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Named returns the applier with this key on one API server, or nil. It finds a root that has no manifest too.
func (g *Graph) Named(home string, key fleet.Key) *fleet.Applier {
	return g.byName[name{home, key.Kind, key.Namespace, key.Name}]
}

// linkResourceSet follows a ResourceSet's dependsOn, which may name any kind and asks for Ready only if told to.
func (g *Graph) linkResourceSet(set *fleet.Applier) {
	for index, entry := range set.SetDependencies() {
		if target := g.Named(set.Home(), entry.Key); target != nil {
			g.linkDependency(set, index, target, entry.Ready)
		} else if object := g.cluster.Find(set.Home(), entry.Key); object != nil {
			// The object may be there before Flux makes it its own.
			edge := Edge{From: Exists(object), To: Started.At(set), Via: ViaDependsOn, Index: index, Assumed: true}
			if entry.Ready && entry.GroupKind != fleet.KindCRD && object.Applier != set.Parent {
				edge.From = Running.At(object.Applier)
			}
			if !Within(object.Applier, set) {
				g.link(edge)
			}
		}
	}
	g.linkSteps(set)
}

// linkSteps has each step wait for the appliers of the step before. The set counts as applied with its last.
func (g *Graph) linkSteps(set *fleet.Applier) {
	var before, current []*fleet.Applier
	for _, child := range g.children[set] {
		if !child.Object.InEarlyStep() {
			return
		}
		if len(current) > 0 && current[0].Object.Step < child.Object.Step {
			before, current = current, nil
		}
		current = append(current, child)
		for _, earlier := range before {
			g.link(Edge{From: Ready.At(earlier), To: Started.At(child), Via: ViaWait})
		}
		g.link(Edge{From: Ready.At(child), To: Applied.At(set), Via: ViaWait})
	}
}

// InEarlierStep reports whether provider is made by a step that the object's own step waits for.
func InEarlierStep(provider *fleet.Applier, object *fleet.Object) bool {
	for ; object != nil && provider != nil; provider = provider.Parent {
		if provider.Parent == object.Applier {
			return provider.Object.Step < object.Step
		}
	}
	return false
}

// AwaitsCRDs reports whether the applier, or one above it, is a ResourceSet that depends on a CRD of the group.
func AwaitsCRDs(applier *fleet.Applier, group string) bool {
	for ; applier != nil; applier = applier.Parent {
		if slices.ContainsFunc(applier.SetDependencies(), func(entry fleet.SetDependency) bool {
			return entry.GroupKind == fleet.KindCRD && strings.HasSuffix(entry.Name, "."+group)
		}) {
			return true
		}
	}
	return false
}
