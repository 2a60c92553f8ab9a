package lock

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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
	Entries []Entry `json:"entries"`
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

func parse(data []byte) ([]Entry, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, damaged(data, 0, err.Error())
	}
	if marker := bytes.Index(data, []byte("<<<<<<< ")); marker >= 0 {
		return nil, damaged(data, marker, "an unresolved merge conflict")
	}
	var header struct{ Version int }
	if err := json.Unmarshal(data, &header); err != nil {
		return nil, damaged(data, offsetOf(err), err.Error())
	}
	if header.Version > Version {
		return nil, fmt.Errorf("%s has version %d, and this fluxgate reads up to version %d: upgrade fluxgate", FileName, header.Version, Version)
	}
	if header.Version < 1 {
		return nil, damaged(data, 0, "it has no version")
	}
	var parsed document
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&parsed); err != nil {
		return nil, damaged(data, offsetOf(err), err.Error())
	}
	for _, entry := range parsed.Entries {
		// The digest becomes a file name.
		if !digestSyntax.MatchString(entry.Digest) {
			return nil, damaged(data, bytes.Index(data, []byte(cmp.Or(entry.Digest, entry.URL))), fmt.Sprintf("%q is not a SHA-256 digest", entry.Digest))
		}
		if !slices.Contains([]Kind{Chart, OCIChart, OCI, Git, File}, entry.Kind) {
			return nil, damaged(data, bytes.Index(data, []byte(entry.URL)), fmt.Sprintf("%q is not a kind of entry", entry.Kind))
		}
	}
	return parsed.Entries, nil
}

func offsetOf(err error) int {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return int(syntax.Offset)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return int(mismatch.Offset)
	}
	return 0
}

func damaged(data []byte, offset int, cause string) error {
	line := 1 + bytes.Count(data[:min(max(offset, 0), len(data))], []byte("\n"))
	return fmt.Errorf("%s:%d: %s; restore the file, or delete it and run `fluxgate pull`", FileName, line, cause)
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
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(document{Version: Version, Entries: sorted}); err != nil {
		return false, err
	}
	temporary, err := os.CreateTemp(root, "."+FileName+"-*")
	if err != nil {
		return false, err
	}
	defer func() { _ = os.Remove(temporary.Name()) }()
	_, err = temporary.Write(data.Bytes())
	if err := errors.Join(err, temporary.Chmod(0o644), temporary.Close()); err != nil {
		return false, err
	}
	return true, os.Rename(temporary.Name(), name)
}

// Compare orders addresses as the lock file does.
func Compare(a, b Address) int {
	type fields Address
	if order := cmp.Or(cmp.Compare(a.URL, b.URL), cmp.Compare(a.Chart, b.Chart)); order != 0 {
		return order
	}
	return cmp.Compare(fmt.Sprintf("%+v", fields(a)), fmt.Sprintf("%+v", fields(b)))
}
