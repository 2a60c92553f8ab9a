package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/fleetgen"
)

// subject is a repo to time.
type subject struct {
	root  string
	flags []string
	// file ends in a release's values, to which each edit adds a key.
	file string
	// mayFail allows findings. Otherwise a repo that fails early could look fast.
	mayFail bool
}

func (b *bench) standard(root string) error {
	fleet := subject{root: root, file: fleetgen.PatchFile(0)}
	return errors.Join(
		b.cold("the fleet, cold", fleet),
		b.row("after editing one overlay", func(binary string) (measurement, error) { return b.afterEdit(binary, fleet, "verify") }),
		b.row("nothing changed", func(binary string) (measurement, error) {
			if _, err := b.command(binary, fleet, "verify"); err != nil {
				return measurement{}, err
			}
			return b.command(binary, fleet, "verify")
		}),
		b.cold("`--static`, cold", subject{root: root, flags: []string{"--static"}}))
}

func (b *bench) apps(root string) error {
	for _, args := range [][]string{{"init"}, {"add", "."}, {"-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "-m", "base"}} {
		if output, err := exec.CommandContext(b.ctx, "git", append([]string{"-C", root}, args...)...).CombinedOutput(); err != nil {
			return fmt.Errorf("git: %w: %s", err, output)
		}
	}
	return b.edits("114 apps", subject{root: root, file: fleetgen.AppFile})
}

func (b *bench) given(root string) error {
	absolute, _ := filepath.Abs(root)
	repo := subject{root: root, flags: strings.Fields(b.flags), file: b.edit, mayFail: true}
	if b.edit == "" {
		return b.cold(filepath.Base(absolute)+", cold", repo)
	}
	return b.edits(filepath.Base(absolute), repo)
}

func (b *bench) edits(name string, repo subject) error {
	return errors.Join(
		b.cold(name+", cold", repo),
		b.row("one edit", func(binary string) (measurement, error) { return b.afterEdit(binary, repo, "verify") }),
		b.row("`diff` of one edit", func(binary string) (measurement, error) { return b.afterEdit(binary, repo, "diff", "--base", "HEAD") }),
		b.row("`--watch`, from saving to the report", func(binary string) (measurement, error) { return b.watch(binary, repo) }))
}

func (b *bench) cold(title string, repo subject) error {
	return b.row(title, func(binary string) (measurement, error) {
		if err := os.RemoveAll(b.cacheOf(binary)); err != nil {
			return measurement{}, err
		}
		return b.command(binary, repo, "verify")
	})
}

// afterEdit times the first command after an edit to a repo that has been verified.
func (b *bench) afterEdit(binary string, repo subject, args ...string) (result measurement, err error) {
	if _, err := b.command(binary, repo, "verify"); err != nil {
		return result, err
	}
	undo, err := b.editIn(repo)
	if err != nil {
		return result, err
	}
	result, err = b.command(binary, repo, args...)
	return result, errors.Join(err, undo())
}

// editIn makes a change that no cache has seen, and that reaches a rendered object if the chart reads that key.
func (b *bench) editIn(repo subject) (undo func() error, err error) {
	file := filepath.Join(repo.root, repo.file)
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	b.edited++
	edited := fmt.Appendf(slices.Clip(content), "    defaultPodOptions: {annotations: {edit: n%d}}\n", b.edited)
	return func() error { return os.WriteFile(file, content, 0o644) }, os.WriteFile(file, edited, 0o644)
}

func (b *bench) cacheOf(binary string) string {
	if binary == b.beside {
		return filepath.Join(b.dir, "other-cache")
	}
	return filepath.Join(b.dir, "cache")
}

func (b *bench) arguments(binary string, repo subject, args ...string) []string {
	return slices.Concat(args, []string{repo.root, "--cache-dir", b.cacheOf(binary)}, repo.flags)
}

func (b *bench) command(binary string, repo subject, args ...string) (measurement, error) {
	result, err := measure(b.ctx, binary, b.arguments(binary, repo, args...)...)
	if exit, exited := errors.AsType[*exec.ExitError](err); exited && exit.ExitCode() == 1 && repo.mayFail {
		return result, nil
	}
	return result, err
}

// row runs the two binaries in turn, so that a busy moment slows both.
func (b *bench) row(title string, run func(binary string) (measurement, error)) error {
	results := map[string][]measurement{}
	for range b.runs {
		for _, binary := range []string{b.fluxgate, b.beside} {
			if binary == "" {
				continue
			}
			result, err := run(binary)
			if err != nil {
				return err
			}
			results[binary] = append(results[binary], result)
		}
	}
	own, compared := median(results[b.fluxgate]), ""
	if b.beside != "" {
		other := median(results[b.beside]).time.Seconds()
		compared = fmt.Sprintf("%.2f s, %.1f times as long", other, other/own.time.Seconds())
	}
	printRow(title, own, compared)
	return nil
}

func printRow(title string, result measurement, compared string) {
	memory := ""
	if result.peakBytes > 0 {
		memory = fmt.Sprintf("%d MB", result.peakBytes/1e6)
	}
	fmt.Printf("| %s | %.2f s | %s | %s |\n", title, result.time.Seconds(), memory, compared)
}
