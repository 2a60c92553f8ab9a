// Package revision writes out the files of a Git revision, and leaves the checkout, its index and its refs alone.
// It runs git, so that line endings, filters and every repository format come out as they do in the checkout.
package revision

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Revision is a commit, and how the user named it.
type Revision struct {
	Ref    string `json:"ref"`
	Commit string `json:"commit"`
	// MergeBase means that Ref has moved on, and that Commit is where the checkout's branch left it.
	MergeBase bool `json:"mergeBase"`
}

func (r Revision) String() string {
	short := r.Commit[:min(len(r.Commit), 7)]
	switch {
	case r.MergeBase:
		return fmt.Sprintf("%s, where this branch left %s", short, r.Ref)
	case strings.HasPrefix(r.Commit, r.Ref):
		return short
	}
	return fmt.Sprintf("%s (%s)", r.Ref, short)
}

// Find looks ref up in the repository that holds dir. Unless exact is set, commits that only ref has
// are left out: a merge keeps them, so they must not show as undone.
func Find(ctx context.Context, dir, ref string, exact bool) (Revision, error) {
	if _, err := exec.LookPath("git"); err != nil {
		return Revision{}, errors.New("git is needed to read the base revision, and is not installed")
	}
	if _, err := git(ctx, dir, "", "rev-parse", "--show-toplevel"); err != nil {
		return Revision{}, fmt.Errorf("%s is not in a Git checkout that can be read: %w", dir, err)
	}
	if ref == "" || strings.HasPrefix(ref, "-") {
		return Revision{}, fmt.Errorf("%q is not a Git revision", ref)
	}
	commit, err := git(ctx, dir, "", "rev-parse", "--verify", "--quiet", ref+"^{commit}")
	if err != nil {
		return Revision{}, errors.Join(ctx.Err(), notFetched(ctx, dir, ref))
	}
	found := Revision{Ref: ref, Commit: commit}
	if exact {
		return found, nil
	}
	ancestor, err := git(ctx, dir, "", "merge-base", "HEAD", commit)
	if err != nil {
		if ancestor, err = ancestorInShallowClone(ctx, dir, found); err != nil {
			return found, err
		}
	}
	found.Commit, found.MergeBase = ancestor, ancestor != commit
	return found, nil
}

// ancestorInShallowClone goes by HEAD's parents, which its commit names even where the clone cuts them off.
// That covers the merge commit that CI checks out. Histories that are whole and unrelated are compared as they are.
func ancestorInShallowClone(ctx context.Context, dir string, base Revision) (string, error) {
	if shallow, _ := git(ctx, dir, "", "rev-parse", "--is-shallow-repository"); shallow != "true" {
		return base.Commit, nil
	}
	head, err := git(ctx, dir, "", "cat-file", "commit", "HEAD")
	header, _, _ := strings.Cut(head, "\n\n")
	for line := range strings.Lines(header) {
		if parent, ok := strings.CutPrefix(strings.TrimSpace(line), "parent "); ok {
			if _, unrelated := git(ctx, dir, "", "merge-base", "--is-ancestor", parent, base.Commit); unrelated == nil {
				return parent, nil
			}
		}
	}
	return "", errors.Join(err, fmt.Errorf("this shallow clone lacks the commit at which the branch left %s, so what %[1]s has gained since "+
		"would show as deleted: run `git fetch --unshallow` (with actions/checkout, set fetch-depth: 0), or pass --exact to compare with it as it is", base.Ref))
}

func notFetched(ctx context.Context, dir, ref string) error {
	name := ref[:strings.IndexAny(ref+"^", "^~")]
	remotes, _ := git(ctx, dir, "", "remote")
	remote, branch := "origin", name
	for _, known := range strings.Fields(remotes + " origin") {
		if rest, found := strings.CutPrefix(name, known+"/"); found {
			remote, branch = known, rest
		}
	}
	const actions = "(with actions/checkout, set fetch-depth: 0)"
	shallow, _ := git(ctx, dir, "", "rev-parse", "--is-shallow-repository")
	_, unnamed := git(ctx, dir, "", "rev-parse", "--verify", "--quiet", name+"^{commit}")
	_, untracked := git(ctx, dir, "", "rev-parse", "--verify", "--quiet", "refs/remotes/origin/"+name)
	fetch := fmt.Sprintf("git fetch %s %s:refs/remotes/%s/%s", remote, branch, remote, branch)
	switch {
	case unnamed == nil && shallow == "true":
		return fmt.Errorf("this is a shallow clone, which lacks %s: run git fetch --unshallow %s", ref, actions)
	case unnamed == nil:
		return fmt.Errorf("the revision %s is unknown: the history of %s does not go back that far, so there is nothing to fetch", ref, name)
	case untracked == nil:
		return fmt.Errorf("the revision %s is unknown: use origin/%s, or run git fetch origin %s:%s", ref, ref, name, name)
	case len(name) >= 7 && strings.Trim(name, "0123456789abcdef") == "":
		fetch = "git fetch origin " + name
	case branch == name:
		fetch += " and use origin/" + ref
	}
	if shallow == "true" {
		return fmt.Errorf("this is a shallow clone, which lacks %s: run %s %s", ref, fetch, actions)
	}
	return fmt.Errorf("the revision %s is unknown: check its spelling, or run %s", ref, fetch)
}

// Export writes what the revision has at dir into a new directory under scratch, and returns that directory.
func (r Revision) Export(ctx context.Context, dir, scratch string) (string, error) {
	prefix, err := git(ctx, dir, "", "rev-parse", "--show-prefix")
	if err != nil {
		return "", err
	}
	top := filepath.Join(scratch, "tree")
	root := filepath.Join(top, prefix)
	if err := export(ctx, dir, r.Commit, top, root, filepath.Join(scratch, "index")); err != nil {
		return "", err
	}
	return root, nil
}

// export writes paths relative to the repository's top under top, so that dir's own files end up in root.
func export(ctx context.Context, dir, commit, top, root, index string) error {
	if err := os.MkdirAll(root, 0o700); err != nil {
		return err
	}
	_, err := git(ctx, dir, index, "read-tree", commit)
	if err == nil {
		_, err = git(ctx, dir, index, "checkout-index", "--all", "--force", "--prefix="+top+"/")
	}
	if err != nil {
		return fmt.Errorf("the files of %.12s are not all in %s, as in a partial clone or a submodule that lags: run git fetch --refetch --no-filter there: %w", commit, dir, err)
	}
	listing, err := git(ctx, dir, index, "ls-files", "--stage", "-z")
	if err != nil {
		return err
	}
	for entry := range strings.SplitSeq(listing, "\x00") {
		link, isSubmodule := strings.CutPrefix(entry, submoduleMode+" ")
		linked, _, _ := strings.Cut(link, " ")
		_, path, _ := strings.Cut(link, "\t")
		if !isSubmodule {
			continue
		}
		repository, err := submoduleRepository(ctx, dir, commit, path, filepath.Dir(index))
		if err != nil {
			return err
		}
		// One that is not at hand stays empty, and UnreadSubmodules names it if it has changed.
		if repository == "" {
			continue
		}
		if _, absent := git(ctx, repository, "", "cat-file", "-e", linked); absent != nil && repository != filepath.Join(dir, path) {
			continue
		}
		nested := filepath.Join(root, path)
		if err := export(ctx, repository, linked, nested, nested, index); err != nil {
			return err
		}
	}
	return nil
}

// git runs no hook and fetches nothing. A command that needs an index is given one of its own.
func git(ctx context.Context, dir, index string, args ...string) (string, error) {
	settings := []string{
		"-C", dir, "-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=false", "-c", "core.splitIndex=false",
		"-c", "core.sparseCheckout=false", "-c", "submodule.recurse=false", "-c", "protocol.allow=never",
	}
	command := exec.CommandContext(ctx, "git", append(settings, args...)...)
	// A hook's environment names its own repository, whatever dir is.
	command.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "GIT_DIR=") || strings.HasPrefix(setting, "GIT_WORK_TREE=")
	})
	command.Env = append(command.Env, "GIT_NO_LAZY_FETCH=1", "GIT_LFS_SKIP_SMUDGE=1", "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0")
	if index != "" {
		command.Env = append(command.Env, "GIT_INDEX_FILE="+index)
	}
	var complaint bytes.Buffer
	command.Stderr = &complaint
	output, err := command.Output()
	if first, _, _ := strings.Cut(complaint.String(), "\n"); err != nil && first != "" {
		return "", errors.New(first)
	}
	return strings.TrimSuffix(string(output), "\n"), err
}
