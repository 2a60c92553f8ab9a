package diff

import (
	"fmt"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

// markdown returns one pull-request comment. Findings come first, then every object's name, and fields take what room is left.
func (r *Result) markdown(options report.Options) string {
	const closing = 200
	findingsRoom := report.CommentLimit - closing - 1000
	if len(r.Changes) > 0 {
		findingsRoom = report.CommentLimit * 2 / 3
	}
	var out strings.Builder
	out.WriteString(report.Markdown("fluxgate diff", r.Report, options, findingsRoom))
	fmt.Fprintf(&out, "\n### Changes\n\n%s\n\n", report.MarkdownText(r.headline()))

	if len(r.Upgrades) > 0 {
		fmt.Fprintf(&out, "%s:\n\n", upgradesHeading)
		for _, line := range r.upgradeLines(false) {
			fmt.Fprintf(&out, "- %s\n", report.MarkdownText(line))
		}
		out.WriteString("\n")
	}
	sections := r.sections(options.Verbose)
	room := report.CommentLimit - closing - out.Len()
	spare := room
	for _, section := range sections {
		spare -= len(section.markdown(new(0), room, options.Verbose, new(0)))
	}
	shortened := 0
	for _, section := range sections {
		block := section.markdown(&spare, room, options.Verbose, &shortened)
		room -= len(block)
		out.WriteString(block)
	}
	if shortened > 0 {
		fmt.Fprintf(&out, "_%s did not fit in full. Use `--format html` or `--format text` for all._\n", text.Count(shortened, "change"))
	}
	return out.String()
}

// markdown returns at most room bytes. It spends spare on fields, and adds to shortened the changes that it could not show whole.
func (s *section) markdown(spare *int, room int, verbose bool, shortened *int) string {
	const end = "</details>\n\n"
	start := fmt.Sprintf("<details><summary>In %s: %s</summary>\n\n", report.MarkdownText(s.clusters), s.tally)
	if room -= len(start) + len(end); room < 0 {
		*shortened += len(s.changes) + len(s.relabelled)
		return ""
	}
	var body strings.Builder
	add := func(block string) bool {
		fits := body.Len()+len(block) <= room
		if fits {
			body.WriteString(block)
		}
		return fits
	}
	for _, change := range s.changes {
		whole := add(fmt.Sprintf("**%s** %s %s\n\n", change.Action, report.MarkdownCode(change.Object), report.MarkdownText(change.aside())))
		if whole && len(change.Fields) > 0 {
			whole = false
			if *spare > 0 {
				fields := report.MarkdownBlock("diff", strings.Join(change.lines(verbose), "\n")) + "\n"
				if whole = len(fields) <= *spare && add(fields); whole {
					*spare -= len(fields)
				}
			}
		}
		if !whole {
			*shortened++
		}
	}
	for _, folded := range s.relabelled {
		if !add("**changed** " + report.MarkdownText(folded.String()) + "\n\n") {
			*shortened++
		}
	}
	return start + body.String() + end
}
