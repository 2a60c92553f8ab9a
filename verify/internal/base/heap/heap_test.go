package heap

import (
	"os"
	"runtime"
	"testing"
)

var garbage []byte

func TestGarbageIsCollectedOnlyAboveTheFloor(t *testing.T) {
	if os.Getenv("GOGC") != "" {
		t.Skip("GOGC overrides the floor")
	}
	collectionsIn := func(size uint64) uint32 {
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		for range size >> 20 {
			garbage = make([]byte, 1<<20)
		}
		runtime.ReadMemStats(&after)
		return after.NumGC - before.NumGC
	}
	if below, above := collectionsIn(floor.Load()/2), collectionsIn(4*floor.Load()); below != 0 || above == 0 {
		t.Errorf("%d collections below the floor, and %d above it", below, above)
	}
}

func TestGCPercentFallsAsTheHeapGrows(t *testing.T) {
	const least = 128 << 20
	for live, want := range map[uint64]int{0: 3100, least / 8: 700, least / 2: 200, maxHeadroom / 2: 200, maxHeadroom: 100, 20 * maxHeadroom: 100} {
		if got := gcPercent(least, live); got != want {
			t.Errorf("with %d live bytes: got %d, want %d", live, got, want)
		}
	}
}
