package revision

import (
	"context"
	"path/filepath"
	"strings"
)

// Ignored returns the files and whole directories below dir that no commit will hold. Outside a repository there are none.
func Ignored(ctx context.Context, dir string) map[string]bool {
	listing, _ := git(ctx, dir, "", "ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z")
	ignored := map[string]bool{}
	for name := range strings.FieldsFuncSeq(listing, func(r rune) bool { return r == 0 }) {
		ignored[filepath.Join(dir, name)] = true
	}
	return ignored
}
