package report

import (
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"github.com/fluxgate/fluxgate/verify/internal/finding"
)

const (
	largestSource = 4 << 20
	widestLine    = 200
)

// sourceLine is a line of the user's file. A hidden one may hold a secret, and has no text.
type sourceLine struct {
	Number int    `json:"number"`
	Text   string `json:"text"`
	Hidden bool   `json:"hidden,omitempty"`
}

// sources reads the lines that findings point at, each file once and none outside the root.
type sources struct {
	root  string
	files map[string][]sourceLine
}

func newSources(root string) *sources {
	return &sources{root: root, files: map[string][]sourceLine{}}
}

// around returns the line at a position with its neighbours, or nothing if it cannot be shown.
func (s *sources) around(at finding.Position, neighbours int) []sourceLine {
	lines, seen := s.files[at.File]
	if !seen {
		lines = publicLines(path.Base(at.File), s.read(at.File))
		s.files[at.File] = lines
	}
	if at.Line < 1 || at.Line > len(lines) {
		return nil
	}
	return lines[max(0, at.Line-1-neighbours):min(len(lines), at.Line+neighbours)]
}

// read returns the text of a YAML file, or "". Other files, such as env files and keys, are never opened.
func (s *sources) read(name string) string {
	if extension := path.Ext(name); s.root == "" || extension != ".yaml" && extension != ".yml" {
		return ""
	}
	root, err := os.OpenRoot(s.root)
	if err != nil {
		return ""
	}
	defer func() { _ = root.Close() }()
	name = filepath.FromSlash(name)
	if info, err := root.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > largestSource {
		return ""
	}
	file, err := root.Open(name)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(io.LimitReader(file, largestSource))
	if err != nil {
		return ""
	}
	return decodeText(content)
}

// decodeText drops a byte-order mark, and decodes UTF-16 where the mark says so.
func decodeText(content []byte) string {
	var order binary.ByteOrder
	switch {
	case bytes.HasPrefix(content, []byte{0xff, 0xfe}):
		order = binary.LittleEndian
	case bytes.HasPrefix(content, []byte{0xfe, 0xff}):
		order = binary.BigEndian
	default:
		return strings.TrimPrefix(string(content), "\uFEFF")
	}
	var units []uint16
	for i := 2; i+1 < len(content); i += 2 {
		units = append(units, order.Uint16(content[i:]))
	}
	return string(utf16.Decode(units))
}
