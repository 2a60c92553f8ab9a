package cache

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/klauspost/compress/s2"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
)

func TestDamageIsAMiss(t *testing.T) {
	store := Open(t.TempDir())
	store.Put("other", []byte("other value"))
	for name, damage := range map[string]func([]byte) []byte{
		"emptied":   func([]byte) []byte { return nil },
		"truncated": func(content []byte) []byte { return content[:len(content)-1] },
		"flipped":   func(content []byte) []byte { content[len(content)-1] ^= 1; return content },
		"swapped":   func([]byte) []byte { content, _ := os.ReadFile(store.path("other")); return content },
	} {
		store.Put("key", []byte("value"))
		if value, _ := store.Get("key"); string(value) != "value" {
			t.Fatalf("got %q", value)
		}
		content, _ := os.ReadFile(store.path("key"))
		if err := os.WriteFile(store.path("key"), damage(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if value, ok := store.Get("key"); ok {
			t.Errorf("%s: got %q", name, value)
		}
	}
}

func TestAnotherBinaryHasOtherEntries(t *testing.T) {
	dir := t.TempDir()
	Open(dir).Put("key", []byte("value"))
	other := Open(dir)
	other.binary = []byte("another")
	if _, ok := other.Get("key"); ok {
		t.Error("it read the first binary's entry")
	}
}

func TestTrimKeepsTheNewestWithinTheBound(t *testing.T) {
	store := Open(t.TempDir())
	store.bucketSize = 2 * blockSize
	var keys []string
	for i := 0; len(keys) < 4; i++ {
		if key := fmt.Sprint(i); filepath.Dir(store.path(key)) == filepath.Dir(store.path("0")) {
			store.Put(key, []byte("value"))
			written := time.Now().Add(time.Duration(len(keys)-10) * time.Minute)
			_ = os.Chtimes(store.path(key), written, written)
			keys = append(keys, key)
		}
	}
	store.Trim()
	for i, key := range keys {
		if _, kept := store.Get(key); kept != (i >= 2) {
			t.Errorf("entry %d: kept is %t", i, kept)
		}
	}
}

func TestAnUnwritableCacheIsEmpty(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, store := range []*Store{Open(file), nil} {
		store.Put("key", []byte("value"))
		store.Trim()
		if _, ok := store.Get("key"); ok {
			t.Error("it has an entry")
		}
	}
}

func TestAnswerFollowsItsInputs(t *testing.T) {
	const secret = "a-long-password-in-a-file"
	dir := t.TempDir()
	store := Open(dir)
	checkout := func(content string) string {
		root := t.TempDir()
		if err := os.WriteFile(filepath.Join(root, "a.env"), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return root
	}
	root, reads := checkout(secret), inputs.Set{}
	for _, name := range []string{"", "a.env", "absent"} {
		reads.Record(filepath.Join(root, name))
	}
	store.PutByInputs("build", root, reads, []byte(secret))

	clone := checkout(secret)
	value, moved, found := store.GetByInputs("build", clone, new(inputs.Checker))
	if !found || string(value) != secret || moved[filepath.Join(clone, "a.env")] == "" || len(moved) != len(reads) {
		t.Errorf("another checkout got %q, made from %v", value, moved)
	}
	if _, _, found := store.GetByInputs("build", checkout("edited"), new(inputs.Checker)); found {
		t.Error("an edited file gives the old answer")
	}
	if _, _, found := store.GetByInputs("render", clone, new(inputs.Checker)); found {
		t.Error("another request gives the answer")
	}
	// The list of paths is under a key that anyone can guess, so it must not help to make the other.
	if listing, _ := store.Get("paths build"); bytes.Contains(listing, []byte(reads[filepath.Join(root, "a.env")])) {
		t.Error("the list of paths holds a fingerprint")
	}
	files, _ := filepath.Glob(filepath.Join(dir, "results", "*", "*"))
	for _, file := range files {
		content, _ := os.ReadFile(file)
		if plain, _ := s2.Decode(nil, content); bytes.Contains(slices.Concat(content, plain), []byte(secret)) {
			t.Errorf("%s is readable", file)
		}
	}
	if len(files) != 2 {
		t.Errorf("got %d entries", len(files))
	}
}
