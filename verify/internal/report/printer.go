package report

import (
	"io"
	"strings"
	"unicode/utf8"
)

// Style is how a piece of text looks on a terminal.
type Style string

// The styles, as parameters of the terminal's "select graphic rendition" sequence.
const (
	Plain   Style = ""
	Bold    Style = "1"
	Dim     Style = "2"
	Red     Style = "31"
	Green   Style = "32"
	Yellow  Style = "33"
	Blue    Style = "34"
	Magenta Style = "35"
	Cyan    Style = "36"
)

// Bold returns the style in bold.
func (s Style) Bold() Style {
	if s == Plain {
		return Bold
	}
	return Bold + ";" + s
}

// Span is text in one style.
type Span struct {
	Style Style
	Text  string
}

// Of returns text in this style.
func (s Style) Of(text string) Span { return Span{Style: s, Text: text} }

// Printer collects text for a terminal or a CI log. Whatever it is given stays text.
type Printer struct {
	opts    Options
	paths   pathPrefix
	sources *sources
	out     strings.Builder
	// shortened records that something was left for --verbose.
	shortened bool
	// lines counts those written, and lastFailing is the one on which the failing findings end.
	lines, lastFailing int
}

// NewPrinter returns an empty Printer.
func NewPrinter(opts Options) *Printer {
	return &Printer{opts: opts, paths: fromWorkingDir(opts.Root), sources: newSources(opts.Root)}
}

// Line adds one line. With no spans it is empty.
func (p *Printer) Line(spans ...Span) {
	blank := true
	for _, span := range spans {
		text := inert(Printable(span.Text), blank)
		blank = blank && strings.TrimSpace(text) == ""
		if p.opts.Colour && span.Style != Plain && text != "" {
			text = "\x1b[" + string(span.Style) + "m" + text + "\x1b[0m"
		}
		p.out.WriteString(text)
	}
	p.out.WriteByte('\n')
	p.lines++
}

// inert defuses what a CI runner would take for a command in its log: "::" first on a line, and "##[" or "##vso[" anywhere.
func inert(text string, startsLine bool) string {
	if startsLine && strings.HasPrefix(strings.TrimSpace(text), "::") {
		text = strings.Replace(text, "::", `\::`, 1)
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "##[", `##\[`), "##vso[", `##vso\[`)
}

// Paragraph adds text after a label, wrapped and with later lines indented to match.
func (p *Printer) Paragraph(label Span, text string) {
	indent := utf8.RuneCountInString(label.Text)
	for _, line := range printableLines(text) {
		for _, part := range wrap(line, p.opts.Width-indent) {
			p.Line(label, Plain.Of(part))
			label = Plain.Of(strings.Repeat(" ", indent))
		}
	}
}

// wrap breaks a line at spaces. It never breaks a word, so that paths stay clickable.
func wrap(line string, width int) []string {
	const narrowest = 30
	if width < narrowest {
		return []string{line}
	}
	var parts []string
	start, offset, used := 0, 0, 0
	for word := range strings.SplitAfterSeq(line, " ") {
		length := utf8.RuneCountInString(word)
		if used > 0 && used+length > width {
			parts = append(parts, strings.TrimRight(line[start:offset], " "))
			start, used = offset, 0
		}
		offset, used = offset+len(word), used+length
	}
	return append(parts, line[start:])
}

// Flush writes what was collected, and empties the Printer.
func (p *Printer) Flush(w io.Writer) error {
	_, err := io.WriteString(w, p.out.String())
	p.out.Reset()
	return err
}
