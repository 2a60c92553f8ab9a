package rehearse

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/revision"
	"github.com/fluxgate/fluxgate/verify/internal/commands/rehearse/standin"
	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/load/discover"
)

// Commits returns what the engine's one cluster is made of: at the base, unless that is nil or lacks the cluster, and then at the head.
func Commits(ctx context.Context, base, head *engine.Engine) ([]*standin.Commit, error) {
	entries, err := head.Entries()
	if err != nil {
		return nil, err
	}
	if len(entries) > 1 {
		var names []string
		for _, entry := range entries {
			names = append(names, entry.Name)
		}
		return nil, fmt.Errorf("choose one cluster with --cluster: %s", strings.Join(names, ", "))
	}
	last, err := commitOf(ctx, head, entries[0])
	if err != nil || base == nil {
		return []*standin.Commit{last}, err
	}
	earlier, _ := base.Entries() // A base with no cluster has nothing to bring up.
	at := slices.IndexFunc(earlier, func(entry discover.Entry) bool { return entry.Name == entries[0].Name || entry.Path == entries[0].Path })
	if at < 0 {
		return []*standin.Commit{last}, nil
	}
	first, err := commitOf(ctx, base, earlier[at])
	return []*standin.Commit{first, last}, err
}

func commitOf(ctx context.Context, e *engine.Engine, entry discover.Entry) (*standin.Commit, error) {
	supply, err := e.Supply(ctx, entry)
	if err != nil {
		return nil, err
	}
	commit := standin.NewCommit(supply, e.Catalogue())
	commit.Untracked = revision.Ignored(ctx, e.Root())
	return commit, nil
}
