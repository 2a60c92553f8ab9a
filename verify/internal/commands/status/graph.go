package status

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// node is an object that is not healthy.
type node struct {
	State
	key fleet.Key
	// object is nil for one that does not exist.
	object   *unstructured.Unstructured
	waitsFor []*node
	// quiet marks a state that is trouble only if something waits for it: suspended, starting, at rest.
	quiet bool
	// unseenByFlux marks an object that its applier's health check lets pass.
	unseenByFlux bool
	inCycle      bool
}

func (p *pass) add(key fleet.Key, object *unstructured.Unstructured, state State) *node {
	state.Object = key.String()
	n := &node{State: state, key: key, object: object}
	p.nodes[key] = n
	return n
}

func (n *node) waitFor(other *node) {
	if other != nil {
		n.waitsFor = append(n.waitsFor, other)
	}
}

// shown returns the nodes to report, in a fixed order, and cuts every cycle so that each path ends at a cause.
func (p *pass) shown() []*node {
	var shown, path []*node
	seen, depth := map[*node]bool{}, map[*node]int{}
	var visit func(n *node)
	visit = func(n *node) {
		seen[n] = true
		shown, path = append(shown, n), append(path, n)
		depth[n] = len(path)
		var kept []*node
		for _, next := range n.waitsFor {
			if at := depth[next]; at > 0 {
				n.markCycle(path[at-1:])
				continue
			}
			if kept = append(kept, next); !seen[next] {
				visit(next)
			}
		}
		n.waitsFor = kept
		path, depth[n] = path[:len(path)-1], 0
	}
	for _, key := range sortedKeys(p.nodes) {
		if n := p.nodes[key]; n != nil && !n.quiet && !seen[n] {
			visit(n)
		}
	}
	slices.SortFunc(shown, func(a, b *node) int { return compareKeys(a.key, b.key) })
	return shown
}

// markCycle makes the last node of a cycle its cause.
func (n *node) markCycle(cycle []*node) {
	if n.inCycle {
		return
	}
	names := []string{n.Object}
	for _, member := range cycle {
		names = append(names, member.Object)
	}
	n.inCycle, n.Reason = true, reasonCycle
	n.Messages = []string{"each waits for the next: " + strings.Join(names, " -> ")}
	n.Fix = "Remove one of these dependsOn entries or health checks; Flux does not notice cycles."
}

// causes returns the nodes that wait for nothing, those that hold up the most first.
func (p *pass) causes(shown []*node) []Cause {
	waiters := map[*node][]*node{}
	liars := map[*fluxObject]bool{}
	for _, n := range shown {
		for _, other := range n.waitsFor {
			waiters[other] = append(waiters[other], n)
		}
		for _, applier := range p.falselyReady[n] {
			liars[applier] = true
		}
		if !n.isCause() {
			p.summary.Blocked++
		}
		if n.Retrying != nil && n.Retrying.Long {
			p.summary.LongRetrying++
		}
	}
	p.summary.FalselyReady = len(liars)

	causes := []Cause{}
	for _, group := range groupAlike(shown) {
		cause := Cause{State: group[0].State, Blocked: []Blocked{}, FalselyReady: []string{}}
		seen := map[*node]bool{}
		for _, n := range group[1:] {
			cause.Alike = append(cause.Alike, n.Object)
		}
		for queue := group; len(queue) > 0; queue = queue[1:] {
			n := queue[0]
			for _, applier := range p.falselyReady[n] {
				cause.FalselyReady = append(cause.FalselyReady, applier.key.String())
			}
			for _, waiter := range waiters[n] {
				if !seen[waiter] {
					seen[waiter] = true
					queue = append(queue, waiter)
					cause.Blocked = append(cause.Blocked, Blocked{State: waiter.State, WaitsFor: n.Object})
				}
			}
		}
		slices.Sort(cause.FalselyReady)
		cause.FalselyReady = slices.Compact(cause.FalselyReady)
		causes = append(causes, cause)
	}
	slices.SortStableFunc(causes, func(a, b Cause) int {
		return cmp.Compare(len(b.Blocked)+len(b.FalselyReady), len(a.Blocked)+len(a.FalselyReady))
	})
	return causes
}

func (n *node) isCause() bool { return len(n.waitsFor) == 0 || n.inCycle }

// groupAlike returns the causes, with the pods of one owner that fail for one reason together.
func groupAlike(shown []*node) [][]*node {
	type likeness struct {
		owner  fleet.Key
		reason string
	}
	var groups [][]*node
	index := map[likeness]int{}
	for _, n := range shown {
		if !n.isCause() {
			continue
		}
		if n.key.GroupKind == kindPod && n.object != nil {
			if owner, ok := ownerOf(n.object); ok && owner.GroupKind != kindNode {
				if at, known := index[likeness{owner, n.Reason}]; known {
					groups[at] = append(groups[at], n)
					continue
				}
				index[likeness{owner, n.Reason}] = len(groups)
			}
		}
		groups = append(groups, []*node{n})
	}
	return groups
}
