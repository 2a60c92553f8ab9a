// Package heap trades some memory for time, since most of what a run allocates dies at once.
// It imports only the standard library, so that it is set up before Kubernetes' packages are.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

const (
	// maxHeadroom bounds the garbage that is kept. A heap that is larger than this may still double, as by default.
	maxHeadroom = 256 << 20
	// smallestLive is what the runtime takes any smaller heap for.
	smallestLive = 4 << 20
)

// floor is the size below which the heap is not collected.
var floor atomic.Uint64

func init() {
	preferHugePages()
	SetFloor(128 << 20)
	afterCollection(struct{}{})
}

// SetFloor spares the heap from collection while it is below size. GOGC overrides it.
func SetFloor(size uint64) {
	floor.Store(size)
	adjustGCPercent()
}

func afterCollection(none struct{}) {
	adjustGCPercent()
	runtime.AddCleanup(new(*byte), afterCollection, none)
}

// adjustGCPercent is used in place of a memory limit, which would have a large heap collected without pause.
func adjustGCPercent() {
	if os.Getenv("GOGC") == "" {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		debug.SetGCPercent(gcPercent(floor.Load(), live[0].Value.Uint64()))
	}
}

func gcPercent(floor, live uint64) int {
	live = max(live, smallestLive)
	goal := max(floor, live+min(2*live, max(live, maxHeadroom)))
	return int(100 * (goal - live) / live)
}
