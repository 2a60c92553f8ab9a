package render

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	securejoin "github.com/cyphar/filepath-securejoin"
	"helm.sh/helm/v4/pkg/chart/loader/archive"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	"helm.sh/helm/v4/pkg/ignore"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
)

const (
	// maxFileSize is source-controller's limit on one file of a chart directory.
	maxFileSize = 5 << 20
	// maxChartSize is Helm's limit on a whole chart.
	maxChartSize = 100 << 20
	// maxEntries ends a walk through links that fan out.
	maxEntries = 100_000
)

// reader reads charts from one source. Helm's own directory loader follows links anywhere and does not say what it read.
type reader struct {
	root   string
	view   *source.View
	inputs inputs.Set
	links  []string
	digest hash.Hash
	// origins finds a file's path from its first byte, which is all that survives Helm's
	// renaming of subcharts by alias and by chart name.
	origins map[*byte]string
	size    int64
	entries int
}

func newReader(tree source.Tree) *reader {
	if real, err := filepath.EvalSymlinks(tree.Root); err == nil {
		tree.Root = real
	}
	view := source.NewView(tree)
	return &reader{root: tree.Root, view: view, inputs: view.Reads, digest: sha256.New(), origins: map[*byte]string{}}
}

// join confines name to the root as source-controller does, and records the links that lead there.
func (r *reader) join(name string) (string, error) {
	for step := filepath.Join(r.root, filepath.Clean("/"+name)); len(step) > len(r.root); step = filepath.Dir(step) {
		if info, err := os.Lstat(step); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			if _, err := r.follow(step); errors.Is(err, errOutside) {
				return "", err
			}
			r.inputs.Record(step)
		}
	}
	joined, err := securejoin.SecureJoin(r.root, name)
	if err == nil {
		r.inputs.Record(joined)
	}
	return joined, err
}

var errOutside = errors.New("is a link that leads outside the source")

func (r *reader) follow(link string) (string, error) {
	target, err := filepath.EvalSymlinks(link)
	if err != nil {
		return "", fmt.Errorf("%s is a link that leads nowhere", r.relative(link))
	}
	if !filepath.IsLocal(r.relative(target)) {
		return "", fmt.Errorf("%s %w", r.relative(link), errOutside)
	}
	r.links = append(r.links, r.relative(link))
	return target, nil
}

func (r *reader) relative(absolute string) string {
	relative, _ := filepath.Rel(r.root, absolute)
	return filepath.ToSlash(relative)
}

// read returns the content of a file, known in messages and in the digest as name.
func (r *reader) read(file, name string, limit int64) ([]byte, error) {
	r.inputs.Record(file)
	info, err := os.Stat(file)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, errors.Unwrap(err))
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", name)
	case info.Size() > limit:
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", name, limit>>20)
	}
	if r.size += info.Size(); r.size > maxChartSize {
		return nil, fmt.Errorf("the chart is larger than the limit of %d MiB", maxChartSize>>20)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, errors.Unwrap(err))
	}
	fmt.Fprintf(r.digest, "%s\x00%d\x00%s", name, len(data), data)
	return data, nil
}

// chartAt loads the directory or archive at a path within the root.
func (r *reader) chartAt(name string) (loaded *chart.Chart, isDir bool, err error) {
	location, err := r.join(name)
	if err != nil {
		return nil, false, err
	}
	info, err := os.Stat(location)
	if err != nil {
		return nil, false, failf(StageFind, "%s does not exist", path.Clean(name))
	}
	marker := location
	if info.IsDir() {
		marker = filepath.Join(location, "Chart.yaml")
	}
	if omitted := r.view.Omits(marker, false); omitted != nil {
		return nil, false, failf(StageFind, "%s %s", path.Clean(name), omitted)
	}
	if !info.IsDir() {
		loaded, err = r.archive(location)
		return loaded, false, err
	}
	if _, err := os.Lstat(filepath.Join(location, "Chart.yaml")); err != nil {
		return nil, true, failf(StageFind, "%s has no Chart.yaml", path.Clean(name))
	}
	loaded, err = r.directory(location)
	return loaded, true, err
}

func (r *reader) archive(file string) (*chart.Chart, error) {
	data, err := r.read(file, "the chart's archive", maxChartSize)
	if err != nil {
		return nil, err
	}
	loaded, err := loader.LoadArchive(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the archive is not a chart: %w", err)
	}
	return loaded, nil
}

func (r *reader) directory(dir string) (*chart.Chart, error) {
	rules, err := r.ignoreRules(dir)
	if err != nil {
		return nil, err
	}
	files, err := r.walk([]string{dir}, "", rules)
	if err != nil {
		return nil, err
	}
	loaded, err := loader.LoadFiles(files)
	if err != nil {
		return nil, loadFailure(err, r.relative(dir))
	}
	return loaded, nil
}

func (r *reader) ignoreRules(dir string) (*ignore.Rules, error) {
	file, err := r.join(path.Join(r.relative(dir), ignore.HelmIgnore))
	if err != nil {
		return nil, err
	}
	data, err := r.read(file, ignore.HelmIgnore, maxFileSize)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	rules, err := ignore.Parse(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", ignore.HelmIgnore, err)
	}
	rules.AddDefaults()
	return rules, nil
}

// prose matches the licences and guides that charts often link to, and that no render misses.
var prose = regexp.MustCompile(`^(charts/[^/]+/)*(LICENSE[^/]*|NOTICE|[^/]+\.md)$`)

// walk reads the last directory of trail, whose name within the chart is prefix.
func (r *reader) walk(trail []string, prefix string, rules *ignore.Rules) (files []*archive.BufferedFile, err error) {
	dir := trail[len(trail)-1]
	r.inputs.Record(dir)
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.relative(dir), errors.Unwrap(err))
	}
	if r.entries += len(entries); r.entries > maxEntries {
		return nil, fmt.Errorf("the chart has more than %d files", maxEntries)
	}
	for _, entry := range entries {
		name, location := path.Join(prefix, entry.Name()), filepath.Join(dir, entry.Name())
		info, err := entry.Info()
		if err != nil || entry.Name() == ".git" || r.view.Ignored(location, info.IsDir()) || rules.Ignore(name, info) {
			continue
		}
		if info.Mode()&fs.ModeSymlink != 0 {
			if prose.MatchString(name) {
				continue
			}
			link := location
			if location, err = r.follow(link); err != nil {
				return nil, err
			}
			r.inputs.Record(link)
			if info, err = os.Stat(location); err != nil || rules.Ignore(name, info) {
				continue
			}
		}
		if info.IsDir() {
			if slices.Contains(trail, location) {
				return nil, fmt.Errorf("%s is a link to a directory that contains it", name)
			}
			below, err := r.walk(append(trail, location), name, rules)
			if err != nil {
				return nil, err
			}
			files = append(files, below...)
			continue
		}
		data, err := r.read(location, name, maxFileSize)
		if err != nil {
			return nil, err
		}
		if data = bytes.TrimPrefix(data, []byte("\ufeff")); len(data) > 0 {
			r.origins[&data[0]] = r.relative(location)
		}
		files = append(files, &archive.BufferedFile{Name: name, Data: data})
	}
	return files, nil
}
