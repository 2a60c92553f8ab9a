package revision

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Checkout is what Git knows of a directory. Its zero value is that of a directory outside Git.
type Checkout struct {
	// Prefix leads from the top of the checkout to the directory, and is empty at the top.
	Prefix  string
	Remotes []string
	// Ignored are the files and directories that Git ignores and does not track, relative to the directory. No clone has them.
	Ignored []string
	// Unreadable says why Git gave no answer for a directory that has a .git.
	Unreadable string
}

// Inspect asks Git, which alone knows worktrees, includes, URL rewrites and every source of ignore rules.
func Inspect(ctx context.Context, dir string) Checkout {
	if !insideCheckout(dir) {
		return Checkout{}
	}
	prefix, err := git(ctx, dir, "", "rev-parse", "--show-prefix")
	var remotes, ignored string
	if err == nil {
		remotes, err = git(ctx, dir, "", "remote", "--verbose")
	}
	if err == nil && prefix != "" {
		if _, outside := git(ctx, dir, "", "check-ignore", "--quiet", "."); outside == nil {
			// What lies in an ignored directory is no part of that repository.
			return Checkout{}
		}
	}
	if err == nil {
		ignored, err = git(ctx, dir, "", "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	}
	if errors.Is(err, exec.ErrNotFound) {
		return Checkout{Unreadable: "git is not installed"}
	} else if err != nil {
		return Checkout{Unreadable: strings.TrimPrefix(err.Error(), "fatal: ")}
	}

	checkout := Checkout{Prefix: strings.TrimSuffix(prefix, "/")}
	// A URL counts both as it is written and as insteadOf rewrites it.
	written, _ := git(ctx, dir, "", "config", "--get-regexp", `^remote\..*\.url$`)
	for line := range strings.Lines(remotes + "\n" + written) {
		if fields := strings.Fields(line); len(fields) > 1 && !slices.Contains(checkout.Remotes, fields[1]) {
			checkout.Remotes = append(checkout.Remotes, fields[1])
		}
	}
	for name := range strings.SplitSeq(ignored, "\x00") {
		if name = path.Clean(name); name != "." && !isBuiltDependency(dir, name) {
			checkout.Ignored = append(checkout.Ignored, name)
		}
	}
	return checkout
}

// insideCheckout spares a directory outside Git both a process and the need for git.
func insideCheckout(dir string) bool {
	for ; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return true
		}
		if dir == filepath.Dir(dir) {
			return false
		}
	}
}

// isBuiltDependency recognises what helm dependency build leaves. source-controller fetches the same for itself.
func isBuiltDependency(dir, name string) bool {
	if path.Ext(name) == ".tgz" {
		name = path.Dir(name)
	}
	if path.Base(name) != "charts" {
		return false
	}
	_, err := os.Stat(filepath.Join(dir, path.Dir(name), "Chart.yaml"))
	return err == nil
}
