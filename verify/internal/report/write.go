package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// Formats are the values of --format that Write accepts.
var Formats = []string{"text", "json", "sarif", "junit", "github", "markdown", "html"}

// Options says how to print a report.
type Options struct {
	// Root is the repo's root. Paths are printed so that they open from the working directory,
	// and source lines are read below it. When empty, paths stay as they are and no source is shown.
	Root   string
	Colour bool
	// Width is the column at which text wraps. Zero means never.
	Width int
	// Strict makes warnings fail and Complete makes unchecked entries fail. What fails is listed in full.
	Strict, Complete bool
	// Required lists the ids of the unchecked entries that fail even without Complete.
	Required []string
	// Verbose lists everything in full.
	Verbose bool
	// Rules describes the rules by id. It may be nil.
	Rules map[string]Rule
	// ToolVersion is fluxgate's own version.
	ToolVersion string
}

// Rule describes a rule to the reader.
type Rule struct{ Summary, Explanation string }

// CheckFormat refuses a format that Write does not know, so that a command can do so before its work.
func CheckFormat(format string) error {
	if slices.Contains(Formats, format) {
		return nil
	}
	return fmt.Errorf("unknown format %q: use one of %s", format, strings.Join(Formats, ", "))
}

// Write prints the report in one of Formats.
func Write(w io.Writer, format string, r *Report, opts Options) error {
	r = r.normalised()
	switch format {
	case "text":
		return writeText(w, r, opts)
	case "json":
		return WriteJSON(w, r)
	case "sarif":
		return writeSARIF(w, r, opts)
	case "junit":
		return writeJUnit(w, r, opts)
	case "github":
		return writeGitHub(w, r, opts)
	case "markdown":
		_, err := io.WriteString(w, Markdown("fluxgate verify", r, opts, CommentLimit))
		return err
	case "html":
		return WriteHTML(w, Page{Command: "verify", Report: r, Plans: r.Plans}, opts)
	default:
		return CheckFormat(format)
	}
}

// normalised returns a copy that is merged, sorted and counted, with no nil list.
func (r *Report) normalised() *Report {
	out := *r
	out.Version = Version
	out.Entries = append([]Entry{}, r.Entries...)
	out.Findings = finding.Merge(r.Findings)
	out.Unchecked = finding.MergeUnchecked(r.Unchecked)
	out.Tally()
	return &out
}
