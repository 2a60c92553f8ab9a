package planview

import (
	"fmt"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/plan"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

func (v textView) failure(p *plan.Plan) {
	failure := p.Failure
	v.Line(report.Bold.Of(fmt.Sprintf("If %s never turns healthy on a cold start of %s", failure.ID, p.Cluster)))
	v.outcome(failure.Outcome, "  ")

	v.heading("Blocked", len(failure.Blocked))
	for _, blocked := range failure.Blocked {
		verb := "  waits for "
		if blocked.Via == plan.ViaParent {
			verb = "  is applied by "
		}
		v.Line(report.Plain.Of("  "+blocked.ID), report.Dim.Of(verb+v.names[blocked.Why[0]]))
	}
	v.heading("Time out", len(failure.TimedOut))
	for _, outcome := range failure.TimedOut {
		v.Line(report.Plain.Of("  " + outcome.ID))
		v.outcome(outcome, "      ")
	}
	if len(failure.Unaware) > 0 {
		v.heading("Start all the same", len(failure.Unaware))
		for _, id := range failure.Unaware {
			v.Line(report.Plain.Of("  " + id))
		}
	}
}

func (v textView) heading(title string, count int) {
	v.Line()
	if count == 0 {
		v.Line(report.Bold.Of(title), report.Plain.Of(": none"))
		return
	}
	v.Line(report.Bold.Of(title), report.Plain.Of(fmt.Sprintf(": %d", count)))
}

func (v textView) outcome(outcome plan.Outcome, indent string) {
	for _, event := range outcome.Events {
		v.Paragraph(report.Plain.Of(indent), report.Printable(event))
	}
	deleted := some(outcome.Deleted, 8)
	switch {
	case outcome.DeletesUnknown:
		deleted = strings.TrimPrefix(deleted+", and ", ", and ") + "all objects of a chart or source that is not at hand"
	case deleted == "":
		deleted = "nothing"
	}
	v.Paragraph(report.Bold.Of(indent+"Deleted: "), report.Printable(deleted))
	if len(outcome.LosesData) > 0 {
		v.Paragraph(report.Red.Bold().Of(indent+"Data lost: "), report.Printable(strings.Join(outcome.LosesData, ", ")))
	}
}
