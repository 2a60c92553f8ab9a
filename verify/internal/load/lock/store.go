package lock

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
)

// Store holds pulled content under its digest, so that repos and concurrent runs share it safely.
type Store struct{ Dir string }

// StoreIn returns the store within a cache directory.
func StoreIn(cacheDir string) Store {
	if absolute, err := filepath.Abs(cacheDir); err == nil {
		cacheDir = absolute
	}
	return Store{Dir: filepath.Join(cacheDir, "pulled")}
}

// Path is where an entry's content belongs.
func (s Store) Path(entry Entry) string {
	name := strings.Replace(entry.Digest, ":", "-", 1)
	switch {
	case entry.Kind.IsTree():
		return filepath.Join(s.Dir, name)
	case entry.Kind == Controller:
		return filepath.Join(s.Dir, name+"-"+runtime.GOARCH)
	case entry.Kind == File, entry.Kind == CRD:
		return filepath.Join(s.Dir, name+".yaml")
	default:
		return filepath.Join(s.Dir, name+".tgz")
	}
}

// Holds reports whether an entry's content is there and intact.
func (s Store) Holds(entry Entry) bool {
	if entry.Kind == Controller {
		return holdsProgram(s.Path(entry))
	}
	digest, err := Digest(s.Path(entry))
	return err == nil && digest == entry.Digest
}

// Digest hashes a file's bytes, or the names, contents and links of a tree.
func Digest(path string) (string, error) {
	hash := sha256.New()
	err := filepath.WalkDir(path, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if name == path {
			return copyFile(hash, name, entry)
		}
		relative := filepath.ToSlash(name[len(path)+1:])
		if target, err := os.Readlink(name); err == nil {
			fmt.Fprintf(hash, "link %s\x00%s\x00", relative, target)
			return nil
		}
		content := sha256.New()
		err = copyFile(content, name, entry)
		fmt.Fprintf(hash, "file %s\x00%x\x00", relative, content.Sum(nil))
		return err
	})
	return "sha256:" + hex.EncodeToString(hash.Sum(nil)), err
}

func copyFile(to io.Writer, name string, entry fs.DirEntry) error {
	if !entry.Type().IsRegular() {
		return fmt.Errorf("%s is not a regular file", name)
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	_, err = io.Copy(to, file)
	return err
}

// Index answers, for one run, where the content for an address is. It is safe for concurrent use.
// A nil Index has nothing.
type Index struct {
	store   Store
	entries map[Address]Entry
	// byLocation holds one entry for each chart or repository, to explain a stale one.
	byLocation map[string]Entry
	file       inputs.Set

	mutex  sync.Mutex
	asked  map[Address]bool
	intact map[string]func() bool
}

// Open reads the lock file in root.
func Open(root string, store Store) (*Index, error) {
	file := inputs.Set{}
	file.Record(filepath.Join(root, FileName))
	entries, err := Read(root)
	if err != nil {
		return nil, err
	}
	index := NewIndex(entries, store)
	index.file = file
	return index, nil
}

// NewIndex serves entries that are not in a file yet. Answers that rest on it must not be cached.
func NewIndex(entries []Entry, store Store) *Index {
	index := &Index{
		store: store, entries: map[Address]Entry{}, byLocation: map[string]Entry{},
		asked: map[Address]bool{}, intact: map[string]func() bool{},
	}
	for _, entry := range entries {
		index.entries[entry.Address], index.byLocation[entry.Location()] = entry, entry
	}
	return index
}

// Found is pulled content. If Path is empty, Reason completes "it is ...".
type Found struct {
	Entry
	Path   string
	Reason string
}

// NotPulled is the reason for an address that the lock file has never held.
const NotPulled = "not pulled"

// Find looks an address up, and records in reads every file on which the answer rests.
func (x *Index) Find(address Address, reads inputs.Set) Found {
	if x == nil {
		return Found{Reason: NotPulled}
	}
	reads.Include(x.file)
	entry, locked := x.entries[address]
	x.mutex.Lock()
	x.asked[address] = true
	x.mutex.Unlock()

	if !locked || !entry.SatisfiesRange() {
		if _, stale := x.byLocation[address.Location()]; stale {
			return Found{Reason: "locked in " + FileName + " for another version than the repo now asks for"}
		}
		return Found{Reason: NotPulled}
	}
	path := x.store.Path(entry)
	reads.Record(path)
	switch {
	case reads[path] == inputs.Absent:
		return Found{Reason: "in " + FileName + " but not in the cache"}
	case !x.isIntact(entry, path):
		reads.RecordTree(path)
		return Found{Reason: "in the cache but does not match its digest in " + FileName}
	}
	// Readers tell what lies inside a tree by its real path.
	if real, err := filepath.EvalSymlinks(path); err == nil {
		path = real
	}
	return Found{Entry: entry, Path: path}
}

func (x *Index) isIntact(entry Entry, path string) bool {
	x.mutex.Lock()
	check := x.intact[path]
	if check == nil {
		check = sync.OnceValue(func() bool { return x.store.Holds(entry) })
		x.intact[path] = check
	}
	x.mutex.Unlock()
	return check()
}

// Asked returns every address that Find was given, in the lock file's order.
func (x *Index) Asked() []Address {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	return slices.SortedFunc(maps.Keys(x.asked), Compare)
}
