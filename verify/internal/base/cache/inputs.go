package cache

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
)

// Which files an answer is made from is known only once it is made, so it takes two entries. One lists the paths.
// The other holds the answer, under a key that adds the content of those paths, which is stored nowhere.
// Paths below root are kept relative to it, so that another checkout of the same files finds the same answer.

// GetByInputs returns the value that was made for key from the files as they are now, and what it read.
func (s *Store) GetByInputs(key, root string, disk *inputs.Checker) ([]byte, inputs.Set, bool) {
	listing, found := s.Get("paths " + key)
	if !found {
		return nil, nil, false
	}
	reads := inputs.Set{}
	for path := range strings.SplitSeq(string(listing), "\x00") {
		if !filepath.IsAbs(path) {
			path = strings.TrimSuffix(root+string(filepath.Separator)+path, string(filepath.Separator))
		}
		reads[path] = disk.Fingerprint(path)
	}
	_, full := describe(key, root, reads)
	value, found := s.Get(full)
	return value, reads, found
}

// PutByInputs stores a value that is a function of key and of the files in reads.
func (s *Store) PutByInputs(key, root string, reads inputs.Set, value []byte) {
	if s == nil || len(reads) == 0 || reads.IsSpoiled() {
		return
	}
	listing, full := describe(key, root, reads)
	s.Put(full, value)
	s.Put("paths "+key, []byte(listing))
}

func describe(key, root string, reads inputs.Set) (listing, full string) {
	relative := make(map[string]string, len(reads))
	for path, fingerprint := range reads {
		if path == root {
			path = ""
		}
		relative[strings.TrimPrefix(path, root+string(filepath.Separator))] = fingerprint
	}
	paths := slices.Sorted(maps.Keys(relative))
	listing = strings.Join(paths, "\x00")
	parts := []string{"value " + key, listing}
	for _, path := range paths {
		parts = append(parts, relative[path])
	}
	return listing, strings.Join(parts, "\x00")
}
