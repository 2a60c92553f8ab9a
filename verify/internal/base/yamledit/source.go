package yamledit

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// source is a text that nodes were parsed from. The parser tells where a node starts, and this finds where it ends.
type source struct {
	text  string
	lines []int
	style style
}

var properties = regexp.MustCompile(`^([&!]\S*[ \t]*)*`)

// start is the offset of a node, with its anchor and tag.
func (s source) start(node *yaml.Node) int {
	offset := s.lines[min(node.Line, len(s.lines))-1]
	for range node.Column - 1 {
		_, size := utf8.DecodeRuneInString(s.text[offset:])
		offset += size
	}
	return offset
}

// content is the offset of a node after its anchor and tag.
func (s source) content(node *yaml.Node) int {
	start := s.start(node)
	return start + len(properties.FindString(s.text[start:]))
}

func (s source) lineStart(offset int) int { return strings.LastIndexByte(s.text[:offset], '\n') + 1 }

func (s source) nextLine(offset int) int {
	if i := strings.IndexByte(s.text[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(s.text)
}

func (s source) lineEnd(offset int) int {
	return offset + len(strings.TrimRight(s.text[offset:s.nextLine(offset)], "\r\n"))
}

func (s source) column(offset int) int { return offset - s.lineStart(offset) }

// dash is the offset of the dash before an item of a block list.
func (s source) dash(item *yaml.Node) int {
	for end := s.start(item); end > 0; {
		start := s.lineStart(end)
		if line := strings.TrimLeft(s.text[start:end], " "); strings.HasPrefix(line, "-") {
			return end - len(line)
		}
		end = start - 1
	}
	return 0
}

// blockEnd is the start of the line after the entry whose key or dash is at start.
func (s source) blockEnd(start int) int {
	column, isItem, end := s.column(start), strings.HasPrefix(s.text[start:], "-"), s.nextLine(start)
	for at := end; at < len(s.text); at = s.nextLine(at) {
		line := s.text[at:s.lineEnd(at)]
		body := strings.TrimLeft(line, " \t")
		switch indent := len(line) - len(body); {
		case body == "" || body[0] == '#' && indent <= column:
		case indent > column, indent == column && !isItem && (strings.HasPrefix(body+" ", "- ") || body[0] == ']' || body[0] == '}'):
			end = s.nextLine(at)
		default:
			return end
		}
	}
	return end
}

// quotedEnd is the offset after the quoted text at start.
func (s source) quotedEnd(start int) int {
	quote := s.text[start]
	for i := start + 1; i < len(s.text); i++ {
		switch {
		case quote == '"' && s.text[i] == '\\', quote == '\'' && strings.HasPrefix(s.text[i:], "''"):
			i++
		case s.text[i] == quote:
			return i + 1
		}
	}
	return len(s.text)
}

// flowEnd is the offset after what starts at start, within brackets or opening them.
func (s source) flowEnd(start int) int {
	end, depth, last := start, 0, byte(',')
	for i := start; i < len(s.text); i++ {
		switch c := s.text[i]; {
		case c == ' ' || c == '\t' || c == '\r' || c == '\n':
			continue
		case c == '#' && i > end:
			i = s.lineEnd(i) - 1
			continue
		case (c == '"' || c == '\'') && strings.IndexByte("[{,:", last) >= 0:
			i = s.quotedEnd(i) - 1
		case c == '[' || c == '{':
			depth++
		case depth == 0 && (c == ',' || c == ']' || c == '}'):
			return end
		case c == ']' || c == '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
		end, last = i+1, s.text[i]
	}
	return end
}

// tokenEnd is the end of the key or value at start in block style, or of as much of it as is on that line.
func (s source) tokenEnd(start int) int {
	line := s.text[start:s.lineEnd(start)]
	switch {
	case line == "" || line[0] == '#':
		return start
	case line[0] == '"' || line[0] == '\'':
		return min(s.quotedEnd(start), start+len(line))
	case line[0] == '[' || line[0] == '{':
		return min(s.flowEnd(start), start+len(line))
	}
	line, _, _ = strings.Cut(strings.ReplaceAll(line, "\t", " "), " #")
	return start + len(strings.TrimRight(line, " "))
}

func (s source) keyEnd(key *yaml.Node) int {
	if key.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		return s.quotedEnd(s.content(key))
	}
	return min(s.content(key)+len(key.Value), len(s.text))
}

// commentsIn returns the comments on the lines of a block entry, each on a line of its own.
func (s source) commentsIn(start, end int) string {
	var comments strings.Builder
	for at := start; at < end; at = s.nextLine(at) {
		line := s.text[at:s.lineEnd(at)]
		if strings.HasPrefix(strings.TrimLeft(line, " \t"), "#") {
			comments.WriteString(line + "\n")
		} else if before, comment, found := strings.Cut(line, " #"); found && strings.Count(before, `"`)%2+strings.Count(before, "'")%2 == 0 {
			comments.WriteString(strings.Repeat(" ", s.column(start)) + "#" + comment + "\n")
		}
	}
	return comments.String()
}
