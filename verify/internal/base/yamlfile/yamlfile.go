// Package yamlfile parses manifests as people save them, keeping their line numbers.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
)

// Error is a fault at a line of a file.
type Error struct {
	Line  int
	Cause string
	// OverLimit means that the file may be valid, but is past a stated limit.
	OverLimit bool
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// Read returns the content of a regular file that is within the size limit.
func Read(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a directory", path)
	case !info.Mode().IsRegular():
		return nil, &Error{Line: 1, Cause: "it is not a regular file"}
	case info.Size() > MaxFileSize:
		return nil, &Error{Line: 1, OverLimit: true, Cause: fmt.Sprintf("the file is larger than the limit of %d MiB", MaxFileSize>>20)}
	}
	return os.ReadFile(path)
}

// IsUTF16 reports whether data starts with a UTF-16 byte-order mark, or with the zero bytes of UTF-16 text.
func IsUTF16(data []byte) bool {
	return len(data) >= 2 && (data[0] == 0xFF && data[1] == 0xFE || data[0] == 0xFE && data[1] == 0xFF || (data[0] == 0) != (data[1] == 0))
}

// ToUTF8 decodes UTF-16 and drops a byte-order mark.
func ToUTF8(data []byte) []byte {
	if IsUTF16(data) {
		order := unicode.LittleEndian
		if data[0] == 0 {
			order = unicode.BigEndian
		}
		if decoded, err := unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data); err == nil {
			return decoded
		}
	}
	return bytes.TrimPrefix(data, []byte("\xEF\xBB\xBF"))
}

// Parse returns the documents that are not empty, with aliases left in place.
// On a syntax error it also returns the documents before it.
func Parse(data []byte) ([]*yaml.Node, *Error) {
	data = ToUTF8(data)
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	var documents []*yaml.Node
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if err != nil {
			return documents, syntaxError(data, err)
		}
		if len(document.Content) == 1 && document.Content[0].Tag != "!!null" {
			documents = append(documents, document.Content[0])
		}
	}
}

var (
	lineInError   = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?`)
	unknownAnchor = regexp.MustCompile(`unknown anchor '(.*)' referenced`)
	conflictMark  = regexp.MustCompile(`(?m)^<{7} `)
	tabIndent     = regexp.MustCompile(`^ *\t`)
)

func syntaxError(data []byte, err error) *Error {
	lineAt := func(offset int) int { return 1 + bytes.Count(data[:max(offset, 0)], []byte("\n")) }
	prefix := lineInError.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(prefix[1])
	cause := strings.TrimPrefix(err.Error(), prefix[0])

	if mark := conflictMark.FindIndex(data); mark != nil {
		return &Error{Line: lineAt(mark[0]), Cause: "the file holds an unresolved merge conflict"}
	}
	if offset := firstBadByte(data); offset >= 0 && line == 0 {
		return &Error{Line: lineAt(offset), Cause: "the text is not valid UTF-8, or holds a control character"}
	}
	if anchor := unknownAnchor.FindStringSubmatch(cause); anchor != nil {
		// The name is left out: an unquoted password that starts with * reads as an alias.
		return &Error{Line: lineAt(bytes.Index(data, []byte("*"+anchor[1]))), Cause: "an alias (*) names no anchor"}
	}
	lines := bytes.Split(data, []byte("\n"))
	if strings.Contains(cause, "exceeded max depth") {
		return &Error{Line: max(line, 1), Cause: tooDeep, OverLimit: true}
	}
	line = firstFailingLine(lines, max(line, 1), cause)
	if line <= len(lines) && tabIndent.Match(lines[line-1]) {
		cause = "the line is indented with a tab"
	}
	return &Error{Line: line, Cause: cause}
}

// firstFailingLine corrects the parser, which blames the start of the enclosing block:
// the shortest prefix of the file that fails in the same way ends at the real fault.
func firstFailingLine(lines [][]byte, blamed int, cause string) int {
	low, high := min(blamed, len(lines)), len(lines)
	for low < high {
		middle := (low + high) / 2
		if failsWith(bytes.Join(lines[:middle], []byte("\n")), cause) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

func failsWith(data []byte, cause string) bool {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for {
		if err := decoder.Decode(new(yaml.Node)); err != nil {
			return strings.HasSuffix(err.Error(), cause)
		}
	}
}

func firstBadByte(data []byte) int {
	for offset := 0; offset < len(data); {
		r, size := utf8.DecodeRune(data[offset:])
		if r == utf8.RuneError && size == 1 || r < ' ' && r != '\n' && r != '\r' && r != '\t' {
			return offset
		}
		offset += size
	}
	return -1
}
