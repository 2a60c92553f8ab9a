package report

import (
	"fmt"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// CommentLimit is the size of a GitHub comment. GitHub counts characters, so counting bytes is safe.
const CommentLimit = 65536

// longestField keeps one finding from taking the room of all the others.
const longestField = 1500

// Markdown returns the report under a heading, in at most limit bytes. What fails comes first and the rest
// is folded; what does not fit is counted. A caller with more to say passes less than CommentLimit.
func Markdown(title string, r *Report, opts Options, limit int) string {
	r = r.normalised()
	const closing = 120
	page := &markdownPage{room: limit - closing, paths: fromCheckout(opts.Root), clusters: r.Summary.Clusters}
	page.add(fmt.Sprintf("## %s\n\n**%s**\n\n%s\n\n", MarkdownText(title), verdict(r, opts), scope(r.Summary)))

	failing, rest := partition(r.Findings, opts.Strict)
	for _, found := range failing {
		if page.omitted > 0 || !page.add(page.finding(found)) {
			page.omitted++
		}
	}
	for _, group := range byRule(rest) {
		// One rule's findings must not crowd out the other rules.
		const listed = 25
		shown := group
		if !opts.Verbose && len(group) > listed {
			shown = group[:listed]
		}
		var items []string
		for _, found := range shown {
			items = append(items, page.finding(found))
		}
		page.fold(fmt.Sprintf("%s: %s", text.Count(len(group), string(group[0].Severity)), MarkdownText(group[0].Rule)), items)
		page.omitted += len(group) - len(shown)
	}
	var reasons []string
	for _, group := range byLikeReason(r.Unchecked) {
		reasons = append(reasons, markdownReason(group))
	}
	page.fold(fmt.Sprintf("%d unchecked", len(r.Unchecked)), reasons)

	if page.omitted > 0 {
		fmt.Fprintf(&page.out, "\n_%d more did not fit. Use `--format text --verbose` or `--format json` for all._\n", page.omitted)
	}
	return page.out.String()
}

type markdownPage struct {
	out           strings.Builder
	room, omitted int
	paths         pathPrefix
	clusters      int
}

// add writes a block if the whole of it fits.
func (p *markdownPage) add(block string) bool {
	if len(block) > p.room {
		return false
	}
	p.room -= len(block)
	p.out.WriteString(block)
	return true
}

// fold writes as many items as fit in a section that opens on a click.
func (p *markdownPage) fold(summary string, items []string) {
	const end = "</details>\n\n"
	start := "<details><summary>" + summary + "</summary>\n\n"
	size, fitting := len(start)+len(end), 0
	for ; fitting < len(items) && size+len(items[fitting]) <= p.room; fitting++ {
		size += len(items[fitting])
	}
	p.omitted += len(items) - fitting
	if fitting > 0 {
		p.add(start + strings.Join(items[:fitting], "") + end)
	}
}

func (p *markdownPage) finding(found finding.Finding) string {
	heading := fmt.Sprintf("**%s** %s", MarkdownText(string(found.Severity)), MarkdownCode(found.Rule))
	if place := p.paths.place(found.Position); place != "" {
		heading += " at " + MarkdownCode(place)
	}
	lines := []string{heading}
	var subject []string
	if found.Object != "" {
		subject = append(subject, MarkdownCode(found.Object))
	}
	if len(found.Clusters) > 0 {
		subject = append(subject, "in "+MarkdownText(Clusters(found.Clusters, p.clusters)))
	}
	if len(subject) > 0 {
		lines = append(lines, strings.Join(subject, " "))
	}
	lines = append(lines, markdownProse(found.Message))
	if found.Fix != "" {
		lines = append(lines, "**Fix:** "+markdownProse(found.Fix))
	}
	block := strings.Join(lines, "<br>") + "\n\n"
	if found.Detail != "" {
		block += MarkdownBlock("", shorten(found.Detail, longestField)) + "\n"
	}
	return block
}

func markdownReason(group []finding.Unchecked) string {
	const listed = 5
	block := "**unchecked** " + MarkdownText(shorten(reasonOf(group), longestField))
	if objects := objectsOf(group); len(objects) > 0 {
		for i := range min(len(objects), listed+1) {
			objects[i] = MarkdownCode(objects[i])
		}
		block += "<br>" + text.Abridged(objects, listed)
	}
	if fix := fixesOf(group); fix != "" {
		block += "<br>**Fix:** " + markdownProse(fix)
	}
	return block + "\n\n"
}

// markdownProse is MarkdownText for a message, in which backticks mark code.
func markdownProse(text string) string {
	var out strings.Builder
	for i, part := range atBackticks(shorten(text, longestField)) {
		if i%2 == 1 {
			out.WriteString("<code>" + MarkdownText(part) + "</code>")
			continue
		}
		// MarkdownText drops the spaces that part the text from the code.
		words := strings.Trim(part, " ")
		before, after, _ := strings.Cut(part, words)
		out.WriteString(before + MarkdownText(words) + after)
	}
	return out.String()
}

// MarkdownText escapes text for one line of a paragraph, a table cell or a summary element.
// A word that GitHub would turn into a mention, a reference or a link is set as code, the one place where it does not.
func MarkdownText(text string) string {
	words := strings.Fields(printableBlock(text))
	for i, word := range words {
		var escaped strings.Builder
		for j, r := range word {
			opensBlock := i == 0 && (j == 0 && strings.ContainsRune("-+=", r) || j == len(word)-1 && strings.ContainsRune(".)", r))
			// Unlike a backslash, a character reference also works inside an HTML block.
			if opensBlock || strings.ContainsRune("\\`*_[]<>&|~#$!", r) {
				fmt.Fprintf(&escaped, "&#%d;", r)
			} else {
				escaped.WriteRune(r)
			}
		}
		words[i] = escaped.String()
		if strings.ContainsAny(word, "@#") || strings.Contains(word, "://") || strings.Contains(word, "www.") {
			words[i] = "<code>" + words[i] + "</code>"
		}
	}
	return strings.Join(words, " ")
}

// MarkdownCode sets text as inline code, outside a table.
func MarkdownCode(text string) string {
	text = shorten(Printable(text), longestField)
	if !strings.Contains(text, "`") && text != "" {
		return "`" + text + "`"
	}
	fence := fenceFor(text, 1)
	return fence + " " + text + " " + fence
}

// MarkdownBlock sets text as a fenced block that nothing in it can close.
func MarkdownBlock(language, text string) string {
	fence := fenceFor(text, 3)
	return fence + language + "\n" + printableBlock(text) + "\n" + fence + "\n"
}

// fenceFor returns a run of backticks longer than any in text.
func fenceFor(text string, shortest int) string {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		shortest = max(shortest, len(run)+1)
	}
	return strings.Repeat("`", shortest)
}
