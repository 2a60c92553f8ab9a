package machine

import (
	"os"
	"runtime/debug"
)

// ballast is never touched, and so takes no memory. It spares a small heap being collected all the time.
var ballast []byte

// CollectLessOften sets the collector's percentage unless GOGC does. Most of what a run allocates dies at once.
func CollectLessOften(percent int) {
	if os.Getenv("GOGC") == "" && ballast == nil {
		ballast = make([]byte, 24<<20)
		debug.SetGCPercent(percent)
	}
}
