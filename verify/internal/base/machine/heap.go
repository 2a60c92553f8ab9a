package machine

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// ballast is never touched, and so takes no memory. It spares a small heap being collected all the time.
var ballast []byte

// maxHeadroom bounds the garbage that is traded for time. A heap that is larger than this may still double, as by default.
const maxHeadroom = 448 << 20

// CollectLessOften raises the collector's percentage while the heap is small, unless GOGC sets it. Most of what a run allocates dies at once.
func CollectLessOften(percent uint64) {
	if os.Getenv("GOGC") == "" && ballast == nil {
		ballast = make([]byte, 24<<20)
		adjustGCPercent(percent)
	}
}

// adjustGCPercent runs again after each collection. A memory limit would instead have a large heap collected without pause.
func adjustGCPercent(most uint64) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(gcPercent(most, live[0].Value.Uint64()))
	runtime.AddCleanup(new(*byte), adjustGCPercent, most)
}

func gcPercent(most, live uint64) int {
	return int(min(most, max(100, 100*maxHeadroom/max(live, 1))))
}
