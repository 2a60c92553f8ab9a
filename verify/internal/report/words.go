package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
)

// Printable spells out the control characters in text, line breaks among them,
// so that it can neither move the cursor nor start a line of its own.
func Printable(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if !strings.ContainsFunc(text, isControl) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if isControl(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// isControl includes the marks that reorder text, which can make a line read as another.
func isControl(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\u2028' || r == '\u2029' || r == '\uFEFF'
}

// printableLines splits text at its line breaks and makes each line printable.
func printableLines(text string) []string {
	var lines []string
	for line := range strings.Lines(strings.TrimRight(text, "\r\n")) {
		line = strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")
		lines = append(lines, Printable(line))
	}
	return lines
}

// printableBlock is Printable for text that may keep its line breaks.
func printableBlock(text string) string { return strings.Join(printableLines(text), "\n") }

// atBackticks splits text so that the parts at odd indexes are those that stood between backticks.
func atBackticks(text string) []string {
	parts := strings.Split(text, "`")
	if len(parts)%2 == 0 || strings.Contains(text, "``") {
		return []string{text}
	}
	return parts
}

// shorten cuts text to at most limit characters.
func shorten(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit-1]) + "…"
}

// Clusters names a few of the total number of clusters, and counts the rest.
func Clusters(names []string, total int) string {
	const shown = 3
	if len(names) > shown && len(names) == total {
		return fmt.Sprintf("all %d clusters", total)
	}
	return text.Abridged(names, shown)
}

// scope says what was looked at.
func scope(s Summary) string {
	line := fmt.Sprintf("%s: %s, %s, %s (%d dry-run)", text.Count(s.Clusters, "cluster"),
		text.Count(s.Kustomizations, "Kustomization"), text.Count(s.Releases, "release"), text.Count(s.Objects, "object"), s.DryRun)
	if s.Gates > 0 {
		line += ", " + text.Count(s.Gates, "gate")
	}
	if s.Fixtures > 0 {
		line += " against " + text.Count(s.Fixtures, "fixture")
	}
	return line
}

// verdict is the closing sentence. It says "Passed" only when nothing was left unchecked.
func verdict(r *Report, opts Options) string {
	s := r.Summary
	counts := text.Count(s.Errors, "error") + ", " + text.Count(s.Warnings, "warning")
	if s.Notes > 0 {
		counts += ", " + text.Count(s.Notes, "note")
	}
	if s.Unchecked > 0 {
		counts += fmt.Sprintf(", %d unchecked", s.Unchecked)
	}
	failing, accepted, _ := opts.splitUnchecked(r.Unchecked)
	if len(accepted) > 0 {
		counts += fmt.Sprintf(" (%d accepted)", len(accepted))
	}
	if s.Ignored > 0 {
		counts += fmt.Sprintf(", %d ignored", s.Ignored)
	}
	switch {
	case r.Fails(false, false):
		return "Failed: " + counts
	case r.Fails(opts.Strict, false):
		return "Failed (--strict): " + counts
	case r.Fails(false, opts.Complete):
		return "Failed (--complete): " + counts
	case len(failing) > 0:
		return fmt.Sprintf("Failed (--require %s): %s", failing[0].ID, counts)
	case s.Unchecked > 0:
		return "No errors in what was checked: " + counts
	default:
		return "Passed: " + counts
	}
}
