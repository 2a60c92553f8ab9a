package report

import (
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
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

// behind returns the lines around a finding, unless its text had a secret masked, which they would give away.
func (s *sources) behind(found finding.Finding, neighbours int) []sourceLine {
	if strings.Contains(found.Message+found.Fix+found.Detail, redact.Mask) {
		return nil
	}
	return s.around(found.Position, neighbours)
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
	lines = slices.Clone(lines[max(0, at.Line-1-neighbours):min(len(lines), at.Line+neighbours)])
	for i, line := range lines {
		if looksSecret(line.Text) {
			lines[i] = sourceLine{Number: line.Number, Hidden: true}
		}
		lines[i].Text = shorten(printableBlock(lines[i].Text), widestLine)
	}
	return lines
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
	return string(yamlfile.ToUTF8(content))
}
