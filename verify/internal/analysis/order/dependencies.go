package order

import (
	"strings"

	"github.com/fluxcd/pkg/apis/meta"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// name identifies an applier within the API server that holds its manifest.
type name struct{ home, kind, namespace, name string }

func nameOf(applier *fleet.Applier) name {
	return name{applier.Home(), applier.Kind(), applier.Namespace(), applier.Name()}
}

// Dependency is one dependsOn entry, with its namespace filled in.
type Dependency struct {
	meta.DependencyReference
	Index int
	// Target is nil when no applier of the dependant's kind has that name.
	Target *fleet.Applier
	// MayBeUnseen marks the Kustomization that bootstrap creates, and a name that is not in Git.
	MayBeUnseen bool
}

// ChecksReady is false for a readyExpr that never reads the dependency's status.
// The expression replaces Flux's own test, so the dependency then only has to exist.
func (d Dependency) ChecksReady() bool {
	return d.ReadyExpr == "" || strings.Contains(d.ReadyExpr, "status")
}

// Dependencies returns the dependsOn entries of a Kustomization or a release.
func (g *Graph) Dependencies(applier *fleet.Applier) []Dependency { return g.dependencies[applier] }

func (g *Graph) linkDependencies(applier *fleet.Applier) {
	if applier.Kind() == fleet.KindResourceSet.Kind {
		g.linkResourceSet(applier)
		return
	}
	for index, reference := range applier.DependsOn() {
		target := g.byName[name{applier.Home(), applier.Kind(), reference.Namespace, reference.Name}]
		isBootstrap := applier.Release == nil && reference.Namespace == "flux-system" && reference.Name == "flux-system"
		dependency := Dependency{reference, index, target, isBootstrap || fleet.HasPlaceholder(reference.Namespace+reference.Name)}
		g.dependencies[applier] = append(g.dependencies[applier], dependency)
		if target != nil && !comesWithRoot(applier, target) {
			g.linkDependency(applier, index, target, dependency.ChecksReady() || g.Controllers.AdditiveReadyExpr)
		}
	}
}

// comesWithRoot reports whether target stands in the root's own file, which someone must apply by hand to start the cluster.
func comesWithRoot(root, target *fleet.Applier) bool {
	return root.Parent == nil && root.Object != nil && target.Parent == root && root.Object.Source.Locate().File == target.Object.Source.Locate().File
}

func (g *Graph) linkDependency(applier *fleet.Applier, index int, target *fleet.Applier, ready bool) {
	switch {
	case ready:
		g.link(Edge{From: Ready.At(target), To: Started.At(applier), Via: ViaDependsOn, Index: index})
	case target.Parent != nil:
		g.link(Edge{From: Applied.At(target.Parent), To: Started.At(applier), Via: ViaDependsOn, Index: index})
	}
}
