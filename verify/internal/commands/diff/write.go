package diff

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

const (
	// shownLines and shownNewLines bound what is printed of a changed and of a created object, unless verbose.
	shownLines, shownNewLines = 60, 12
	// widestLine is the most characters of one line that are printed, unless verbose.
	widestLine = 240
)

// Write prints the result in one of report.Formats. Those that CI systems read hold only the findings.
func (r *Result) Write(w io.Writer, format string, options report.Options) error {
	switch format {
	case "text":
		return r.writeText(w, options)
	case "json":
		return report.WriteJSON(w, r)
	case "markdown":
		_, err := io.WriteString(w, r.markdown(options))
		return err
	case "html":
		page := report.Page{Command: "diff", Subject: "against " + r.Base.String(), Report: r.Report, Plans: r.Plans}
		for _, change := range r.folded(options.Verbose) {
			page.Changes = append(page.Changes, report.Change{
				Action: string(change.Action), Object: change.Object, Clusters: change.Clusters, Note: change.aside(), Lines: change.lines(true),
			})
		}
		for _, upgrade := range r.Upgrades {
			page.Changes = append(page.Changes, report.Change{Action: "upgraded", Object: upgrade.Release, Clusters: upgrade.Clusters, Note: upgrade.Reason})
		}
		return report.WriteHTML(w, page, options)
	}
	return report.Write(w, format, r.Report, options)
}

// section is the changes that the same clusters share.
type section struct {
	clusters string
	changes  []Change
	// tally counts the objects, which changes does not once it is folded.
	tally string
	// relabelled counts, for each release, the objects left out because only their chart's version labels change.
	relabelled []relabelling
}

type relabelling struct {
	applier string
	objects int
}

func (r relabelling) String() string {
	return fmt.Sprintf("%s of %s: only the labels that name a version change", text.Count(r.objects, "object"), r.applier)
}

func (r *Result) sections(verbose bool) []*section {
	var sections []*section
	for i, change := range r.Changes {
		if i == 0 || !slices.Equal(change.Clusters, r.Changes[i-1].Clusters) {
			names := report.Clusters(change.Clusters, r.Summary.Clusters)
			if verbose {
				names = strings.Join(change.Clusters, ", ")
			}
			sections = append(sections, &section{clusters: names})
		}
		current := sections[len(sections)-1]
		switch last := len(current.relabelled) - 1; {
		case verbose || !change.onlyRelabels():
			current.changes = append(current.changes, change)
		case last >= 0 && current.relabelled[last].applier == change.Applier:
			current.relabelled[last].objects++
		default:
			current.relabelled = append(current.relabelled, relabelling{change.Applier, 1})
		}
	}
	for _, current := range sections {
		if current.tally = tally(current.changes, current.relabelled); !verbose {
			current.changes = foldShared(current.changes)
		}
	}
	return sections
}

// folded returns the changes with those shown once that many objects share, unless verbose.
func (r *Result) folded(verbose bool) (changes []Change) {
	if verbose {
		return r.Changes
	}
	for rest := r.Changes; len(rest) > 0; {
		end := slices.IndexFunc(rest, func(change Change) bool { return !slices.Equal(change.Clusters, rest[0].Clusters) })
		if end < 0 {
			end = len(rest)
		}
		changes, rest = append(changes, foldShared(rest[:end])...), rest[end:]
	}
	return changes
}

// onlyRelabels is true for most objects of an upgraded chart. A pod template's labels do not count: they restart pods.
func (c Change) onlyRelabels() bool {
	return c.Action == Changed && c.Note == "" && strings.HasPrefix(c.Applier, "HelmRelease/") && !slices.ContainsFunc(c.Fields, func(field Field) bool {
		return !slices.Contains([]string{`metadata.labels["helm.sh/chart"]`, `metadata.labels["app.kubernetes.io/version"]`, "metadata.labels.chart"}, field.Path)
	})
}

func (c Change) aside() string {
	if c.sharers != nil {
		return "alike: " + text.Abridged(c.sharers, namedSharers)
	}
	by := "by " + c.Applier
	if c.Target != "" {
		by += " on " + c.Target
	}
	return strings.TrimSuffix(by+"; "+c.Note, "; ")
}

// lines returns the change's fields as a diff.
func (c Change) lines(verbose bool) []string {
	var lines []string
	for _, field := range c.Fields {
		mark := field.Lines[0][:2]
		oneWay := !slices.ContainsFunc(field.Lines, func(line string) bool { return line[:2] != mark })
		if field.scalar {
			for _, line := range field.Lines {
				lines = append(lines, line[:2]+field.Path+": "+line[2:])
			}
			continue
		}
		if !oneWay {
			mark = "  "
		}
		lines = append(lines, mark+field.Path+":")
		for _, line := range field.Lines {
			lines = append(lines, line[:2]+"  "+line[2:])
		}
	}
	if verbose {
		return lines
	}
	limit := shownLines
	if c.Action == Created {
		limit = shownNewLines
	}
	if len(lines) > limit+1 {
		lines = append(lines[:limit], fmt.Sprintf("  ... %d more lines; --verbose shows all", len(lines)-limit))
	}
	for i, line := range lines {
		if characters := []rune(line); len(characters) > widestLine {
			lines[i] = string(characters[:widestLine]) + "..."
		}
	}
	return lines
}

// tally is "2 changed, 1 created".
func tally(changes []Change, relabelled []relabelling) string {
	counts := map[Action]int{}
	for _, change := range changes {
		counts[change.Action]++
	}
	for _, folded := range relabelled {
		counts[Changed] += folded.objects
	}
	var parts []string
	for _, action := range actions {
		if counts[action] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[action], action))
		}
	}
	return strings.Join(parts, ", ")
}

func (r *Result) headline() string {
	if len(r.Changes) == 0 {
		return fmt.Sprintf("No object changes in %s against %s", text.Count(r.Summary.Clusters, "cluster"), r.Base)
	}
	affected := map[string]bool{}
	for _, change := range r.Changes {
		for _, cluster := range change.Clusters {
			affected[cluster] = true
		}
	}
	return fmt.Sprintf("%s in %d of %s against %s", tally(r.Changes, nil), len(affected), text.Count(r.Summary.Clusters, "cluster"), r.Base)
}

func (r *Result) writeText(w io.Writer, options report.Options) error {
	p := report.NewPrinter(options)
	colours := map[Action]report.Style{Deleted: report.Red, Recreated: report.Red, Orphaned: report.Yellow, Changed: report.Yellow, Created: report.Green}
	marks := map[byte]report.Style{'-': report.Red, '+': report.Green, ' ': report.Dim}
	for _, section := range r.sections(options.Verbose) {
		p.Line(report.Bold.Of("In " + section.clusters))
		for _, change := range section.changes {
			p.Line(colours[change.Action].Bold().Of("  "+string(change.Action)+" "), report.Bold.Of(change.Object), report.Dim.Of("  "+change.aside()))
			for _, line := range change.lines(options.Verbose) {
				p.Line(marks[line[0]].Of("    " + line))
			}
		}
		for _, folded := range section.relabelled {
			p.Line(colours[Changed].Bold().Of("  changed "), report.Plain.Of(folded.String()))
		}
		p.Line()
	}
	if len(r.Upgrades) > 0 {
		p.Line(report.Bold.Of(upgradesHeading))
		for _, line := range r.upgradeLines(options.Verbose) {
			p.Line(report.Plain.Of("  " + line))
		}
		p.Line()
	}
	p.Findings(r.Findings, r.Summary.Clusters)
	p.Unchecked(r.Unchecked, r.Summary.Clusters)
	p.Line(report.Dim.Of(r.headline()))
	p.Verdict(r.Report)
	return p.Flush(w)
}
