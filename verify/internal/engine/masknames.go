package engine

import (
	"github.com/fluxgate/fluxgate/verify/internal/plan"
	"github.com/fluxgate/fluxgate/verify/internal/redact"
)

// maskNames masks the marks and the plan as the findings are masked: a variable can put a secret into a name.
func (o *Outcome) maskNames(masker *redact.Masker) {
	mask := func(texts ...*string) {
		for _, text := range texts {
			*text = masker.Text(*text)
		}
	}
	maskEach := func(texts []string) {
		for i := range texts {
			mask(&texts[i])
		}
	}
	maskEach(o.Marks.Broken)
	for i := range o.Marks.Annotations {
		mask(&o.Marks.Annotations[i].Object)
	}
	if o.Plan == nil {
		return
	}
	maskEach(o.Plan.LongestChain.Steps)
	for i := range o.Plan.Steps {
		step := &o.Plan.Steps[i]
		mask(&step.ID, &step.Namespace, &step.Name, &step.Stuck)
		for _, waits := range [][]plan.Wait{step.StartsAfter, step.ReadyAfter, step.Races} {
			for j := range waits {
				mask(&waits[j].ID)
				maskEach(waits[j].Why)
			}
		}
	}
}
