package order

// Events is a set of events.
type Events struct {
	graph *Graph
	bits  []uint64
}

// Has reports whether the set holds event.
func (e Events) Has(event Event) bool { return e.has(e.graph.node(event)) }

func (e Events) has(node int) bool { return e.bits[node/64]&(1<<(node%64)) != 0 }

func (e Events) add(node int) { e.bits[node/64] |= 1 << (node % 64) }

// After returns the given events and all that wait for one of them, directly or not.
func (g *Graph) After(events ...Event) Events {
	reached := Events{g, make([]uint64, len(g.next)/64+1)}
	var pending []int
	visit := func(node int) {
		if !reached.has(node) {
			reached.add(node)
			pending = append(pending, node)
		}
	}
	for _, event := range events {
		visit(g.node(event))
	}
	for len(pending) > 0 {
		node := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, later := range g.next[node] {
			visit(later)
		}
	}
	return reached
}

// Before reports whether first has certainly happened by the time that second does.
// It searches once for each distinct first, and a cluster has few providers.
func (g *Graph) Before(first, second Event) bool {
	if first == second {
		return true
	}
	node := g.node(first)
	after, known := g.after[node]
	if !known {
		after = g.After(first)
		g.after[node] = after
	}
	return after.Has(second)
}

// Paths holds the heaviest path that ends at each event.
type Paths struct {
	graph  *Graph
	weight []int64
	last   []*Edge
}

// Longest weighs the paths of the graph. Edges inside a cycle are left out.
func (g *Graph) Longest(weigh func(Edge) int64) Paths {
	paths := Paths{g, make([]int64, len(g.into)), make([]*Edge, len(g.into))}
	component, sorted := g.components(g.into, true)
	for _, node := range sorted {
		for i, edge := range g.into[node] {
			from := g.node(edge.From)
			if component[from] == component[node] {
				continue
			}
			if total := paths.weight[from] + weigh(edge); paths.last[node] == nil || total > paths.weight[node] {
				paths.weight[node], paths.last[node] = total, &g.into[node][i]
			}
		}
	}
	return paths
}

// Weight is that of the heaviest path to event.
func (p Paths) Weight(event Event) int64 { return p.weight[p.graph.node(event)] }

// Back returns the edges of the heaviest path to event, last first.
func (p Paths) Back(event Event) []Edge {
	var edges []Edge
	for edge := p.last[p.graph.node(event)]; edge != nil; edge = p.last[p.graph.node(edge.From)] {
		edges = append(edges, *edge)
	}
	return edges
}
