// Package inputs records what a computation read from disk, so that a cached answer can be checked against it.
package inputs

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// Set maps each absolute path that was read to its fingerprint.
type Set map[string]string

// Absent is the fingerprint of a path that cannot be opened.
const Absent = "absent"

// largestHashed is above every reader's size limit, so the content of a larger file decides nothing.
const largestHashed = 256 << 20

// Record notes the present state of path: a file's content, a directory's listing, or its absence.
// Call it before reading, so that an edit during the run invalidates the answer.
func (s Set) Record(path string) {
	if _, seen := s[path]; !seen {
		s[path] = Fingerprint(path)
	}
}

// RecordTree records dir and everything below it, following no link to a directory.
func (s Set) RecordTree(dir string) {
	s.Record(dir)
	// The separator makes the walk enter dir when dir itself is a link.
	_ = filepath.WalkDir(dir+string(filepath.Separator), func(path string, _ fs.DirEntry, _ error) error {
		s.Record(filepath.Clean(path))
		return nil
	})
}

// Spoil makes the set one that is never found unchanged, for an answer that must not be kept.
func (s Set) Spoil() { s[""] = "spoiled" }

// IsSpoiled reports whether Spoil was called.
func (s Set) IsSpoiled() bool { return s[""] != "" }

// Include adds everything that other read.
func (s Set) Include(other Set) { maps.Copy(s, other) }

// Fingerprint digests what is at path now, and where its last element leads if it is a link.
func Fingerprint(path string) string {
	fingerprint, _ := Load(path, 0)
	return fingerprint
}

// Load is Fingerprint, and also returns the content that it digested, of a file that is smaller than limit.
func Load(path string, limit int64) (fingerprint string, content []byte) {
	if dir, name, named := strings.Cut(path, anyDepth); named {
		return fingerprintAll(filesNamed(dir, name)), nil
	}
	hash := sha256.New()
	info, err := os.Lstat(path)
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		target, _ := filepath.EvalSymlinks(path)
		_, _ = io.WriteString(hash, "link "+target+"\x00")
		info, err = os.Stat(path)
	}
	switch {
	case err != nil:
		return Absent, nil
	case info.IsDir():
		err = hashListing(hash, path)
	case info.Size() > largestHashed:
		return "large " + info.ModTime().String(), nil
	case info.Mode().IsRegular() && info.Size() < limit:
		content, err = os.ReadFile(path)
		_, _ = io.WriteString(hash, filePrefix)
		_, _ = hash.Write(content)
	case info.Mode().IsRegular():
		err = hashContent(hash, path)
	default:
		// Opening a pipe or a device could block for ever.
		return "irregular", nil
	}
	if err != nil {
		return "unreadable", nil
	}
	return hex.EncodeToString(hash.Sum(nil)[:16]), content
}

const filePrefix = "file\x00"

func hashListing(hash io.Writer, dir string) error {
	entries, err := os.ReadDir(dir)
	_, _ = io.WriteString(hash, "dir\x00")
	for _, entry := range entries {
		_, _ = io.WriteString(hash, entry.Name()+"\x00"+entry.Type().String()+"\x00")
	}
	return err
}

func hashContent(hash io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	_, _ = io.WriteString(hash, filePrefix)
	_, err = io.CopyBuffer(hash, struct{ io.Reader }{file}, make([]byte, 4096))
	return err
}

// Checker compares sets with the disk, reading each path once. Its zero value is ready, and it is safe for concurrent use.
type Checker struct{ seen sync.Map }

// Fingerprint is that of path when the Checker first looked.
func (c *Checker) Fingerprint(path string) string {
	now, ok := c.seen.Load(path)
	if !ok {
		now, _ = c.seen.LoadOrStore(path, Fingerprint(path))
	}
	return now.(string)
}

// Learn spares the Checker a look at paths that have just been read.
func (c *Checker) Learn(set Set) {
	for path, fingerprint := range set {
		c.seen.LoadOrStore(path, fingerprint)
	}
}

// Unchanged reports whether every path in the set is as it was recorded.
func (c *Checker) Unchanged(set Set) bool {
	for path, recorded := range set {
		if c.Fingerprint(path) != recorded {
			return false
		}
	}
	return true
}
