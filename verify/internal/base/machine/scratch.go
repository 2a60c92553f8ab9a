package machine

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

const (
	scratchPrefix = "fluxgate-"
	// lockName is a file in each run's directory. The run holds a lock on it, which ends with the process however that ends.
	lockName = ".fluxgate-lock"
)

// scratch is set once, before any goroutine starts.
var scratch struct {
	dir  string
	lock *os.File
}

// UseScratch points TMPDIR at a directory of this process's own, and removes those that killed runs have left.
// If there can be none, whatever needs a temporary file will say why.
func UseScratch() {
	dir, lock, err := NewScratch(os.TempDir())
	if err == nil {
		scratch.dir, scratch.lock = dir, lock
		_ = os.Setenv("TMPDIR", dir)
	}
}

// RemoveScratch removes every temporary file of this process and its children.
func RemoveScratch() { _ = os.RemoveAll(scratch.dir) }

// NewScratch makes a directory in parent that is safe from other runs while lock is open, and removes those that no run holds.
func NewScratch(parent string) (dir string, lock *os.File, err error) {
	if parent, err = filepath.Abs(parent); err != nil {
		return "", nil, err
	}
	sweep(parent)
	if dir, err = os.MkdirTemp(parent, scratchPrefix); err != nil {
		return "", nil, err
	}
	// The file gets its name only once it is locked, so no other run can take this one for dead.
	if lock, err = os.CreateTemp(dir, ""); err == nil && tryLock(lock) {
		_ = os.Rename(lock.Name(), filepath.Join(dir, lockName))
	}
	return dir, lock, nil
}

func sweep(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), scratchPrefix) {
			continue
		}
		dir := filepath.Join(parent, entry.Name())
		lock, err := os.OpenFile(filepath.Join(dir, lockName), os.O_RDWR|syscall.O_NOFOLLOW, 0)
		if err != nil {
			continue
		}
		if tryLock(lock) {
			_ = os.RemoveAll(dir)
		}
		_ = lock.Close()
	}
}

func tryLock(file *os.File) bool {
	return syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil
}
