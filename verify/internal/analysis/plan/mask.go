package plan

// mask hides secret values, which substitution can put into any name. The ids are masked already.
func (m *model) mask(plan *Plan) *Plan {
	all := func(texts []string) {
		for i := range texts {
			texts[i] = m.masker.Text(texts[i])
		}
	}
	for i := range plan.Steps {
		step := &plan.Steps[i]
		step.Namespace, step.Name, step.Stuck = m.masker.Text(step.Namespace), m.masker.Text(step.Name), m.masker.Text(step.Stuck)
		for _, texts := range [][]string{step.Gated, step.Exempt, step.Ungated} {
			all(texts)
		}
		for _, waits := range [][]Wait{step.StartsAfter, step.Races} {
			for _, wait := range waits {
				all(wait.Why)
			}
		}
	}
	if plan.Failure != nil {
		for _, outcome := range append([]Outcome{plan.Failure.Outcome}, plan.Failure.TimedOut...) {
			all(outcome.Events)
			all(outcome.Deleted)
			all(outcome.LosesData)
		}
	}
	return plan
}
