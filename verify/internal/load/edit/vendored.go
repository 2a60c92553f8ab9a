package edit

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/sourceignore/gitignore"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

var (
	vendorDirs = []string{"vendor", "vendored", "_vendor", "third_party", "third-party", "upstream", "node_modules"}
	// packageFiles mark a directory that another tool fetched.
	packageFiles = []string{".git", "Kptfile"}
	header       = regexp.MustCompile(`\A\x{FEFF}?((#.*|---)?\s*\n)*`)
	notOurs      = regexp.MustCompile(`(?i)do not (edit|modify)|auto-?generated|\b(code|file|manifest) (is |was )?generated|\bvendored\b`)
	encrypted    = regexp.MustCompile(`(?m)^sops:|ENC\[AES256_GCM,`)
	linguist     = regexp.MustCompile(`(?m)^(\S+)\s.*?(-?)linguist-(?:vendored|generated)(=false)?`)
)

// mark says of the paths that match whether they are vendored. The last that matches counts.
type mark struct {
	gitignore.Pattern
	vendored bool
}

// whyOffLimits refuses a file whose edit would be lost at its next update, or would break it.
func (r *Repo) whyOffLimits(file string, content []byte) error {
	info, err := os.Lstat(r.path(file))
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return Obstacle("the file is a link")
	case info.Mode()&0o222 == 0:
		return Obstacle("the file is read-only")
	case encrypted.Match(content):
		return Obstacle("the file is encrypted")
	case notOurs.Match(header.Find(content)) || r.isVendored(strings.Split(file, "/")):
		return Obstacle("the file is vendored or generated, so make the change in a patch")
	}
	return nil
}

func (r *Repo) isVendored(steps []string) (vendored bool) {
	for depth := range steps {
		vendored = vendored || depth > 0 && slices.Contains(vendorDirs, steps[depth-1])
		for _, mark := range r.marksIn(steps[:depth]) {
			if mark.Match(steps, false) != gitignore.NoMatch {
				vendored = mark.vendored
			}
		}
	}
	return vendored
}

func (r *Repo) marksIn(steps []string) []mark {
	return r.marks.Get(path.Join(steps...), func() []mark { return r.readMarks(steps) })
}

func (r *Repo) readMarks(steps []string) (marks []mark) {
	dir := path.Join(steps...)
	add := func(pattern string, vendored bool) {
		marks = append(marks, mark{gitignore.ParsePattern(pattern, steps), vendored})
	}
	for _, name := range packageFiles {
		if _, err := os.Lstat(r.path(path.Join(dir, name))); err == nil && dir != "" {
			add("*", true)
		}
	}
	attributes, _ := yamlfile.Read(r.path(path.Join(dir, ".gitattributes")))
	for _, line := range linguist.FindAllStringSubmatch(string(yamlfile.ToUTF8(attributes)), -1) {
		add(line[1], line[2]+line[3] == "")
	}
	vendir, _ := yamlfile.Read(r.path(path.Join(dir, "vendir.yml")))
	documents, _ := yamlfile.ParseDocuments("", vendir)
	for _, document := range documents {
		for _, directory := range yamlfile.Items(document.Root, "directories") {
			add("/"+path.Clean(yamlfile.Text(directory, "path")), true)
		}
	}
	return marks
}
