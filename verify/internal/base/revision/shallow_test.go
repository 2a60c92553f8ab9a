package revision_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/base/revision"
)

func TestAShallowCloneGivesTheForkOrSaysThatItLacksIt(t *testing.T) {
	dir := run(t, `git init -qb main full; cd full; commit fork
git checkout -qb near; commit one; git checkout -qb far; commit two; git checkout -q main; commit later; cd ..
for branch in near far; do git clone -q --depth 1 -b $branch "file://$PWD/full" $branch; git -C $branch fetch -q origin main:main; done`)
	if got := exported(t, filepath.Join(dir, "near"), "main", false)("file"); got != "fork\n" {
		t.Errorf("got %q", got)
	}
	if _, err := revision.Find(t.Context(), filepath.Join(dir, "far"), "main", false); err == nil || !strings.Contains(err.Error(), "--unshallow") {
		t.Errorf("got %v", err)
	}
}
