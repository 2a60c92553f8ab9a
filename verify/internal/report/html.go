package report

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/plan"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

//go:embed page
var pageFiles embed.FS

// Page is what the HTML page shows. A section with nothing in it is left out.
type Page struct {
	// Command is verify, diff or plan.
	Command string
	// Subject is shown beside the command, such as the base revision.
	Subject string
	// Report is nil for a plan.
	Report *Report
	// Plans hold the graph of each cluster.
	Plans   []*plan.Plan
	Changes []Change
}

// Change is what a merge does to one object, in the clusters where it does the same.
type Change struct {
	// Action is created, changed or deleted. Any other word is shown as it is.
	Action   string
	Object   string
	Clusters []string
	// Note says more in a few words, such as what applies the object.
	Note string
	// Lines are the difference, with secrets already masked. A leading + or - colours a line.
	Lines []string
}

// WriteHTML prints one page that needs no other file and no network.
func WriteHTML(w io.Writer, page Page, opts Options) error {
	read := func(name string) string {
		// The files are embedded, so reading cannot fail.
		content, _ := pageFiles.ReadFile("page/" + name)
		return string(content)
	}
	style, script := read("style.css"), read("dom.js")+read("edges.js")+read("graph.js")+read("step.js")+read("filters.js")
	layout, err := template.New("page").Funcs(template.FuncMap{
		"text": printableBlock, "count": text.Count, "lineClass": lineClass,
		"atBackticks": atBackticks, "odd": func(n int) bool { return n%2 == 1 },
	}).Parse(read("page.html"))
	if err != nil {
		return err
	}
	view := newView(page, opts)
	view.Style, view.Script = template.CSS(style), template.JS(script)
	// Should escaping ever slip, the browser still runs only this script and fetches nothing.
	view.Policy = "default-src 'none'; img-src data:; style-src " + hashSource(style) + "; script-src " + hashSource(script)
	var out bytes.Buffer
	if err := layout.Execute(&out, view); err != nil {
		return err
	}
	_, err = out.WriteTo(w)
	return err
}

func hashSource(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func lineClass(line string) string {
	switch {
	case strings.HasPrefix(line, "+"):
		return "added"
	case strings.HasPrefix(line, "-"):
		return "removed"
	default:
		return ""
	}
}

// excerpt is the source shown with a finding or a step. It is empty when the line itself may not be shown.
func excerpt(lines []sourceLine, at finding.Position) []sourceLine {
	var shown []sourceLine
	for _, line := range lines {
		if line.Hidden && line.Number == at.Line {
			return nil
		}
		if len(shown) > 0 || line.Text != "" {
			shown = append(shown, line)
		}
	}
	for len(shown) > 0 && shown[len(shown)-1].Text == "" {
		shown = shown[:len(shown)-1]
	}
	return shown
}
