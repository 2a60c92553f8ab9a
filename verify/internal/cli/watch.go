package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
	"github.com/spf13/cobra"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
)

const (
	// settleTime lets an editor finish saving.
	settleTime = 30 * time.Millisecond
	// pollInterval catches what sends no event: network mounts, and directories past the system's watch limit.
	pollInterval = 2 * time.Second
)

// watch verifies again whenever something that the last run read has changed, until it is interrupted.
func watch(cmd *cobra.Command, reload func() error, verify func() (inputs.Set, error)) error {
	ctx := cmd.Context()
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer func() { _ = watcher.Close() }()

	watched := inputs.Set{}
	var reloadErr error
	for {
		began := time.Now()
		err := reloadErr
		if err == nil {
			watched, err = verify()
			delete(watched, "")
		}
		if ctx.Err() != nil || lostReader(err) {
			return cmp.Or(ctx.Err(), err)
		}
		if err != nil && !errors.Is(err, errFindings) {
			fmt.Fprintln(cmd.ErrOrStderr(), "fluxgate:", err)
		}
		if isTerminal(cmd.ErrOrStderr()) {
			fmt.Fprintf(cmd.ErrOrStderr(), "\nTook %.2f s. Watching for edits; Ctrl-C ends.\n", time.Since(began).Seconds())
		}
		if err := awaitChange(ctx, watcher, watched); err != nil {
			return err
		}
		if wantsColour(cmd.OutOrStdout()) {
			fmt.Fprint(cmd.OutOrStdout(), "\x1b[H\x1b[2J")
		}
		if reloadErr = reload(); reloadErr != nil {
			for path := range watched {
				watched[path] = inputs.Fingerprint(path)
			}
		}
	}
}

func awaitChange(ctx context.Context, watcher *fsnotify.Watcher, reads inputs.Set) error {
	dirs := map[string]bool{}
	for path := range reads {
		dirs[filepath.Dir(path)] = true
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			dirs[path] = true
		}
	}
	for dir := range dirs {
		_ = watcher.Add(dir) // Polling covers what cannot be watched.
	}
	// The first look catches edits made during the run.
	look := time.NewTimer(0)
	defer look.Stop()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-watcher.Errors:
		case <-watcher.Events:
			look.Reset(settleTime)
		case <-look.C:
			if !new(inputs.Checker).Unchanged(reads) {
				return nil
			}
			look.Reset(pollInterval)
		}
	}
}
