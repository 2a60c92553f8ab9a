package revision

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const submoduleMode = "160000"

// submoduleRepository returns a directory from which Git reads the submodule that commit has at path, or "".
// Git keeps the repository of one that has been removed, but cannot enter it without its work tree, so a new one borrows its objects.
func submoduleRepository(ctx context.Context, dir, commit, path, scratch string) (string, error) {
	if _, err := os.Stat(filepath.Join(dir, path, ".git")); err == nil {
		return filepath.Join(dir, path), nil
	}
	// These fail where the commit has no .gitmodules.
	prefix, _ := git(ctx, dir, "", "rev-parse", "--show-prefix")
	listing, _ := git(ctx, dir, "", "config", "-z", "--blob", commit+":.gitmodules", "--get-regexp", `^submodule\..*\.path$`)
	for setting := range strings.SplitSeq(listing, "\x00") {
		key, value, _ := strings.Cut(setting, "\n")
		name := strings.TrimSuffix(strings.TrimPrefix(key, "submodule."), ".path")
		if value != prefix+path || !filepath.IsLocal(name) {
			continue
		}
		objects, err := git(ctx, dir, "", "rev-parse", "--path-format=absolute", "--git-path", "modules/"+name+"/objects")
		if _, absent := os.Stat(objects); err != nil || absent != nil {
			return "", err
		}
		borrower, err := os.MkdirTemp(scratch, "submodule-")
		if err == nil {
			_, err = git(ctx, borrower, "", "init", "--quiet", "--template=")
		}
		if err == nil {
			err = os.WriteFile(filepath.Join(borrower, ".git", "objects", "info", "alternates"), []byte(objects+"\n"), 0o600)
		}
		return borrower, err
	}
	return "", nil
}

// UnreadSubmodules lists the submodules that differ between the revision and the working tree at dir,
// and whose files are missing from one of them. exported is what Export returned.
func (r Revision) UnreadSubmodules(ctx context.Context, dir, exported string) (paths []string, err error) {
	listing, err := git(ctx, dir, "", "diff-index", "-z", "--relative", "--ignore-submodules=dirty", r.Commit)
	for change := range slices.Chunk(strings.Split(listing, "\x00"), 2) {
		modes := strings.Fields(strings.TrimPrefix(change[0], ":"))
		if len(change) == 2 && (modes[0] == submoduleMode && IsEmpty(filepath.Join(exported, change[1])) ||
			modes[1] == submoduleMode && IsEmpty(filepath.Join(dir, change[1]))) {
			paths = append(paths, change[1])
		}
	}
	return paths, err
}

// IsEmpty reports whether dir is there and holds nothing, as a submodule does that is not checked out.
func IsEmpty(dir string) bool {
	entries, err := os.ReadDir(dir)
	return err == nil && len(entries) == 0
}
