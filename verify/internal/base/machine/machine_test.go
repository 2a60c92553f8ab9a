package machine

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestOnlyADeadRunsDirectoryIsSwept(t *testing.T) {
	parent := t.TempDir()
	unrelated := filepath.Join(parent, scratchPrefix+"checkout")
	live, liveLock, liveErr := NewScratch(parent)
	dead, deadLock, deadErr := NewScratch(parent)
	if err := errors.Join(liveErr, deadErr, deadLock.Close(), os.Mkdir(unrelated, 0o700)); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = liveLock.Close() }()
	sweep(parent)
	for dir, kept := range map[string]bool{live: true, unrelated: true, dead: false} {
		if _, err := os.Stat(dir); (err == nil) != kept {
			t.Errorf("%s: kept should be %v", dir, kept)
		}
	}
}

func TestFaultIn(t *testing.T) {
	if err := FaultIn("accumulating resources: open a.yaml: too many open files"); !errors.Is(err, syscall.EMFILE) {
		t.Errorf("got %v", err)
	}
	if err := FaultIn("open a.yaml: no such file or directory"); err != nil {
		t.Errorf("got %v", err)
	}
}
