package order

import (
	"maps"
	"slices"
)

// Cycles returns one cycle for each knot of events that wait for each other. Each edge's From is
// the next edge's To, so a cycle reads "a waits for b, b waits for a". The first edge is a
// dependsOn or healthChecks entry, without which no cycle can form.
func (g *Graph) Cycles() [][]Edge {
	component, _ := g.components(g.into, false)
	first := map[int]Edge{}
	for node, edges := range g.into {
		for _, edge := range edges {
			written := edge.Via == ViaDependsOn || edge.Via == ViaHealthCheck
			if !written || edge.Assumed || component[g.node(edge.From)] != component[node] {
				continue
			}
			// Choosing by name gives clusters that share a cycle the same account of it.
			if chosen, ok := first[component[node]]; !ok || edge.To.Applier.ID() < chosen.To.Applier.ID() {
				first[component[node]] = edge
			}
		}
	}
	var cycles [][]Edge
	for _, knot := range slices.Sorted(maps.Keys(first)) {
		cycles = append(cycles, g.closeCycle(first[knot], component))
	}
	return cycles
}

// closeCycle finds the shortest way round from an edge that lies on a cycle.
func (g *Graph) closeCycle(first Edge, component []int) []Edge {
	start, goal := g.node(first.From), g.node(first.To)
	reachedBy := map[int]Edge{start: first}
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		for _, edge := range g.into[queue[0]] {
			from := g.node(edge.From)
			if _, seen := reachedBy[from]; !seen && !edge.Assumed && component[from] == component[start] {
				reachedBy[from] = edge
				queue = append(queue, from)
			}
		}
	}
	var cycle []Edge
	for node := goal; node != start; node = g.node(reachedBy[node].To) {
		cycle = append(cycle, reachedBy[node])
	}
	cycle = append(cycle, first)
	slices.Reverse(cycle)
	return cycle
}

// Circular reports, for each of the extra edges, whether it lies on a cycle once all are added.
func (g *Graph) Circular(extra []Edge) []bool {
	if len(extra) == 0 {
		return nil
	}
	into := slices.Clone(g.into)
	for _, edge := range extra {
		to := g.node(edge.To)
		into[to] = append(slices.Clip(into[to]), edge)
	}
	component, _ := g.components(into, false)
	circular := make([]bool, len(extra))
	for i, edge := range extra {
		circular[i] = component[g.node(edge.From)] == component[g.node(edge.To)]
	}
	return circular
}

// components is Tarjan's algorithm. It numbers each node's strongly connected component,
// and sorts the nodes so that each comes after those it waits for.
func (g *Graph) components(into [][]Edge, withAssumed bool) (component, sorted []int) {
	component = make([]int, len(into))
	sorted = make([]int, 0, len(into))
	entered := make([]int, len(into))
	var open []int
	clock := 0
	var visit func(node int) int
	visit = func(node int) int {
		clock++
		entered[node] = clock
		lowest, base := clock, len(open)
		open = append(open, node)
		for _, edge := range into[node] {
			switch from := g.node(edge.From); {
			case edge.Assumed && !withAssumed:
			case entered[from] == 0:
				lowest = min(lowest, visit(from))
			case component[from] == 0:
				lowest = min(lowest, entered[from])
			}
		}
		if lowest == entered[node] {
			for _, member := range open[base:] {
				component[member] = entered[node]
			}
			sorted = append(sorted, open[base:]...)
			open = open[:base]
		}
		return lowest
	}
	for node := range into {
		if entered[node] == 0 {
			visit(node)
		}
	}
	return component, sorted
}
