package resolve

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/load/render"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// reportIdleChart reports a chart with nothing in it, or else the values that it never reads.
func (r *release) reportIdleChart() {
	chart := r.applier.Chart.Name
	if empty := r.rendered.Empty; empty != nil {
		fix := "Put its manifests in templates/, and let no ignore rule cover them."
		if empty.Stray != "" {
			fix = fmt.Sprintf("Rename its directory %s to templates.", empty.Stray)
		}
		r.problem(ruleid.ChartEmpty, r.chart.finding(fmt.Sprintf("the chart %s has no templates, so the release installs nothing and still turns Ready", chart), fix, "chart"))
		return
	}
	for _, unread := range r.rendered.Unread {
		var at []any
		for _, key := range unread.Path {
			at = append(at, key)
		}
		field, inline := r.values.fieldOf(at)
		written := strings.Join(unread.Path, ".")
		found := r.applier.Object.Finding(fmt.Sprintf("the chart %s never reads the value %s", chart, written), unreadFix(unread), field...)
		found.About, found.Cause = written, chart
		// A ConfigMap of values often serves many charts, each of which reads a part.
		isSlip := len(unread.Meant) == 1 && len(unread.Meant[0]) == len(at)
		if len(unread.Meant) == 0 && !unread.Wraps || !inline && !isSlip && r.sharesValues(field) {
			found.Severity, found.Cause = finding.Note, "unread"
		}
		if meant := unread.Meant; inline && isSlip && slices.Equal(meant[0][:len(at)-1], unread.Path[:len(at)-1]) {
			found = found.MendedBy(r.applier.Object.Rename(meant[0][len(at)-1], field...))
		}
		r.problem(ruleid.ValuesUnread, found)
	}
}

// fieldOf returns the field of the HelmRelease that gives a value: the value itself if it is inline, else its valuesFrom entry.
func (v *mergedValues) fieldOf(at []any) (field []any, inline bool) {
	for i, document := range slices.Backward(v.documents) {
		if len(at) > 0 && fieldpath.Get(v.inline, at...) == nil && fieldpath.Get(document, at...) != nil {
			return []any{"spec", "valuesFrom", i}, false
		}
	}
	return slices.Concat([]any{"spec", "values"}, at), true
}

// sharesValues goes by the name: an object that is one release's own is named after it.
func (r *release) sharesValues(entry []any) bool {
	name := fieldpath.Text(r.applier.Object.Object, append(slices.Clip(entry), "name")...)
	return !strings.Contains(name, r.applier.Name()) && !strings.Contains(name, r.applier.Chart.Name)
}

func unreadFix(unread render.Unread) string {
	var paths []string
	for _, path := range unread.Meant {
		paths = append(paths, strings.Join(path, "."))
	}
	switch {
	case unread.Wraps:
		return "Move the keys below it up one level."
	case len(paths) == 1:
		return "Write it as " + paths[0] + "."
	case len(paths) > 1:
		return "Move it to where the chart reads it: " + text.Abridged(paths, 3) + "."
	}
	return "Remove it, or look in the chart's values.yaml for the key that took its place."
}
