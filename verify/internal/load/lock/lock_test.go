package lock

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/encoding/unicode"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fullEntry sets every field, so that one which the schema lacks fails the test.
func fullEntry() Entry {
	entry := Entry{Version: "1.0.0", Revision: "abc", Digest: "sha256:" + strings.Repeat("0", 64)}
	for _, field := range reflect.ValueOf(&entry.Address).Elem().Fields() {
		if field.Kind() == reflect.Bool {
			field.SetBool(true)
		} else {
			field.SetString("git")
		}
	}
	return entry
}

func TestTheFileFitsItsSchemaHoweverItIsSaved(t *testing.T) {
	root, entries := t.TempDir(), []Entry{fullEntry()}
	must(Write(root, entries))
	data := must(os.ReadFile(filepath.Join(root, FileName)))
	schema := must(jsonschema.NewCompiler().Compile("../../../../schemas/lock.schema.json"))
	if err := schema.Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(data)))); err != nil {
		t.Error(err)
	}
	for name, saved := range map[string][]byte{
		"CRLF":   bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n")),
		"BOM":    append([]byte("\ufeff"), data...),
		"UTF-16": must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(data)),
	} {
		if got, err := parse(saved); err != nil || !slices.Equal(got, entries) {
			t.Errorf("%s: %v, %v", name, got, err)
		}
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	for content, want := range map[string]string{
		`{"version": 2, "other": 1}`: "version 2 is newer than this fluxgate reads (1)",
		"{\n<<<<<<< HEAD\n":          "fluxgate.lock:2: an unresolved merge conflict",
		"{\n\"version\": 1,\n]":      "fluxgate.lock:3: invalid character",
		`{"version": 1, "entries": [{"kind": "Chart", "url": "u", "digest": "` + fullEntry().Digest + `"}]}`: `"Chart" is not a kind of entry`,
		`{}`: "the version is missing",
		"{\"version\": 1, \"entries\": [\n{\"kind\": \"git\", \"url\": \"u\", \"digest\": \"../x\"}]}": `fluxgate.lock:2: "../x" is not a SHA-256 digest`,
	} {
		if _, err := parse([]byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"version": 1, "entries": [{"kind": "git", "url": "u", "digest": "` + fullEntry().Digest + `"}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		entries, _ := parse(data)
		for _, entry := range entries {
			if path := (Store{Dir: "/store"}).Path(entry); filepath.Dir(path) != "/store" {
				t.Errorf("%s is outside the store", path)
			}
		}
	})
}

func TestFind(t *testing.T) {
	root, store := t.TempDir(), Store{Dir: t.TempDir()}
	content := filepath.Join(root, "content")
	must(0, os.WriteFile(content, []byte("chart"), 0o600))
	address := OfChart("https://me:secret@charts.example.com/", "app", "1.x", false)
	entry := Entry{Address: address, Version: "1.0.0", Digest: must(Digest(content))}
	if address.URL != "https://charts.example.com" {
		t.Errorf("the URL is %s", address.URL)
	}

	var earlier inputs.Set
	for _, step := range []struct {
		change func()
		reason string
	}{
		{func() {}, "not pulled"},
		{func() { must(Write(root, []Entry{{Address: address, Version: "2.0.0", Digest: entry.Digest}})) }, "for another version"},
		{func() {
			must(Write(root, []Entry{{Address: OfChart(address.URL, "app", "1.0.0", false), Digest: entry.Digest}}))
		}, "for another version"},
		{func() { must(Write(root, []Entry{entry})) }, "not in the cache"},
		{func() { must(0, os.WriteFile(store.Path(entry), []byte("other"), 0o600)) }, "does not match its digest"},
		{func() { must(0, os.Rename(content, store.Path(entry))) }, ""},
	} {
		step.change()
		if earlier != nil && new(inputs.Checker).Unchanged(earlier) {
			t.Errorf("before %q: the earlier answer still seems valid", step.reason)
		}
		earlier = inputs.Set{}
		found := must(Open(root, store)).Find(address, earlier)
		if !strings.Contains(found.Reason, step.reason) || (found.Path != "") != (step.reason == "") {
			t.Errorf("got %+v, want %q", found, step.reason)
		}
	}
}

func TestOfRemoteBase(t *testing.T) {
	for reference, want := range map[string]string{
		"github.com/org/repo/config/default?ref=v1":       "git https://github.com/org/repo v1 config/default",
		"https://git.example.com/a/b/c//base?version=v1":  "git https://git.example.com/a/b/c v1 base",
		"git@git.example.com:org/repo.git/base":           "git git@git.example.com:org/repo.git HEAD base",
		"ssh://git@git.example.com:22/org/repo":           "git ssh://git@git.example.com:22/org/repo HEAD .",
		"https://git.example.com/o/p/_git/repo/base":      "git https://git.example.com/o/p/_git/repo HEAD base",
		"https://example.com/org/repo/v1/install.yaml":    "file https://example.com/org/repo/v1/install.yaml ",
		"https://git.example.com/org/repo//../../outside": "",
		"file:///srv/repo":                                "",
	} {
		got := ""
		if address, dir, ok := OfRemoteBase(reference); ok {
			got = string(address.Kind) + " " + address.String() + " " + dir
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", reference, got, want)
		}
	}
}
