package source

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"strings"
	"testing"
)

func archiveOf(t *testing.T, name string) string {
	t.Helper()
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipper)
	must(t, errors.Join(archive.WriteHeader(&tar.Header{Name: name, Mode: 0o600}), archive.Close(), zipper.Close()))
	return packed.String()
}

func TestCopy(t *testing.T) {
	view := viewOf(t, map[string]string{
		"apps/a.yaml": "", "apps/b.md": "", "apps/web/c.yaml": "", "apps/web/d.md": "", "apps/logo.png": "",
		"packs/deep/er/one.tgz": archiveOf(t, "chart/one.yaml"), "packs/two.TGZ": archiveOf(t, "two.yaml"), "packs/notes.txt": "",
		"bad/damaged.tgz": "no archive", "bad/climbs.tgz": archiveOf(t, "../out.yaml"),
	})
	for _, test := range []struct{ from, to, strategy, exclude, want string }{
		{"apps/a.yaml", "x.yaml", "", "", "x.yaml"},
		{"apps/a.yaml", "out/", "", "", "out/a.yaml"},
		{"apps/a.yaml", "out/", "", "a.yaml", ""},
		{"apps/web", "out", "", "d.md", "out/web/c.yaml"},
		{"apps/*.yaml", "out/", "", "", "out/apps/a.yaml"},
		{"apps/**", "", "", "*.md", "a.yaml web/c.yaml"},
		{"apps/**", "", "", "web", "a.yaml b.md"},
		{"apps/**", "", "", "web/**", "a.yaml b.md"},
		{"apps/**", "", "", "web/ /a.yaml apps/**/*.md", "a.yaml web/c.yaml"},
		{"**", "", "", "packs bad **/web *.{md,txt}", "apps/a.yaml"},
		{"packs/**", "out", "Extract", "", "out/chart/one.yaml out/two.yaml"},
		{"packs/two.TGZ", "", "Extract", "", "two.yaml"},
		{"none.yaml", "", "", "", "error: matches no file"},
		{"apps/logo.png", "", "", "", "error: matches no file"},
		{"apps/*.png", "", "", "", "error: matches no file"},
		{"apps/**/**/*.yaml", "", "", "", "error: matches no file"},
		{"apps/*.md", "", "", "b.md", "error: that is not excluded"},
		{"apps/**", "", "", "[", "error: is malformed"},
		{"packs", "", "Extract", "", "error: as Extract needs"},
		{"bad/damaged.tgz", "", "Extract", "", "error: cannot be extracted"},
		{"bad/climbs.tgz", "", "Extract", "", "error: cannot be extracted"},
	} {
		layout, operation := Layout{}, Copy{From: test.from, To: test.to, Strategy: test.strategy, Exclude: strings.Fields(test.exclude)}
		err := layout.Copy(view, operation, t.TempDir())
		if cause, fails := strings.CutPrefix(test.want, "error: "); fails && (err == nil || !strings.Contains(err.Error(), cause)) ||
			!fails && (err != nil || names(layout) != test.want) {
			t.Errorf("%+v gives %q, %v", test, names(layout), err)
		}
		operation.Optional = true
		if forgiven := layout.Copy(view, operation, t.TempDir()) == nil; forgiven != (err == nil || errors.Is(err, ErrNoFiles)) {
			t.Errorf("%+v: optional must forgive a copy of nothing, and no other fault", test)
		}
	}
}

func TestMerge(t *testing.T) {
	view := viewOf(t, map[string]string{
		"base.yaml": "image: {name: web, tag: '1'}\nports: [80]\n",
		"prod.yaml": "\ufeffimage: {tag: '2'}\r\n---\r\nports: [443]\r\n",
		"list.yaml": "- hunter2\n",
		"tabs.yaml": "a:\n\tb: c\n",
	})
	layout, work := Layout{}, t.TempDir()
	merge := func(from string) error {
		return layout.Copy(view, Copy{From: from, To: "values.yaml", Strategy: "Merge"}, work)
	}
	must(t, errors.Join(merge("base.yaml"), merge("prod.yaml")))
	if got, _ := os.ReadFile(layout["values.yaml"]); string(got) != "image:\n  name: web\n  tag: \"2\"\nports:\n- 443\n" {
		t.Errorf("the merged file is\n%s", got)
	}
	if err := merge("tabs.yaml"); err == nil || !strings.Contains(err.Error(), "tabs.yaml cannot be merged: it is not valid YAML at line 2") {
		t.Errorf("the file and its line are not named: %v", err)
	}
	if err := merge("list.yaml"); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("a list must be refused, and not quoted: %v", err)
	}
}
