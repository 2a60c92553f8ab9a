package cache

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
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
