package revision_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/base/revision"
)

// run runs a shell script in a new directory, and returns that directory.
func run(t *testing.T, script string) string {
	t.Helper()
	for name, value := range map[string]string{
		"GIT_CONFIG_GLOBAL": os.DevNull, "GIT_CONFIG_NOSYSTEM": "1",
		"GIT_AUTHOR_NAME": "test", "GIT_AUTHOR_EMAIL": "test@example.com", "GIT_COMMITTER_NAME": "test", "GIT_COMMITTER_EMAIL": "test@example.com",
	} {
		t.Setenv(name, value)
	}
	command := exec.CommandContext(t.Context(), "sh", "-ec", `commit() { echo "$1" >file; git add -A; git commit -qm "$1"; }`+"\n"+script)
	command.Dir = t.TempDir()
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return command.Dir
}

func exported(t *testing.T, dir, ref string, exact bool) func(name string) string {
	t.Helper()
	found, err := revision.Find(t.Context(), dir, ref, exact)
	if err != nil {
		t.Fatal(err)
	}
	root, err := found.Export(t.Context(), dir, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return func(name string) string {
		content, _ := os.ReadFile(filepath.Join(root, name))
		return string(content)
	}
}

func TestExportMatchesACheckoutAndTouchesNothing(t *testing.T) {
	dir := run(t, `
git init -q lib; (cd lib; commit linked)
git init -q repo; cd repo; mkdir fleet; cd fleet
printf 'file export-ignore\ncrlf eol=crlf\n' >.gitattributes; echo line >crlf; ln -s file link
git -c protocol.file.allow=always submodule -q add "$PWD/../../lib" lib
commit first
(cd lib; commit later)
echo staged >file; git add file; echo edited >file`)
	index := filepath.Join(dir, "repo/.git/index")
	before, _ := os.ReadFile(index)
	read := exported(t, filepath.Join(dir, "repo/fleet"), "HEAD", false)
	for name, want := range map[string]string{"file": "first\n", "link": "first\n", "crlf": "line\r\n", "lib/file": "linked\n"} {
		if got := read(name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
	after, _ := os.ReadFile(index)
	if working, _ := os.ReadFile(filepath.Join(dir, "repo/fleet/file")); string(before) != string(after) || string(working) != "edited\n" {
		t.Error("the index or the working tree changed")
	}
}

func TestLaterCommitsOfTheBaseAreLeftOut(t *testing.T) {
	dir := run(t, "git init -qb main; commit fork; git branch topic; commit later; git checkout -q topic; commit mine")
	if got := exported(t, dir, "main", false)("file") + exported(t, dir, "main", true)("file"); got != "fork\nlater\n" {
		t.Errorf("got %q", got)
	}
}

func TestMissingRevisionSaysWhatToFetch(t *testing.T) {
	dir := run(t, `mkdir plain; git init -qb main full; cd full; commit one; commit two; git branch release; cd ..
git clone -q --depth 1 "file://$PWD/full" shallow; git clone -q full clone`)
	t.Setenv("GIT_CEILING_DIRECTORIES", dir)
	for _, test := range []struct{ dir, ref, want string }{
		{"shallow", "HEAD^", "git fetch --unshallow"},
		{"shallow", "origin/release", "shallow clone, which lacks origin/release: run git fetch origin release:refs/remotes/origin/release"},
		{"clone", "release", "use origin/release"},
		{"clone", "absent", "check its spelling, or run git fetch origin absent"},
		{"clone", "HEAD~5", "does not go back that far"},
		{"clone", "--all", "not a Git revision"},
		{"plain", "HEAD", "not in a Git checkout"},
	} {
		if _, err := revision.Find(t.Context(), filepath.Join(dir, test.dir), test.ref, false); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s in %s: got %v, want %q", test.ref, test.dir, err, test.want)
		}
	}
}
