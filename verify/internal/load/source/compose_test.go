package source

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var project = map[string]string{"apps/a.yaml": "a", "apps/b.md": "b", "apps/web/c.yaml": "c", "apps/logo.png": ""}

func names(layout Layout) string { return strings.Join(slices.Sorted(maps.Keys(layout)), " ") }

func TestCopy(t *testing.T) {
	view := viewOf(t, project)
	for _, test := range []struct{ from, to, exclude, want string }{
		{"apps/a.yaml", "x.yaml", "", "x.yaml"},
		{"apps/a.yaml", "out/", "", "out/a.yaml"},
		{"apps/web", "out", "", "out/web/c.yaml"},
		{"apps/**", "out/", "", "out/a.yaml out/b.md out/web/c.yaml"},
		{"apps/**", "out/", "*.md", "out/a.yaml out/web/c.yaml"},
	} {
		layout := Layout{}
		must(t, layout.Copy(view, test.from, test.to, strings.Fields(test.exclude)))
		if got := names(layout); got != test.want {
			t.Errorf("%s to %s gives %s, want %s", test.from, test.to, got, test.want)
		}
	}
	for _, from := range []string{"none.yaml", "none/**"} {
		if err := (Layout{}).Copy(view, from, "", nil); !errors.Is(err, ErrNoFiles) {
			t.Errorf("%s: %v", from, err)
		}
	}
}

func TestIncludeAndWrite(t *testing.T) {
	view, layout, dir := viewOf(t, project), Layout{}, t.TempDir()
	must(t, layout.Include(view, "apps/web", "vendor"))
	must(t, layout.Write(dir))
	if content, err := os.ReadFile(filepath.Join(dir, "vendor", "c.yaml")); err != nil || string(content) != "c" {
		t.Errorf("the artifact holds %s, and reads %q, %v", names(layout), content, err)
	}
	if err := layout.Include(view, "none", "vendor"); !errors.Is(err, ErrNoFiles) {
		t.Errorf("a path that is not there: %v", err)
	}
}
