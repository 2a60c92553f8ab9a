package revision

import "context"

// IsBehind reports whether merging the working tree would make a commit, wherever in the repository its changes lie.
func (r Revision) IsBehind(ctx context.Context, dir string) (bool, error) {
	changed, err := git(ctx, dir, "", "-c", "diff.relative=false", "diff", "--numstat", "--no-ext-diff", "--no-textconv", "--no-renames", r.Commit, "--")
	if err == nil && changed == "" {
		changed, err = git(ctx, dir, "", "ls-files", "--others", "--exclude-standard", "--", ":/")
	}
	return changed != "", err
}
