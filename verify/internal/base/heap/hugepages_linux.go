package heap

import (
	"runtime/debug"
	"syscall"
)

// hugeRegion is address space only: it takes memory as the heap grows into it.
const hugeRegion = 512 << 20

// preferHugePages saves most page faults where Linux gives huge pages only on request, as many distributions do.
// The runtime has no setting for that, so the start of its heap is claimed, marked and handed back.
func preferHugePages() {
	// The runtime would end the process if a limit refused the claim.
	room, err := syscall.Mmap(-1, 0, 2*hugeRegion, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil || syscall.Munmap(room) != nil {
		return
	}
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	_ = syscall.Madvise(make([]byte, hugeRegion), syscall.MADV_HUGEPAGE)
	debug.FreeOSMemory()
}
