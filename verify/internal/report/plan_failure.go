package report

import (
	"fmt"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/plan"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
)

func (v planView) failure(p *plan.Plan) {
	failure := p.Failure
	v.Line(Bold.Of(fmt.Sprintf("If %s never turns healthy on a cold start of %s", failure.ID, p.Cluster)))
	v.outcome(failure.Outcome, "  ")

	v.heading("Blocked", len(failure.Blocked))
	for _, blocked := range failure.Blocked {
		verb := "  waits for "
		if blocked.Via == plan.ViaParent {
			verb = "  is applied by "
		}
		v.Line(Plain.Of("  "+blocked.ID), Dim.Of(verb+v.names[blocked.Why[0]]))
	}
	v.heading("Time out", len(failure.TimedOut))
	for _, outcome := range failure.TimedOut {
		v.Line(Plain.Of("  " + outcome.ID))
		v.outcome(outcome, "      ")
	}
	if len(failure.Racing) > 0 {
		v.heading("Need it, and do not wait for it", len(failure.Racing))
		for _, racing := range failure.Racing {
			v.Line(Plain.Of("  "+racing.ID), Dim.Of("  needs "+text.Abridged(racing.Why, 3)))
		}
	}
	if len(failure.Unaware) > 0 {
		v.heading("Start all the same", len(failure.Unaware))
		for _, id := range failure.Unaware {
			v.Line(Plain.Of("  " + id))
		}
	}
}

func (v planView) heading(title string, count int) {
	v.Line()
	if count == 0 {
		v.Line(Bold.Of(title), Plain.Of(": none"))
		return
	}
	v.Line(Bold.Of(title), Plain.Of(fmt.Sprintf(": %d", count)))
}

func (v planView) outcome(outcome plan.Outcome, indent string) {
	for _, event := range outcome.Events {
		v.Paragraph(Plain.Of(indent), Printable(event))
	}
	deleted := text.Abridged(outcome.Deleted, 8)
	switch {
	case outcome.DeletesUnknown:
		deleted = strings.TrimPrefix(deleted+", and ", ", and ") + "all objects of a chart or source that is not at hand"
	case deleted == "":
		deleted = "nothing"
	}
	v.Paragraph(Bold.Of(indent+"Deleted: "), Printable(deleted))
	if len(outcome.LosesData) > 0 {
		v.Paragraph(Red.Bold().Of(indent+"Data lost: "), Printable(strings.Join(outcome.LosesData, ", ")))
	}
}
