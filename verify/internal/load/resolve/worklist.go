package resolve

import (
	"cmp"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// worklist holds the appliers that are still to be resolved. One that depends on another in the list is parked
// under that one's name, so that a long chain is not searched again at each link.
type worklist struct {
	// free holds those that are not parked. arrival orders them.
	free    []*fleet.Applier
	arrival map[*fleet.Applier]int
	added   int
	names   map[[2]string]int
	parked  map[[2]string][]*fleet.Applier
}

func newWorklist() *worklist {
	return &worklist{arrival: map[*fleet.Applier]int{}, names: map[[2]string]int{}, parked: map[[2]string][]*fleet.Applier{}}
}

func nameOf(applier *fleet.Applier) [2]string { return [2]string{applier.Namespace(), applier.Name()} }

func (w *worklist) isEmpty() bool { return len(w.arrival) == 0 }

func (w *worklist) add(applier *fleet.Applier) {
	w.added++
	w.free, w.arrival[applier] = append(w.free, applier), w.added
	w.names[nameOf(applier)]++
}

// leaders leaves out the appliers that depend on another in the list, which may bring what they need.
func (w *worklist) leaders() []*fleet.Applier {
	w.free = slices.DeleteFunc(w.free, func(applier *fleet.Applier) bool {
		for _, on := range applier.DependsOn() {
			if name := [2]string{on.Namespace, on.Name}; w.names[name] > 0 {
				w.parked[name] = append(w.parked[name], applier)
				return true
			}
		}
		return false
	})
	return w.inOrder()
}

func (w *worklist) all() []*fleet.Applier {
	for name := range w.parked {
		w.unpark(name)
	}
	return w.inOrder()
}

func (w *worklist) unpark(name [2]string) {
	w.free = append(w.free, w.parked[name]...)
	delete(w.parked, name)
}

func (w *worklist) inOrder() []*fleet.Applier {
	return slices.SortedFunc(slices.Values(w.free), func(a, b *fleet.Applier) int { return cmp.Compare(w.arrival[a], w.arrival[b]) })
}

// remove takes appliers that leaders or all has just returned.
func (w *worklist) remove(started map[*fleet.Applier]bool) {
	w.free = slices.DeleteFunc(w.free, func(applier *fleet.Applier) bool { return started[applier] })
	for applier := range started {
		delete(w.arrival, applier)
		w.names[nameOf(applier)]--
		w.unpark(nameOf(applier))
	}
}
