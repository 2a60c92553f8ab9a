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
	for _, to := range []string{"vendor", "./vendor/", ".", "vendor/c.yaml"} {
		if err := layout.Include(view, "apps", to); !errors.Is(err, ErrTaken) {
			t.Errorf("onto %s: %v", to, err)
		}
	}
}
