package pull

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
)

// The user's own git does the fetching, because only it knows their credential helpers, SSH settings and URL rewrites.

const maxSubmoduleDepth = 5

var commitSyntax = regexp.MustCompile(`^[0-9a-f]{40}([0-9a-f]{24})?$`)

// repository is a scratch bare repository for one remote.
type repository struct{ dir, url string }

func fetchGit(ctx context.Context, entry *lock.Entry, to string) error {
	if _, err := exec.LookPath("git"); err != nil {
		return errors.New("pulling from Git needs git on the PATH")
	}
	remote, err := newRepository(ctx, filepath.Dir(to), entry.URL)
	if err != nil {
		return err
	}
	target := cmp.Or(entry.Revision, entry.Pin, entry.Ref)
	switch {
	case target != "":
	case entry.Branch != "":
		target = "refs/heads/" + entry.Branch
	case entry.Tag != "":
		entry.Version, target = entry.Tag, "refs/tags/"+entry.Tag
	default:
		if entry.Version, err = remote.newestTag(ctx, entry.Range); err != nil {
			return err
		}
		target = "refs/tags/" + entry.Version
	}
	if entry.Revision, err = remote.fetch(ctx, target); err != nil {
		return err
	}
	depth := 0
	if entry.Submodules {
		depth = maxSubmoduleDepth
	}
	return remote.export(ctx, entry.Revision, to, depth, newBudget())
}

func newRepository(ctx context.Context, scratch, address string) (repository, error) {
	dir, err := os.MkdirTemp(scratch, "git-")
	remote := repository{dir: dir, url: address}
	if err == nil {
		_, err = remote.output(ctx, "init", "--quiet", "--bare", "--template=")
	}
	if err == nil {
		err = os.MkdirAll(filepath.Join(dir, "info"), 0o700)
	}
	if err != nil {
		return remote, err
	}
	// Flux sees the files as they were committed, whatever .gitattributes says.
	attributes := "* -export-ignore -export-subst -text -filter -ident -working-tree-encoding\n"
	return remote, os.WriteFile(filepath.Join(dir, "info", "attributes"), []byte(attributes), 0o600)
}

func (r repository) newestTag(ctx context.Context, wanted string) (string, error) {
	listing, err := r.output(ctx, "ls-remote", "--tags", "--refs", "--", r.url)
	if err != nil {
		return "", err
	}
	var tags []string
	for line := range strings.Lines(listing) {
		_, tag, _ := strings.Cut(strings.TrimSpace(line), "refs/tags/")
		tags = append(tags, tag)
	}
	chosen, err := choose(tags, wanted)
	if err != nil {
		return "", err
	}
	version, _, _ := strings.Cut(chosen, "+")
	builds := slices.DeleteFunc(tags, func(tag string) bool { return tag != version && !strings.HasPrefix(tag, version+"+") })
	if len(builds) == 1 {
		return chosen, nil
	}
	return r.latestOf(ctx, builds)
}

// latestOf breaks a tie between builds of one version as source-controller does: by the time of their commits.
func (r repository) latestOf(ctx context.Context, tags []string) (latest string, err error) {
	latestTime := -1
	for _, tag := range tags {
		commit, err := r.fetch(ctx, "refs/tags/"+tag)
		if err != nil {
			return "", err
		}
		seconds, err := r.output(ctx, "log", "-1", "--no-show-signature", "--format=%ct", commit)
		if err != nil {
			return "", err
		}
		if committed, _ := strconv.Atoi(strings.TrimSpace(seconds)); committed >= latestTime {
			latest, latestTime = tag, committed
		}
	}
	return latest, nil
}

// fetch returns the commit that target names.
func (r repository) fetch(ctx context.Context, target string) (string, error) {
	if strings.HasPrefix(target, "-") || strings.ContainsAny(target, ": *") {
		return "", fmt.Errorf("%q is not a Git reference", target)
	}
	fetched := "FETCH_HEAD"
	_, err := r.output(ctx, "fetch", "--quiet", "--no-tags", "--depth=1", "--", r.url, target)
	// Some servers give no shallow history, or no commit that is not the tip of a reference.
	if err != nil && ctx.Err() == nil && (commitSyntax.MatchString(target) || strings.Contains(err.Error(), "shallow")) {
		fetched = target
		_, err = r.output(ctx, "fetch", "--quiet", "--update-head-ok", "--", r.url, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*")
		if err == nil && !commitSyntax.MatchString(target) {
			fetched = "FETCH_HEAD"
			_, err = r.output(ctx, "fetch", "--quiet", "--", r.url, target)
		}
	}
	if err != nil {
		return "", err
	}
	commit, err := r.output(ctx, "rev-parse", "--verify", "--quiet", fetched+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("the repository has no commit %s", target)
	}
	return strings.TrimSpace(commit), nil
}

// export writes a commit's files, and those of submodules down to depth.
func (r repository) export(ctx context.Context, commit, to string, depth int, left *budget) error {
	stream, sink := io.Pipe()
	go func() { _ = sink.CloseWithError(r.run(ctx, sink, "archive", "--format=tar", commit)) }()
	err := unpack(stream, to, left)
	_ = stream.Close()
	if err != nil || depth == 0 {
		return err
	}
	submodules := r.submodules(ctx, commit)
	for _, dir := range slices.Sorted(maps.Keys(submodules)) {
		listing, err := r.output(ctx, "ls-tree", commit, "--", dir)
		// Only a real gitlink counts: its path is then inside the tree, and leads through no symbolic link.
		fields := strings.Fields(listing)
		if err != nil || len(fields) < 3 || fields[1] != "commit" || !filepath.IsLocal(dir) {
			continue
		}
		submodule, err := newRepository(ctx, filepath.Dir(r.dir), r.resolve(submodules[dir]))
		if err == nil {
			_, err = submodule.fetch(ctx, fields[2])
		}
		if err == nil {
			err = submodule.export(ctx, fields[2], filepath.Join(to, dir), depth-1, left)
		}
		if err != nil {
			return fmt.Errorf("submodule %s: %w", dir, err)
		}
	}
	return nil
}

// submodules maps each submodule's directory to its URL.
func (r repository) submodules(ctx context.Context, commit string) map[string]string {
	// This fails where there is no such file.
	listing, _ := r.output(ctx, "config", "--blob", commit+":.gitmodules", "--list")
	settings, urls := map[string]string{}, map[string]string{}
	for line := range strings.Lines(listing) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		settings[key] = value
	}
	for key, dir := range settings {
		if section, isPath := strings.CutSuffix(key, ".path"); isPath {
			urls[dir] = settings[section+".url"]
		}
	}
	return urls
}

func (r repository) resolve(address string) string {
	if base, err := url.Parse(r.url); err == nil && strings.HasPrefix(address, ".") {
		return base.JoinPath(address).String()
	}
	return address
}

func (r repository) output(ctx context.Context, arguments ...string) (string, error) {
	var output strings.Builder
	err := r.run(ctx, &output, arguments...)
	return output.String(), err
}

func (r repository) run(ctx context.Context, output io.Writer, arguments ...string) error {
	command := exec.CommandContext(ctx, "git", append([]string{"--git-dir=" + r.dir, "-c", "gc.auto=0", "-c", "maintenance.auto=false"}, arguments...)...)
	// A commit hook's environment points at the user's repository.
	command.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"}, name)
	})
	// The repo chooses the URL, so it must not name a local path or a helper program.
	command.Env = append(command.Env, "GIT_ALLOW_PROTOCOL=https:http:ssh", "GIT_TERMINAL_PROMPT=0", "LC_ALL=C")
	// With no terminal ssh cannot prompt, and a time-out ends git's helpers too.
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	command.WaitDelay = time.Second
	var diagnostics bytes.Buffer
	command.Stdout, command.Stderr = output, &diagnostics
	if err := command.Run(); err != nil {
		first, _, _ := strings.Cut(strings.TrimSpace(diagnostics.String()), "\n")
		if strings.Contains(first, "terminal prompts disabled") {
			first = "the repository does not exist, or needs credentials that git does not have"
		}
		return fmt.Errorf("git %s: %s", arguments[0], cmp.Or(strings.TrimPrefix(strings.TrimSpace(first), "fatal: "), err.Error()))
	}
	return nil
}
