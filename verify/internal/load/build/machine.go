package build

import "github.com/fluxgate/fluxgate/verify/internal/base/machine"

// MachineFault implements worker.MachineFaulter.
func (r Result) MachineFault() error { return machine.FaultIn(r.Error) }
