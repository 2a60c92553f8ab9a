package engine

import (
	"context"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/load/discover"
	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
	"github.com/fluxgate/fluxgate/verify/internal/load/pull"
	"github.com/fluxgate/fluxgate/verify/internal/load/resolve"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Pull fetches what the clusters ask for, writes the lock file and reads the repo afresh. It fills in
// the options' Root, Store and Resolve. With prune, it drops the entries that nothing asks for.
func (e *Engine) Pull(ctx context.Context, options pull.Options, prune bool) (pull.Summary, error) {
	wholeRepo := len(e.options.Clusters) == 0
	entries, err := e.Entries()
	if err != nil && (!wholeRepo || len(e.repo.Unused) == 0) {
		return pull.Summary{}, err
	}
	options.Root, options.Store = e.options.Root, lock.StoreIn(e.options.CacheDir)
	options.Resolve = func(ctx context.Context, index *lock.Index) (bool, error) {
		settings := e.resolver.Options
		settings.Pulled = index
		survey := &pullScan{resolver: resolve.New(settings), jobs: e.options.Jobs, registry: options.Registry, reads: inputs.Set{}}
		if err := survey.resolve(ctx, entries); err != nil || !wholeRepo {
			return false, err
		}
		err := survey.resolve(ctx, slices.DeleteFunc(slices.Clone(e.repo.Unused), func(entry discover.Entry) bool {
			_, used := survey.reads[filepath.Join(e.options.Root, entry.UnusedFile)]
			return used || entry.ReferencedByFlux
		}))
		return prune && !survey.broken, err
	}
	summary, err := pull.Run(ctx, options)
	if err != nil {
		return summary, err
	}
	return summary, e.Reload()
}

// pullScan resolves clusters only to learn what they ask for.
type pullScan struct {
	resolver *resolve.Resolver
	jobs     int
	// registry is set if the controllers are wanted too.
	registry string

	mutex sync.Mutex
	reads inputs.Set
	// broken means that something did not build or render, and may have asked for more.
	broken bool
}

func (s *pullScan) resolve(ctx context.Context, entries []discover.Entry) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(2 * s.jobs)
	for _, entry := range entries {
		group.Go(func() error {
			cluster, reads, err := s.resolver.Resolve(ctx, entry)
			if err != nil {
				return err
			}
			s.mutex.Lock()
			defer s.mutex.Unlock()
			s.reads.Include(reads)
			if s.registry != "" && !entry.Standalone() {
				for _, image := range controllerImages(cluster, s.registry) {
					s.resolver.Pulled.Find(image, inputs.Set{})
				}
			}
			s.broken = s.broken || slices.ContainsFunc(cluster.Appliers, func(applier *fleet.Applier) bool { return applier.State == fleet.Broken })
			return nil
		})
	}
	return group.Wait()
}
