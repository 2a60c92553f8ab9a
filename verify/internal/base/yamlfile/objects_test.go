package yamlfile

import (
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestReadObjectsGivesTheSameForEveryForm(t *testing.T) {
	const plain = "apiVersion: v1\nkind: A\nstatus:\n  count: 2\n  ratio: 0.5\n  at: 2026-01-02T03:04:05Z\n  up: true\n  url: a/b\n"
	const asJSON = `{"apiVersion": "v1", "kind": "A", "status": {"count": 2.0, "ratio": 0.5, "at": "2026-01-02T03:04:05Z", "up": true, "url": "a\/b"}}`
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain + "---\n" + plain)
	want := map[string]any{"apiVersion": "v1", "kind": "A",
		"status": map[string]any{"count": int64(2), "ratio": 0.5, "at": "2026-01-02T03:04:05Z", "up": true, "url": "a/b"}}
	for name, text := range map[string]string{
		"empty documents": "---\n" + plain + "---\n# nothing\n---\n" + plain,
		"CRLF and BOM":    "\xef\xbb\xbf" + strings.ReplaceAll(plain+"---\n"+plain, "\n", "\r\n"),
		"UTF-16":          utf16,
		"JSON stream":     asJSON + "\n\t" + asJSON,
		"nested Lists":    `{"kind": "List", "items": [` + asJSON + `, {"kind": "AList", "items": [` + asJSON + `]}, {"kind": "List", "items": null}]}`,
		"anchors":         "kind: List\nitems:\n- &a\n  " + strings.ReplaceAll(plain, "\n", "\n  ") + "\n- {<<: [*a, {kind: B}], apiVersion: v1}\n",
	} {
		objects, err := ReadObjects("f", []byte(text))
		if err != nil || len(objects) != 2 || !reflect.DeepEqual(objects[0].Object, want) || !reflect.DeepEqual(objects[1].Object, want) {
			t.Errorf("%s: %v, %v", name, objects, err)
		}
	}
}

func TestReadObjectsNamesTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"NAME   READY\ndb     True\n":                        "f:1: not a Kubernetes object",
		"{\"kind\": \"List\",\n\"items\": [\n{\"a\": 1}]}":   "f:3: not a Kubernetes object",
		"apiVersion: v1\nkind: A\napiVersion: v1\nkind: B\n": `f:3: the key "apiVersion" appears twice`,
		"a: 1\nb: &b [*b]\n":                                 "f:2: invalid YAML",
		strings.Repeat(`{"a":`, 5000):                        "f:1: invalid YAML",
	} {
		if _, err := ReadObjects("f", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestReadAllRefusesPastTheLimit(t *testing.T) {
	if _, err := ReadAll("f", strings.NewReader(strings.Repeat("a", 1<<20+1)), 1<<20); err == nil || !strings.Contains(err.Error(), "1 MiB") {
		t.Errorf("got %v", err)
	}
}
