// Package order is the start-order graph of a cluster: what has certainly happened, on a cold
// start, by the time each Kustomization and release reaches each stage.
package order

import "github.com/fluxgate/fluxgate/verify/internal/model/fleet"

// Stage is a point that an applier reaches on its first run.
type Stage uint8

const (
	// Started means that its dependencies are met. It includes what is applied before anything else:
	// a Kustomization's CRDs, Namespaces and classes, and a chart's crds directory.
	Started Stage = iota
	// Applied means that all its objects exist.
	Applied
	// Running means that its workloads are up. Ready implies it only for an applier that waits.
	Running
	// Ready means that its Ready condition is true.
	Ready

	stages = 4
)

// Event is an applier reaching a stage.
type Event struct {
	Applier *fleet.Applier
	Stage   Stage
}

// At is the event of applier reaching this stage.
func (s Stage) At(applier *fleet.Applier) Event { return Event{applier, s} }

// Via names what makes one event wait for another.
type Via uint8

// The reasons for an edge. ViaSelf joins the stages of one applier.
const (
	ViaSelf Via = iota
	ViaParent
	ViaDependsOn
	ViaWait
	ViaHealthCheck
)

// Edge says that To cannot happen before From.
type Edge struct {
	From, To Event
	Via      Via
	// Index is the entry's place in dependsOn or healthChecks.
	Index int
	// Assumed marks a health check that is taken to name an object of a chart that is not at hand.
	// It orders, but is no evidence of a cycle.
	Assumed bool
}

// Graph is the order of one cluster. It is not safe for concurrent use.
type Graph struct {
	Controllers fleet.Controllers

	cluster      *fleet.Cluster
	places       map[*fleet.Applier]int
	byName       map[name]*fleet.Applier
	children     map[*fleet.Applier][]*fleet.Applier
	dependencies map[*fleet.Applier][]Dependency
	// into and next are indexed by node.
	into  [][]Edge
	next  [][]int
	after map[int]Events
}

// New builds the graph in time linear in the number of appliers and of their entries.
func New(cluster *fleet.Cluster) *Graph {
	count := len(cluster.Appliers)
	g := &Graph{
		Controllers:  cluster.Controllers(),
		cluster:      cluster,
		places:       make(map[*fleet.Applier]int, count),
		byName:       make(map[name]*fleet.Applier, count),
		children:     map[*fleet.Applier][]*fleet.Applier{},
		dependencies: map[*fleet.Applier][]Dependency{},
		into:         make([][]Edge, count*stages),
		next:         make([][]int, count*stages),
		after:        map[int]Events{},
	}
	for place, applier := range cluster.Appliers {
		g.places[applier] = place
		if key := nameOf(applier); g.byName[key] == nil {
			g.byName[key] = applier
		}
		if applier.Parent != nil {
			g.children[applier.Parent] = append(g.children[applier.Parent], applier)
		}
	}
	for _, applier := range cluster.Appliers {
		g.linkStages(applier)
		g.linkDependencies(applier)
		g.linkHealthChecks(applier)
	}
	return g
}

func (g *Graph) linkStages(applier *fleet.Applier) {
	g.link(Edge{From: Started.At(applier), To: Applied.At(applier)})
	g.link(Edge{From: Applied.At(applier), To: Running.At(applier)})
	g.link(Edge{From: Applied.At(applier), To: Ready.At(applier)})
	if WaitsForAll(applier) {
		g.link(Edge{From: Running.At(applier), To: Ready.At(applier)})
	}
	if parent := applier.Parent; parent != nil {
		created := Applied.At(parent)
		if applier.Object != nil && applier.Object.AppliedFirst {
			created = Started.At(parent)
		}
		g.link(Edge{From: created, To: Started.At(applier), Via: ViaParent})
		if g.PollsAll(parent) && (applier.Object == nil || isAwaitable(applier.Object)) {
			g.link(Edge{From: Ready.At(applier), To: Ready.At(parent), Via: ViaWait})
		}
	}
}

func (g *Graph) link(edge Edge) {
	from, to := g.node(edge.From), g.node(edge.To)
	g.into[to] = append(g.into[to], edge)
	g.next[from] = append(g.next[from], to)
}

func (g *Graph) node(event Event) int { return g.places[event.Applier]*stages + int(event.Stage) }

// Into returns the edges that an event waits on.
func (g *Graph) Into(event Event) []Edge { return g.into[g.node(event)] }

// Children returns the appliers that applier declares.
func (g *Graph) Children(applier *fleet.Applier) []*fleet.Applier { return g.children[applier] }

// Within reports whether applier is ancestor or one of its descendants.
func Within(applier, ancestor *fleet.Applier) bool {
	for ; applier != nil; applier = applier.Parent {
		if applier == ancestor {
			return true
		}
	}
	return false
}

// Family returns applier and its descendants, parents first.
func (g *Graph) Family(applier *fleet.Applier) []*fleet.Applier {
	family := []*fleet.Applier{applier}
	for i := 0; i < len(family); i++ {
		family = append(family, g.children[family[i]]...)
	}
	return family
}
