package render

import "github.com/fluxgate/fluxgate/verify/internal/base/machine"

// MachineFault implements worker.MachineFaulter. Only the stages that read files can have one.
func (r Result) MachineFault() error {
	if f := r.Failure; f != nil && (f.Stage == StageFind || f.Stage == StageLoad || f.Stage == StageValuesFiles) {
		return machine.FaultIn(f.Message)
	}
	return nil
}
