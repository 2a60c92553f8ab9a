package stored

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantOnly(t *testing.T, path, want string) {
	t.Helper()
	entries, _ := os.ReadDir(filepath.Dir(path))
	if got, _ := os.ReadFile(path); string(got) != want || len(entries) != 1 {
		t.Errorf("got %.20q among %v", got, entries)
	}
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	check(t, WriteFile(path, []byte("old"), 0o644))
	var limit syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	err := WriteFile(path, make([]byte, 2<<20), 0o644)
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if err == nil || !strings.HasSuffix(err.Error(), "left as it was: file too large") {
		t.Errorf("got %v", err)
	}
	wantOnly(t, path, "old")
}

func TestWriteKeepsTheModeAndUsesUpALeftover(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	check(t, os.WriteFile(path, nil, 0o700))
	check(t, os.WriteFile(filepath.Join(filepath.Dir(path), ".a.fluxgate-new"), []byte("half of something"), 0o644))
	check(t, WriteFile(path, []byte("new"), 0o644))
	wantOnly(t, path, "new")
	if info, _ := os.Stat(path); info.Mode() != 0o700 {
		t.Errorf("the mode is %s", info.Mode())
	}
}

func TestWriteFollowsNoLink(t *testing.T) {
	outside, dir := filepath.Join(t.TempDir(), "outside"), t.TempDir()
	check(t, os.WriteFile(outside, []byte("kept"), 0o600))
	check(t, os.Symlink(outside, filepath.Join(dir, "a")))
	check(t, os.Symlink(outside, filepath.Join(dir, ".a.fluxgate-new")))
	check(t, WriteFile(filepath.Join(dir, "a"), []byte("new"), 0o644))
	wantOnly(t, outside, "kept")
	wantOnly(t, filepath.Join(dir, "a"), "new")
}

func TestWritersDoNotMix(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	var writers sync.WaitGroup
	for letter := range byte(8) {
		writers.Go(func() {
			err := WriteFile(path, bytes.Repeat([]byte{letter}, 1<<16), 0o644)
			if got, _ := os.ReadFile(path); err != nil || len(got) != 1<<16 || bytes.Count(got, got[:1]) != len(got) {
				t.Errorf("%d bytes, %v", len(got), err)
			}
		})
	}
	writers.Wait()
}

func TestParseNamesTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "f:1: unexpected end of JSON input; mend it",
		"null":                              "f:1: the file is empty",
		"[]":                                "f:1: the document must be a map",
		"{}":                                "f:1: the version is missing",
		"{\"other\": 1,\n\"version\": 3}":   "f:2: version 3 is newer",
		"{\n<<<<<<< HEAD\n":                 "f:2: an unresolved merge conflict; mend it",
		"{\"version\": 1,\n\"version\": 1}": `f:2: the key "version" appears twice`,
		"{\"version\": 1,\n\"nome\": 1}":    `f:2: unknown key "nome"`,
	} {
		var into struct {
			Version int `json:"version"`
		}
		if _, err := (Format{Version: 2, Remedy: "mend it"}).Parse("f", []byte(text), &into); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
