package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// writeGitHub prints GitHub Actions workflow commands: an annotation a finding, and one a reason for being unchecked.
func writeGitHub(w io.Writer, r *Report, opts Options) error {
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	paths := fromCheckout(opts.Root)
	var out strings.Builder
	counts := map[string]int{}
	annotate := func(level string, at finding.Position, title, message string) {
		// GitHub shows ten annotations of a level. The rest are only in the log, which leaves out their properties.
		const shown = 10
		if counts[level]++; counts[level] > shown && at.File != "" {
			message = fmt.Sprintf("%s:%d: %s: %s", Printable(paths.file(at.File)), max(at.Line, 1), title, message)
		}
		out.WriteString("::" + level + " ")
		if at.File != "" {
			fmt.Fprintf(&out, "file=%s,line=%d,", property.Replace(Printable(paths.file(at.File))), max(at.Line, 1))
		}
		fmt.Fprintf(&out, "title=%s::%s\n", property.Replace(Printable(title)), data.Replace(message))
	}
	for _, found := range r.Findings {
		level := "notice"
		switch {
		case fails(found.Severity, opts.Strict):
			level = "error"
		case found.Severity == finding.Warning:
			level = "warning"
		}
		annotate(level, found.Position, found.Rule, describe(found, r.Summary.Clusters))
	}
	failing, _, rest := opts.splitUnchecked(r.Unchecked)
	for _, group := range append(byLikeReason(failing), byLikeReason(rest)...) {
		level := "notice"
		if opts.failsOn(group[0]) {
			level = "error"
		}
		const listed = 10
		entry := finding.Finding{Message: reasonOf(group), Fix: fixesOf(group), Object: text.Abridged(objectsOf(group), listed)}
		annotate(level, finding.Position{}, "unchecked", describe(entry, 0))
	}
	fmt.Fprintf(&out, "%s\n%s\n", scope(r.Summary), verdict(r, opts))
	_, err := io.WriteString(w, out.String())
	return err
}

// describe is a finding as plain lines, for formats that keep its rule and place elsewhere.
func describe(found finding.Finding, clusters int) string {
	lines := printableLines(found.Message)
	if found.Object != "" {
		lines = append(lines, "Object: "+Printable(found.Object))
	}
	if len(found.Clusters) > 0 {
		lines = append(lines, "Clusters: "+Printable(Clusters(found.Clusters, clusters)))
	}
	lines = append(lines, printableLines(found.Detail)...)
	if found.Fix != "" {
		lines = append(lines, "Fix: "+printableBlock(found.Fix))
	}
	return strings.Join(lines, "\n")
}
