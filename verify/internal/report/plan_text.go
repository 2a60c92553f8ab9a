package report

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/plan"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
)

// PlanText prints the waves of a plan or, if it has a failure, what follows from that.
func PlanText(w io.Writer, p *plan.Plan, opts Options) error {
	view := planView{NewPrinter(opts), shortNames(p)}
	if p.Failure != nil {
		view.failure(p)
	} else {
		view.waves(p)
	}
	view.Line()
	view.Line(Dim.Of("This is a model of Flux's behaviour, not a run."))
	return view.Flush(w)
}

type planView struct {
	*Printer
	names map[string]string
}

// shortNames gives each step its bare name where that is unique.
func shortNames(p *plan.Plan) map[string]string {
	counts := map[string]int{}
	for _, step := range p.Steps {
		counts[step.Name]++
	}
	names := map[string]string{}
	for _, step := range p.Steps {
		if names[step.ID] = step.ID; counts[step.Name] == 1 {
			names[step.ID] = step.Name
		}
	}
	return names
}

func (v planView) field(label, text string) {
	v.Paragraph(Dim.Of(fmt.Sprintf("      %-9s", label)), Printable(text))
}

func (v planView) waves(p *plan.Plan) {
	count := 0
	for _, step := range p.Steps {
		count = max(count, step.Wave)
	}
	v.Line(Bold.Of("Cold start of "+p.Cluster), Plain.Of(": "+text.Count(len(p.Steps), "step")+" in "+text.Count(count, "wave")))
	wave := -1
	for _, step := range p.Steps {
		if step.Wave != wave {
			wave = step.Wave
			v.Line()
			v.Line(Bold.Of(waveTitle(wave)))
		}
		v.step(step)
	}
	if chain := p.LongestChain; chain.Seconds > 0 {
		timeouts := map[string]int{}
		for _, step := range p.Steps {
			timeouts[step.ID] = step.TimeoutSeconds
		}
		var links []string
		for _, id := range chain.Steps {
			links = append(links, fmt.Sprintf("%s (%s)", v.names[id], seconds(timeouts[id])))
		}
		v.Line()
		v.Line(Bold.Of("Longest chain of timeouts"), Plain.Of(": "+seconds(chain.Seconds)))
		v.Paragraph(Plain.Of("  "), Printable(strings.Join(links, " -> ")))
	}
}

func waveTitle(wave int) string {
	if wave == 0 {
		return "Never starts"
	}
	return fmt.Sprintf("Wave %d", wave)
}

func seconds(count int) string { return text.Duration(time.Duration(count) * time.Second) }

func (v planView) step(step plan.Step) {
	style, signal := describeSignal(step)
	spans := []Span{Plain.Of("  " + step.ID + "  "), style.Of(signal)}
	if step.TimeoutSeconds > 0 {
		spans = append(spans, Dim.Of(", up to "+seconds(step.TimeoutSeconds)))
	}
	v.Line(spans...)
	var plain []string
	var explained []plan.Wait
	for _, wait := range step.StartsAfter {
		switch {
		case wait.Via == plan.ViaParent && len(step.StartsAfter) == 1:
			plain = append(plain, v.names[wait.ID]+" applies it")
		case len(wait.Why) > 0:
			explained = append(explained, wait)
		case wait.Via != plan.ViaParent:
			plain = append(plain, v.names[wait.ID])
		}
	}
	if len(plain) > 0 {
		v.field("after", strings.Join(plain, ", "))
	}
	for _, wait := range explained {
		v.field("after", v.names[wait.ID]+", for "+text.Abridged(wait.Why, 3))
	}
	for _, race := range step.Races {
		v.field("races", v.names[race.ID]+", for "+text.Abridged(race.Why, 3))
	}
	if len(step.ReadyAfter) > 0 {
		var names []string
		for _, wait := range step.ReadyAfter {
			names = append(names, v.names[wait.ID])
		}
		v.field("awaits", text.Abridged(names, 6))
	}
	if step.Stuck != "" {
		v.Paragraph(Red.Of("      stuck    "), Printable(step.Stuck))
	}
}

func describeSignal(step plan.Step) (Style, string) {
	var parts []string
	add := func(label string, kinds []string) {
		if len(kinds) > 0 {
			parts = append(parts, label+" "+text.Abridged(kinds, 4))
		}
	}
	style := Dim
	switch step.Signal {
	case plan.SignalApplied:
		return style, "Ready once applied"
	case plan.SignalUnknown:
		parts = append(parts, "content not at hand")
	case plan.SignalBuiltIn:
		parts = append(parts, "built-in checks")
	case plan.SignalGated:
		style = Green
	case plan.SignalUngated:
		style = Yellow
	}
	add("no gate for", step.Ungated)
	add("gated on", step.Gated)
	add("exempts", step.Exempt)
	return style, strings.Join(parts, "; ")
}
