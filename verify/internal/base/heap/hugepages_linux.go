package heap

import (
	"math"
	"runtime/debug"
	"syscall"
)

// hugeRegion is address space only: it takes memory as the heap grows into it.
const hugeRegion = 512 << 20

// preferHugePages saves most page faults where Linux gives huge pages only on request, as most distributions do.
// The runtime has no setting for that, so the start of its heap is claimed, marked and handed back.
func preferHugePages() {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur != math.MaxUint64 {
		return
	}
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	_ = syscall.Madvise(make([]byte, hugeRegion), syscall.MADV_HUGEPAGE)
	debug.FreeOSMemory()
}
