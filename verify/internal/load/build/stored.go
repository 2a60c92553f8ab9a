package build

import "github.com/fluxgate/fluxgate/verify/internal/base/inputs"

// RootField implements worker.Rooted.
func (r *Request) RootField() *string { return &r.Tree.Root }

// ReadsField implements worker.Storable.
func (r *Result) ReadsField() *inputs.Set {
	if r.Error != "" || r.Refusal != nil || len(r.Links)+len(r.UTF16)+len(r.BareCR) > 0 {
		return nil
	}
	return &r.Reads
}
