package lock

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/base/stored"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

const (
	// FileName is the lock file, at the repo's root. It is not named .json or .yaml, so Flux never takes it for a manifest.
	FileName = "fluxgate.lock"
	// Version is the newest format that this binary reads, and the one that it writes.
	Version = 1

	maxFileSize = 16 << 20
)

type document struct {
	Version int     `json:"version"`
	Entries []Entry `json:"entries,omitzero"`
}

var digestSyntax = regexp.MustCompile(`^sha256:[0-9a-f]{64}$`)

// Read returns the entries of the lock file in root. A repo without one has none.
func Read(root string) ([]Entry, error) {
	name := filepath.Join(root, FileName)
	info, err := os.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s is not a regular file of at most %d MiB", FileName, maxFileSize>>20)
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return parse(data)
}

var format = stored.Format{Version: Version, Remedy: "restore the file, or delete it and run `fluxgate pull`"}

func parse(data []byte) ([]Entry, error) {
	var parsed document
	file, err := format.Parse(FileName, data, &parsed)
	if err != nil {
		return nil, err
	}
	for i, node := range yamlfile.Items(file.Root, "entries") {
		switch entry := parsed.Entries[i]; {
		// The digest becomes a file name.
		case !digestSyntax.MatchString(entry.Digest):
			return nil, format.Damaged(file.Errorf(yamlfile.Get(node, "digest"), "%q is not a SHA-256 digest", entry.Digest))
		case !slices.Contains([]Kind{Chart, OCIChart, OCI, Git, File, CRD, Controller}, entry.Kind):
			return nil, format.Damaged(file.Errorf(yamlfile.Get(node, "kind"), "%q is not a kind of entry", entry.Kind))
		}
	}
	return parsed.Entries, nil
}

// Write replaces the lock file in one step, and reports whether its content changed.
// A repo that has no lock file and needs none does not get one.
func Write(root string, entries []Entry) (changed bool, err error) {
	name := filepath.Join(root, FileName)
	sorted := append([]Entry{}, entries...)
	slices.SortFunc(sorted, func(a, b Entry) int { return Compare(a.Address, b.Address) })
	if previous, err := Read(root); err == nil && slices.Equal(previous, sorted) {
		return false, nil
	}
	err = stored.WriteJSON(name, document{Version: Version, Entries: sorted})
	return err == nil, err
}

// Compare orders addresses as the lock file does.
func Compare(a, b Address) int {
	type fields Address
	if order := cmp.Or(cmp.Compare(a.URL, b.URL), cmp.Compare(a.Chart, b.Chart)); order != 0 {
		return order
	}
	return cmp.Compare(fmt.Sprintf("%+v", fields(a)), fmt.Sprintf("%+v", fields(b)))
}
