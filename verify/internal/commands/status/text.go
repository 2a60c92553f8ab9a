package status

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

const (
	// Helm appends its log to a failure. The JSON report and the bundle have the rest.
	mostLines   = 8
	longestLine = 600
)

// WriteJSON writes the report for programs.
func (r *Report) WriteJSON(out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(r)
}

// WriteText writes the report for people.
func (r *Report) WriteText(out io.Writer, colour bool) error {
	page := &page{report: r, colour: colour, printed: map[string]bool{}}
	for _, cause := range r.Causes {
		page.cause(cause)
	}
	page.longRetries()
	for _, unchecked := range r.Unchecked {
		page.line(0, page.paint(yellow, "unchecked")+" "+report.Printable(unchecked.Section))
		page.field(1, "error", unchecked.Error)
		if unchecked.More > 0 {
			page.line(1, "and "+text.Count(unchecked.More, "more failed read"))
		}
		page.field(1, "fix", unchecked.Fix)
		page.line(0, "")
	}
	for _, note := range r.Notes {
		page.field(0, "note", note)
	}
	if len(r.Notes) > 0 {
		page.line(0, "")
	}
	page.line(0, page.paint(bold, r.Headline()))
	s := r.Summary
	page.line(0, "Read "+strings.Join([]string{
		text.Count(s.Kustomizations, "Kustomization"), text.Count(s.Releases, "release"), text.Count(s.Sources, "source"), text.Count(s.Objects, "applied object"), text.Count(s.Pods, "pod"),
	}, ", ")+".")
	_, err := io.WriteString(out, page.text.String())
	return err
}

// Headline is the verdict in one line.
func (r *Report) Headline() string {
	headline := "Healthy."
	switch s := r.Summary; r.Health {
	case Unhealthy:
		parts := []string{text.Count(s.Causes, "cause")}
		for _, part := range []struct {
			number int
			what   string
		}{{s.Blocked, "blocked"}, {s.FalselyReady, "falsely Ready"}, {s.LongRetrying, "retrying for long"}, {s.Unchecked, "unchecked"}} {
			if part.number > 0 {
				parts = append(parts, fmt.Sprintf("%d %s", part.number, part.what))
			}
		}
		headline = "Unhealthy: " + strings.Join(parts, ", ") + "."
	case Incomplete:
		headline = "Incomplete: nothing that was read is broken, but " + text.Count(s.Unchecked, "section") + " could not be read."
	case Empty:
		headline = "Nothing to check: found no Kustomization and no HelmRelease."
	}
	if r.TimedOut {
		return "Timed out. " + headline
	}
	return headline
}

// The ANSI styles.
const (
	bold   = "1"
	red    = "1;31"
	yellow = "1;33"
)

type page struct {
	report *Report
	colour bool
	text   strings.Builder
	// printed holds the blocked objects already listed: under a second cause they are only counted.
	printed map[string]bool
}

func (p *page) cause(cause Cause) {
	p.line(0, p.paint(red, "cause")+" "+p.paint(bold, report.Printable(cause.Object))+": "+report.Printable(cause.Reason))
	p.details(1, cause.State, true)
	if len(cause.Alike) > 0 {
		shown := cause.Alike[:min(len(cause.Alike), 3)]
		text := strings.Join(shown, ", ")
		if more := len(cause.Alike) - len(shown); more > 0 {
			text += fmt.Sprintf(" and %d more", more)
		}
		p.field(1, "alike", text)
	}
	if len(cause.Blocked) == 0 && len(cause.FalselyReady) == 0 {
		p.field(1, "applied by", cause.AppliedBy)
	}
	repeated := 0
	for _, blocked := range cause.Blocked {
		// What waits directly is always named, so that no cause seems to stand alone.
		direct := blocked.WaitsFor == cause.Object
		if p.printed[blocked.Object] && !direct {
			repeated++
			continue
		}
		line := fmt.Sprintf("blocks %s: %s", blocked.Object, blocked.Reason)
		if !direct {
			line += ", waits for " + blocked.WaitsFor
		}
		p.line(1, report.Printable(line))
		if !p.printed[blocked.Object] {
			p.details(2, blocked.State, !onlyWaits(blocked.State))
		}
		p.printed[blocked.Object] = true
	}
	if repeated > 0 {
		p.line(1, fmt.Sprintf("blocks %d more, listed above", repeated))
	}
	for _, applier := range cause.FalselyReady {
		p.line(1, p.paint(yellow, "falsely Ready")+" "+report.Printable(applier))
	}
	p.line(0, "")
}

// onlyWaits reports a Flux object whose own words would just repeat the line above.
func onlyWaits(state State) bool {
	kind, _, _ := strings.Cut(state.Object, "/")
	return kind == kindKustomization.Kind || kind == kindHelmChart.Kind || kind == kindRelease.Kind && state.Reason != helmv2.InstallFailedReason && state.Reason != helmv2.UpgradeFailedReason
}

func (p *page) details(indent int, state State, withMessages bool) {
	p.field(indent, "gate", state.Clause)
	if withMessages {
		for _, message := range state.Messages {
			p.field(indent, "", message)
		}
	}
	p.field(indent, "event", state.Event)
	if state.Retrying != nil {
		p.line(indent, "retrying "+p.retrying(state.Retrying))
	}
	p.field(indent, "fix", state.Fix)
}

func (p *page) retrying(retrying *Retrying) string {
	return fmt.Sprintf("for at least %s, after %s", duration.HumanDuration(p.report.Time.Sub(retrying.Since)), text.Count(int(retrying.Failures), "failure"))
}

func (p *page) longRetries() {
	var lines []string
	add := func(state State) {
		if state.Retrying != nil && state.Retrying.Long {
			lines = append(lines, p.paint(yellow, "retrying")+" "+report.Printable(state.Object)+" "+p.retrying(state.Retrying))
		}
	}
	for _, cause := range p.report.Causes {
		add(cause.State)
		for _, blocked := range cause.Blocked {
			add(blocked.State)
		}
	}
	slices.Sort(lines)
	if lines = slices.Compact(lines); len(lines) > 0 {
		p.line(0, strings.Join(lines, "\n")+"\n")
	}
}

// field writes text from the cluster. Each line gets a lead, so none can pass for a line of ours or for a CI command.
func (p *page) field(indent int, label, content string) {
	lines := slices.DeleteFunc(strings.Split(content, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
	for i, line := range lines {
		lead := "| "
		if i == 0 && label != "" {
			lead = label + ": "
		}
		if i == mostLines {
			p.line(indent, lead+"... and "+text.Count(len(lines)-i, "more line"))
			return
		}
		if runes := []rune(line); len(runes) > longestLine {
			line = string(runes[:longestLine]) + " ..."
		}
		p.line(indent, lead+strings.TrimRight(report.Printable(line), " "))
	}
}

func (p *page) line(indent int, text string) {
	p.text.WriteString(strings.Repeat("  ", indent) + text + "\n")
}

func (p *page) paint(style, text string) string {
	if !p.colour {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}
