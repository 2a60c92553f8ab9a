package report

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// How much is shown without --verbose, so that a large healthy repo fits on a screen or two.
const (
	entriesShown = 8
	// fewFindings is the number of warnings and notes up to which each is shown in full.
	fewFindings = 8
	// placesShown is the number of further places listed after a rule's first finding.
	placesShown  = 2
	reasonsShown = 6
	objectsShown = 2
	// screenful is the number of lines after which an error is taken to be out of sight.
	screenful = 30
)

func writeText(w io.Writer, r *Report, opts Options) error {
	p := NewPrinter(opts)
	p.Entries(r.Entries)
	p.Findings(r.Findings, r.Summary.Clusters)
	p.Unchecked(r.Unchecked, r.Summary.Clusters)
	p.recall(r.Findings)
	if hint := mendable(r.Findings); hint != "" {
		p.Line(Green.Of(hint))
	}
	p.Line(Dim.Of(scope(r.Summary)))
	p.Verdict(r)
	return p.Flush(w)
}

// Entries says which directories were taken for clusters, and why.
func (p *Printer) Entries(entries []Entry) {
	if len(entries) == 0 {
		return
	}
	shown := entries
	if !p.opts.Verbose && len(entries) > entriesShown+1 {
		shown, p.shortened = entries[:entriesShown], true
	}
	nameWidth, pathWidth := 0, 0
	for _, entry := range shown {
		nameWidth = max(nameWidth, utf8.RuneCountInString(entry.Cluster))
		pathWidth = max(pathWidth, utf8.RuneCountInString(entry.Path))
	}
	p.Line(Bold.Of("Entries"))
	for _, entry := range shown {
		p.Line(Plain.Of(fmt.Sprintf("  %-*s  ", nameWidth, entry.Cluster)),
			Cyan.Of(fmt.Sprintf("%-*s  ", pathWidth, entry.Path)), Dim.Of(entry.Reason))
	}
	if hidden := len(entries) - len(shown); hidden > 0 {
		p.Line(Dim.Of(fmt.Sprintf("  and %d more", hidden)))
	}
	p.Line()
}

// Findings prints merged findings, each followed by an empty line; clusters is the number in the whole run.
// Those that fail the run come first and in full. The rest are grouped by rule.
func (p *Printer) Findings(findings []finding.Finding, clusters int) {
	failing, rest := partition(findings, p.opts.Strict)
	for _, found := range failing {
		p.finding(found, clusters)
	}
	p.lastFailing = p.lines
	for _, group := range byRule(rest) {
		if p.opts.Verbose || len(rest) <= fewFindings || len(group) == 1 {
			for _, found := range group {
				p.finding(found, clusters)
			}
			continue
		}
		p.group(group, clusters)
	}
}

func (p *Printer) finding(found finding.Finding, clusters int) {
	p.Line(p.heading(found)...)
	p.body(found, clusters)
	p.Line()
}

func (p *Printer) body(found finding.Finding, clusters int) {
	if subject := p.subject(found.Object, found.Clusters, clusters); len(subject) > 0 {
		p.Line(subject...)
	}
	p.Paragraph(Plain.Of("  "), found.Message)
	if p.opts.Verbose || fails(found.Severity, p.opts.Strict) {
		for _, line := range p.sources.behind(found, 0) {
			// A finding about a whole object points at its first line, which says nothing.
			if line.Text != "" && !strings.HasPrefix(line.Text, "apiVersion:") {
				p.Line(Dim.Of(fmt.Sprintf("    %d | ", line.Number)), Plain.Of(strings.TrimSpace(line.Text)))
			}
		}
	}
	for _, line := range printableLines(found.Detail) {
		p.Line(Dim.Of("    | "), Plain.Of(line))
	}
	p.Paragraph(Green.Of("  fix: "), found.Fix)
	for _, place := range found.Also {
		if p.opts.Verbose {
			p.Line(Dim.Of("  also "), Cyan.Of(p.paths.place(place.Position)), Plain.Of("  "+place.Object))
		}
		if p.opts.Verbose && place.Message != "" {
			p.Paragraph(Plain.Of("    "), place.Message)
			p.Paragraph(Green.Of("    fix: "), place.Fix)
		}
	}
}

// group shows a rule's first finding, and where the next few are.
func (p *Printer) group(group []finding.Finding, clusters int) {
	p.shortened = true
	first := group[0]
	first.Detail = ""
	p.Line(append(p.heading(first), Dim.Of(fmt.Sprintf("  1 of %d", len(group))))...)
	p.body(first, clusters)
	places := groupBy(group, func(f finding.Finding) finding.Place { return finding.Place{Object: f.Object, Position: f.Position} })[1:]
	places = places[:min(len(places), placesShown)]
	for i, place := range places {
		line := []Span{Dim.Of("  also "), Cyan.Of(p.paths.place(place[0].Position)), Plain.Of("  " + place[0].Object)}
		if hidden := len(group) - 1 - len(places); hidden > 0 && i == len(places)-1 {
			line = append(line, Dim.Of(fmt.Sprintf("  and %d more", hidden)))
		}
		p.Line(line...)
	}
	p.Line()
}

// recall names the first failing findings again, for when they have scrolled away.
func (p *Printer) recall(findings []finding.Finding) {
	const recalled = 5
	failing, _ := partition(findings, p.opts.Strict)
	if len(failing) == 0 || p.lines-p.lastFailing < screenful {
		return
	}
	p.Line(Bold.Of("Failing, in full above"))
	for _, found := range failing[:min(len(failing), recalled)] {
		p.Line(append([]Span{Plain.Of("  ")}, p.heading(found)...)...)
	}
	if len(failing) > recalled {
		p.Line(Dim.Of(fmt.Sprintf("  and %d more", len(failing)-recalled)))
	}
	p.Line()
}

func (p *Printer) heading(found finding.Finding) []Span {
	style := Red
	switch found.Severity {
	case finding.Warning:
		style = Yellow
	case finding.Note:
		style = Blue
	}
	spans := []Span{style.Bold().Of(string(found.Severity)), Bold.Of(" " + found.Rule)}
	if place := p.paths.place(found.Position); place != "" {
		spans = append(spans, Plain.Of("  "), Cyan.Of(place))
	}
	return spans
}

// subject is the object and its clusters, indented.
func (p *Printer) subject(object string, names []string, clusters int) []Span {
	var spans []Span
	if object != "" {
		spans = append(spans, Plain.Of("  "+object))
	}
	switch {
	case len(names) == 0:
	case p.opts.Verbose:
		spans = append(spans, Dim.Of("  in "+strings.Join(names, ", ")))
	default:
		spans = append(spans, Dim.Of("  in "+Clusters(names, clusters)))
	}
	return spans
}

// Unchecked prints what could not be judged, grouped by reason; clusters is the number in the whole run.
func (p *Printer) Unchecked(entries []finding.Unchecked, clusters int) {
	failing, accepted, rest := p.opts.splitUnchecked(entries)
	p.reasons(failing, clusters, true)
	p.reasons(rest, clusters, p.opts.Verbose)
	for _, group := range groupBy(accepted, func(u finding.Unchecked) [2]string { return [2]string{string(u.ID), u.Accepted} }) {
		p.Paragraph(Dim.Of("accepted "), fmt.Sprintf("%d unchecked as %s: %s", len(group), group[0].ID, group[0].Accepted))
		for _, entry := range group {
			if subject := p.subject(entry.Object, entry.Clusters, clusters); p.opts.Verbose && len(subject) > 0 {
				p.Line(subject...)
			}
		}
		p.Line()
	}
}

func (p *Printer) reasons(entries []finding.Unchecked, clusters int, all bool) {
	groups := byReason(entries)
	if !all {
		groups = byLikeReason(entries)
	}
	shown := groups
	if !all && len(groups) > reasonsShown+1 {
		shown, p.shortened = groups[:reasonsShown], true
	}
	remaining := len(entries)
	for _, group := range shown {
		remaining -= len(group)
		reason := reasonOf(group)
		if id := group[0].ID; id != "" {
			reason += " [" + string(id) + "]"
		}
		p.Paragraph(Magenta.Bold().Of("unchecked "), reason)
		if objects := objectsOf(group); all || len(objects) <= 1 {
			for _, entry := range group {
				if subject := p.subject(entry.Object, entry.Clusters, clusters); len(subject) > 0 {
					p.Line(subject...)
				}
			}
		} else {
			p.shortened = p.shortened || len(objects) > objectsShown+1
			p.Paragraph(Plain.Of("  "), Printable(text.Abridged(objects, objectsShown)))
		}
		p.Paragraph(Green.Of("  fix: "), fixesOf(group))
		p.Line()
	}
	if remaining > 0 {
		p.Line(Magenta.Bold().Of("unchecked "), Plain.Of(fmt.Sprintf("%d more, for %d other reasons", remaining, len(groups)-len(shown))))
		p.Line()
	}
}

// Verdict prints the closing line from the report's summary.
func (p *Printer) Verdict(r *Report) {
	style := Green
	switch {
	case r.Fails(p.opts.Strict, p.opts.Complete, p.opts.Required...):
		style = Red
	case r.Summary.Unchecked > 0 || r.Summary.Warnings > 0:
		style = Yellow
	}
	spans := []Span{style.Bold().Of(verdict(r, p.opts))}
	if p.shortened {
		spans = append(spans, Dim.Of("  (--verbose lists all)"))
	}
	p.Line(spans...)
}
