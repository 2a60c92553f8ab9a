package rehearse

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/commands/rehearse/standin"
	"github.com/fluxgate/fluxgate/verify/internal/commands/status"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

// WriteJSON writes the report for programs.
func (r *Report) WriteJSON(out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(r)
}

// WriteText writes the report for people.
func (r *Report) WriteText(out io.Writer, options report.Options) error {
	p := report.NewPrinter(options)
	section(p, r.Summary.Ready > 0, "Ready, in this order", func() {
		for _, outcome := range r.Appliers[:r.Summary.Ready] {
			p.Line(report.Dim.Of(fmt.Sprintf("%7.1f s  ", outcome.Seconds)), report.Plain.Of(outcome.Object))
		}
	})
	section(p, len(r.NotReadyBefore) > 0, "Not Ready before the merge", func() { writeFailures(p, r.NotReadyBefore) })
	section(p, r.Summary.NotReady > 0, "Not Ready", func() { writeFailures(p, r.Appliers[r.Summary.Ready:]) })
	if err := p.Flush(out); err != nil {
		return err
	}
	if err := status.WriteCauses(out, r.Causes, options.Colour); err != nil {
		return err
	}
	section(p, len(r.Deleted) > 0, "Deleted", func() { r.writeDeleted(p, options.Verbose) })
	section(p, len(r.StandIns) > 0, "Stand-ins", func() { r.writeStandIns(p, options.Verbose) })
	section(p, r.Fail != nil, "With --fail", func() { p.Paragraph(report.Plain.Of("  "), describeFailure(r.Fail)) })

	var programs []string
	for _, program := range r.Controllers {
		programs = append(programs, strings.TrimSpace(program.Name+" "+program.Version))
	}
	style, s := report.Green, r.Summary
	if !r.Passed() {
		style = report.Red
	}
	headline := fmt.Sprintf("%s: %d of %d Ready, %s deleted", r.Cluster, s.Ready, s.Ready+s.NotReady, text.Count(s.Deleted, "object"))
	if s.LostData > 0 {
		headline += fmt.Sprintf(", %d with data", s.LostData)
	}
	p.Line(style.Bold().Of(headline+"."), report.Plain.Of(" Ran "+strings.Join(programs, " and ")+"."))
	return p.Flush(out)
}

func section(p *report.Printer, wanted bool, heading string, write func()) {
	if wanted {
		p.Line(report.Bold.Of(heading))
		write()
		p.Line()
	}
}

func writeFailures(p *report.Printer, outcomes []Outcome) {
	for _, outcome := range outcomes {
		p.Line(report.Red.Of("  "+outcome.Object), report.Plain.Of(": "+outcome.Reason))
		p.Paragraph(report.Plain.Of("    "), strings.Join(strings.Fields(outcome.Message), " "))
	}
}

func (r *Report) writeDeleted(p *report.Printer, verbose bool) {
	var hooks []string
	for _, deletion := range r.Deleted {
		if deletion.Hook && !deletion.HoldsData && !verbose {
			hooks = append(hooks, deletion.Object)
			continue
		}
		how := "deleted"
		if deletion.Replaced {
			how = "replaced"
		}
		if deletion.With != "" {
			how += " with " + deletion.With
		}
		line := []report.Span{report.Plain.Of(fmt.Sprintf("  %s: %s by %s", deletion.Object, how, cmp.Or(deletion.By, "Flux")))}
		if deletion.HoldsData {
			line = append(line, report.Red.Bold().Of("; its data is lost"))
		}
		p.Line(line...)
	}
	if len(hooks) > 0 {
		p.Paragraph(report.Plain.Of("  "), text.Count(len(hooks), "hook")+" of Helm: "+text.Abridged(hooks, 3))
	}
}

// writeStandIns says each reason once.
func (r *Report) writeStandIns(p *report.Printer, verbose bool) {
	var reasons []string
	objects := map[string][]string{}
	for _, note := range r.StandIns {
		if objects[note.Reason] = append(objects[note.Reason], note.Object); len(objects[note.Reason]) == 1 {
			reasons = append(reasons, note.Reason)
		}
	}
	for _, reason := range reasons {
		shown := 3
		if verbose {
			shown = len(objects[reason])
		}
		p.Paragraph(report.Plain.Of("  "), text.Abridged(objects[reason], shown)+": "+reason)
	}
}

func describeFailure(f *standin.Failure) string {
	held := fmt.Sprintf("%s was held unhealthy (%s)", f.Object, text.Abridged(f.Held, 3))
	switch {
	case len(f.Held) == 0:
		return f.Object + " applied nothing that can be unhealthy, so nothing was held."
	case f.ReadyMeanwhile:
		return held + ". Flux never noticed: it was Ready all the while, and what depends on it went ahead."
	case !f.Seen:
		return held + ". Flux saw no failure of it."
	case f.Recovered:
		return held + " until Flux saw it fail. Once healed, it recovered."
	}
	return held + " until Flux saw it fail. It was healed, but did not recover."
}
