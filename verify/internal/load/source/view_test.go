package source

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// viewOf writes files, where content that starts with "->" makes a link.
func viewOf(t *testing.T, files map[string]string) *View {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	root := filepath.Join(dir, "repo")
	for name, content := range files {
		file := filepath.Join(root, name)
		must(t, os.MkdirAll(filepath.Dir(file), 0o700))
		if target, isLink := strings.CutPrefix(content, "->"); isLink {
			must(t, os.Symlink(target, file))
		} else {
			must(t, os.WriteFile(file, []byte(content), 0o600))
		}
	}
	return NewView(Tree{Root: root})
}

func TestStatSaysWhyAFileIsNotInTheArtifact(t *testing.T) {
	view := viewOf(t, map[string]string{
		"a.yaml": "a", "link.yaml": "->a.yaml", "dangling.yaml": "->none", "../outside.yaml": "", "escape.yaml": "->../outside.yaml",
		"logo.png": "", ".git/config": "",
	})
	for name, want := range map[string]error{
		"a.yaml": nil, "link.yaml": nil, "none.yaml": fs.ErrNotExist, "dangling.yaml": fs.ErrNotExist,
		"../outside.yaml": ErrOutside, "escape.yaml": ErrOutside, "logo.png": ErrIgnored, ".git/config": ErrIgnored,
	} {
		if _, _, err := view.Stat(filepath.Join(view.Root, name)); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
	if content, err := view.Read(view.Join("link.yaml")); err != nil || string(content) != "a" {
		t.Errorf("the link reads %q, %v", content, err)
	}
	if _, recorded := view.Reads[view.Join("none.yaml")]; !recorded {
		t.Error("a file that was missed is not among the inputs, so the cache would not see it appear")
	}
}

func TestIgnoreRules(t *testing.T) {
	for name, test := range map[string]struct {
		files         map[string]string
		spec          string
		ignored, kept string
	}{
		"defaults":               {nil, "", ".github/ci.yaml", "apps/a.yaml"},
		"own rules end defaults": {map[string]string{".sourceignore": "*.md\n"}, "", "docs/a.md", "logo.png"},
		"a nested file":          {map[string]string{"apps/.sourceignore": "a.yaml\n"}, "", "apps/web/a.yaml", "a.yaml"},
		"spec.ignore comes last": {map[string]string{".sourceignore": "*.yaml\n"}, "!a.yaml", "b.yaml", "a.yaml"},
		"brought back":           {nil, "/*\n!/apps/web/\n", "apps/db/a.yaml", "apps/web/a.yaml"},
	} {
		view := viewOf(t, test.files)
		view = NewView(Tree{Root: view.Root, Ignore: test.spec})
		if !view.Ignored(view.Join(test.ignored), false) || view.Ignored(view.Join(test.kept), false) {
			t.Errorf("%s: %s should be left out, and %s kept", name, test.ignored, test.kept)
		}
		if view.Filtered = true; view.Ignored(view.Join(test.ignored), false) {
			t.Errorf("%s: an artifact is filtered twice", name)
		}
	}
}

func TestManifests(t *testing.T) {
	view := viewOf(t, map[string]string{
		"a.yaml": "", "notes.txt": "", "deep/er/b.yml": "", "base/kustomization.yml": "", "base/c.yaml": "",
		"dangling.yaml": "->none", ".github/ci.yaml": "",
	})
	var got []string
	for _, path := range view.Manifests(view.Root) {
		got = append(got, view.Rel(path))
	}
	if want := []string{"a.yaml", "base", "deep/er/b.yml"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPathsStayInTheTree(t *testing.T) {
	tree := Tree{Root: "/repo"}
	for path, want := range map[string]string{"": "/repo", "./apps/": "/repo/apps", "/apps": "/repo/apps", "../../apps": "/repo/apps"} {
		if got := tree.Join(path); got != want {
			t.Errorf("%q is %s, want %s", path, got, want)
		}
	}
	if !Contains("/repo", "/repo") || !Contains("/", "/repo") || Contains("/repo", "/repository") {
		t.Error("Contains must compare whole names")
	}
}

func TestAddresses(t *testing.T) {
	for _, url := range []string{
		"https://example.com/Team/fleet.git", "ssh://git@example.com:22/team/fleet", "git@example.com:team/fleet.git/",
	} {
		if got := CanonicalURL(url); got != "example.com/team/fleet" || !IsRemote(url) {
			t.Errorf("%s is %s, and remote: %v", url, got, IsRemote(url))
		}
	}
	for _, path := range []string{"../base", "github.com.yaml", "app@v2"} {
		if IsRemote(path) {
			t.Errorf("%s is taken for an address", path)
		}
	}
}
