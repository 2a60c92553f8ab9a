package standin

import (
	"slices"

	"github.com/fluxcd/pkg/apis/meta"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

const heldReason = "it is held back by --fail"

// Failure is what came of holding an applier unhealthy.
type Failure struct {
	Object string `json:"object"`
	// Held lists its objects that were kept unhealthy.
	Held []string `json:"held"`
	// Seen means that Flux took it for failed, and Message is how Flux put it.
	Seen    bool   `json:"seen"`
	Message string `json:"message,omitempty"`
	// ReadyMeanwhile means that it was Ready while its objects were not.
	ReadyMeanwhile bool `json:"readyMeanwhile"`
	Recovered      bool `json:"recovered"`
}

type hold struct {
	Failure
	key fleet.Key
	// failures is its count from before the hold.
	failures int64
	healed   bool
}

// holds spares hooks, which fail in another way, and what nothing can undo.
func (w *World) holds(key fleet.Key, stored apiserver.Stored) bool {
	h := w.hold
	final := (key.GroupKind == fleet.KindPVC || key.Kind == "Job") && w.done[stored.GetUID()] != 0
	if h == nil || h.healed || final || key.Kind == "Service" || isHook(stored.Unstructured) || !w.isBelow(stored, h.key) {
		return false
	}
	if !slices.Contains(h.Held, key.String()) {
		h.Held = append(h.Held, key.String())
	}
	return true
}

// isBelow reports whether an applier applies the object, itself or through the appliers that it makes.
func (w *World) isBelow(stored apiserver.Stored, applier fleet.Key) bool {
	// A root owns itself.
	seen := map[fleet.Key]bool{}
	for owner := w.ownerOf(stored.Unstructured); !seen[owner]; {
		declared, exists := w.objects[owner]
		if owner == applier || !exists {
			return owner == applier
		}
		seen[owner], owner = true, w.ownerOf(declared.Unstructured)
	}
	return false
}

func (w *World) healIfFailed(a Applier) {
	h := w.hold
	if h != nil && !h.healed && a.Key == h.key && len(h.Held) > 0 && (a.Failures > h.failures || a.Reason == meta.HealthCheckFailedReason) {
		h.Seen, h.Message = true, a.Message
		w.heal()
	}
}

func (w *World) heal() {
	w.hold.healed = true
	next := *w.policy.Load()
	next.failing = fleet.Key{}
	w.setPolicy(&next)
	w.restart()
	for _, key := range sortedKeys(w.blocked) {
		w.enqueue(key)
	}
}

// Heal ends a hold that Flux has not noticed. It reports whether there was one.
func (w *World) Heal() (healed bool, err error) {
	err = w.act(func() {
		if healed = w.hold != nil && !w.hold.healed; healed {
			w.hold.ReadyMeanwhile = len(w.hold.Held) > 0 && w.state(w.hold.key).Ready
			w.heal()
		}
	})
	return healed, err
}

// Failure returns nil if nothing was to be held.
func (w *World) Failure() (failure *Failure, err error) {
	err = w.act(func() {
		if w.hold != nil {
			failure = &w.hold.Failure
			failure.Held = append([]string{}, slices.Sorted(slices.Values(failure.Held))...)
			failure.Recovered = w.state(w.hold.key).Ready
		}
	})
	return failure, err
}
