// Package pull fetches the remote charts and sources that a repo names into the store, and pins them in the lock file.
// It is the only stage that touches the network. It uses the credentials of the user's Helm, Docker and Git,
// and never a Secret of the repo.
package pull

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
)

const (
	// DefaultTimeout is the time that one chart or source may take.
	DefaultTimeout = 2 * time.Minute
	// maxRounds ends a chain of sources that each name another.
	maxRounds   = 20
	concurrency = 6
)

// Options configure a run.
type Options struct {
	// Root holds the lock file.
	Root  string
	Store lock.Store
	// Update resolves ranges, tags and branches again instead of keeping what is locked.
	Update bool
	// Registry, if set, is where the clusters' controllers are to come from. Without it, their entries are left as they are.
	Registry string
	Timeout  time.Duration
	// OperatorCRDs also takes the CRD of each kind that nothing else defines from its operator's repository.
	OperatorCRDs bool
	// Resolve reads the repo with the help of an index, which notes what it is asked for.
	// Only if it saw the whole repo are the entries that nothing asked for dropped.
	Resolve func(context.Context, *lock.Index) (whole bool, err error)
	// Progress, if set, is told of each fetch as it starts and ends. The total grows as pulled things bring more.
	Progress func(done, total int, current string)
}

// Outcome is what happened to one address.
type Outcome struct {
	// Entry has only its Address when Err is set.
	lock.Entry
	// Fetched is false when the store held it already.
	Fetched bool
	Err     error
}

// Summary is the result of a run.
type Summary struct {
	// Outcomes are in the lock file's order.
	Outcomes    []Outcome
	Dropped     []lock.Entry
	LockChanged bool
}

// Failures returns the outcomes that have an error.
func (s Summary) Failures() []Outcome {
	return slices.DeleteFunc(slices.Clone(s.Outcomes), func(outcome Outcome) bool { return outcome.Err == nil })
}

// Run pulls until the repo asks for nothing new, then writes the lock file.
// One address that fails does not stop the others, and keeps the entry that it had.
func Run(ctx context.Context, options Options) (Summary, error) {
	previous, err := lock.Read(options.Root)
	if err != nil {
		return Summary{}, err
	}
	run := &run{Options: options, locked: map[lock.Address]lock.Entry{}, outcomes: map[lock.Address]Outcome{}}
	run.fetcher = newFetcher(options.Store, options.Timeout)
	for _, entry := range previous {
		run.locked[entry.Address] = entry
	}
	asked, err := run.settle(ctx)
	if err != nil {
		return Summary{}, err
	}

	var summary Summary
	for _, address := range asked {
		summary.Outcomes = append(summary.Outcomes, run.outcomes[address])
	}
	// What failed may have brought more, whose entries only seem unused.
	if run.sawWhole && len(summary.Failures()) == 0 {
		kept := map[lock.Address]lock.Entry{}
		for _, address := range asked {
			kept[address] = run.locked[address]
		}
		for _, entry := range previous {
			if entry.Kind == lock.Controller && options.Registry == "" {
				kept[entry.Address] = entry
			}
		}
		run.locked = kept
		summary.Dropped = slices.DeleteFunc(previous, func(entry lock.Entry) bool { return kept[entry.Address].Digest != "" })
	}
	summary.LockChanged, err = lock.Write(options.Root, slices.Collect(maps.Values(run.locked)))
	return summary, err
}

type run struct {
	Options
	fetcher  *fetcher
	sawWhole bool

	mutex    sync.Mutex
	locked   map[lock.Address]lock.Entry
	outcomes map[lock.Address]Outcome
}

// settle returns what the repo asks for once everything that can be pulled has been.
func (r *run) settle(ctx context.Context) ([]lock.Address, error) {
	for range maxRounds {
		usable := slices.Collect(maps.Values(r.locked))
		if r.Update {
			// What an outdated version asks for must not be fetched.
			usable = slices.DeleteFunc(usable, func(entry lock.Entry) bool { _, tried := r.outcomes[entry.Address]; return !tried })
		}
		index := lock.NewIndex(usable, r.Store)
		var err error
		if r.sawWhole, err = r.Resolve(ctx, index); err != nil {
			return nil, err
		}
		asked := r.withoutUnwantedCRDs(index.Asked())
		var wanted []lock.Address
		for _, address := range asked {
			if _, tried := r.outcomes[address]; tried {
				continue
			}
			if found := index.Find(address, inputs.Set{}); found.Path != "" {
				r.outcomes[address] = Outcome{Entry: found.Entry}
			} else {
				wanted = append(wanted, address)
			}
		}
		if len(wanted) == 0 {
			return asked, nil
		}
		if r.fetchAll(ctx, crdsLast(wanted)); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return nil, errors.New("pulled sources keep naming new ones; they may form an endless chain")
}

func (r *run) fetchAll(ctx context.Context, wanted []lock.Address) {
	total := len(r.outcomes) + len(wanted)
	report := func(current lock.Address) {
		if r.Progress != nil {
			r.Progress(len(r.outcomes), total, current.String())
		}
	}
	slots := make(chan struct{}, concurrency)
	var group sync.WaitGroup
	for _, address := range wanted {
		slots <- struct{}{}
		r.mutex.Lock()
		pinned, isLocked := r.locked[address]
		report(address)
		r.mutex.Unlock()
		if !isLocked || r.Update || !pinned.SatisfiesRange() {
			pinned = lock.Entry{Address: address}
		}
		group.Go(func() {
			defer func() { <-slots }()
			entry, err := r.fetcher.fetch(ctx, pinned)
			r.mutex.Lock()
			defer r.mutex.Unlock()
			if err != nil {
				r.outcomes[address] = Outcome{Entry: lock.Entry{Address: address}, Err: err}
			} else {
				r.outcomes[address], r.locked[address] = Outcome{Entry: entry, Fetched: true}, entry
			}
			report(address)
		})
	}
	group.Wait()
}
