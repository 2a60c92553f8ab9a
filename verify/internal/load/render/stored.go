package render

import "github.com/fluxgate/fluxgate/verify/internal/base/inputs"

// RootField implements worker.Rooted.
func (r *Request) RootField() *string { return &r.Chart.Root }

// ReadsField implements worker.Storable.
func (r *Result) ReadsField() *inputs.Set {
	if r.Failure != nil && (r.Failure.Stage == StageFind || r.Failure.Stage == StageLoad || r.Failure.Stage == StageValuesFiles) {
		return nil
	}
	return &r.Inputs
}
