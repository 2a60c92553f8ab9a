package machine

import (
	"fmt"
	"syscall"
)

// leastAddressSpace covers what the Go runtime reserves, the program, and the embedded server's storage.
const leastAddressSpace = 3 << 30

// CheckMemory refuses a cap on the address space under which the Go runtime would end the process part way.
func CheckMemory() error {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) == nil && limit.Cur < leastAddressSpace {
		return fmt.Errorf("virtual memory is capped at %d MiB, and a run reserves %d MiB though it uses less: raise `ulimit -v`",
			limit.Cur>>20, leastAddressSpace>>20)
	}
	return nil
}
