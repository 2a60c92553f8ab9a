package worker

import (
	"context"
	"crypto/sha256"
	"encoding/json"

	"github.com/fluxgate/fluxgate/verify/internal/base/cache"
	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
)

// Rooted is a request whose result is the same wherever its files lie.
type Rooted interface {
	// RootField points at the directory that holds them.
	RootField() *string
}

// Storable is a result that is a function of its request and of the files that it lists.
type Storable interface {
	// ReadsField points at that list. It is nil if anything else in the result holds an absolute path.
	ReadsField() *inputs.Set
}

type results struct {
	store *cache.Store
	disk  *inputs.Checker
}

// Remember makes the pool keep results in store, and tell by disk whether they still hold.
// Call it again whenever files may have changed.
func (p *Pool) Remember(store *cache.Store, disk *inputs.Checker) {
	if p.generation.Add(1); store != nil {
		p.results.Store(&results{store, disk})
	}
}

// Call returns the task's stored result, or else runs it in one of the pool's workers.
// A *Failure blames the request; any other error does not.
func (t Task[Request, Result]) Call(ctx context.Context, pool *Pool, request Request) (Result, error) {
	portable := request
	rooted, isRooted := any(&portable).(Rooted)
	if !isRooted || pool == nil || pool.results.Load() == nil {
		return t.run(ctx, pool, request)
	}
	known, root := pool.results.Load(), *rooted.RootField()
	*rooted.RootField() = ""
	encoded, err := json.Marshal(portable)
	if err != nil {
		return *new(Result), err
	}
	sum := sha256.Sum256(encoded)
	key := t.Name + string(sum[:])

	if stored, reads, found := known.store.GetByInputs(key, root, known.disk); found {
		var result Result
		if json.Unmarshal(stored, &result) == nil {
			*any(&result).(Storable).ReadsField() = reads
			return result, nil
		}
	}
	result, err := t.run(ctx, pool, request)
	kept := result
	if field := any(&kept).(Storable).ReadsField(); err == nil && field != nil {
		reads := *field
		*field = nil
		if encoded, err := json.Marshal(kept); err == nil {
			known.store.PutByInputs(key, root, reads, encoded)
		}
	}
	return result, err
}

// Stored returns what compute gave for key in an earlier run, or else calls it. The key must hold all that compute reads.
func Stored[Result any](pool *Pool, key string, compute func() (Result, error)) (Result, error) {
	if pool == nil || pool.results.Load() == nil {
		return compute()
	}
	store := pool.results.Load().store
	var result Result
	if stored, found := store.Get(key); found && json.Unmarshal(stored, &result) == nil {
		return result, nil
	}
	result, err := compute()
	if encoded, unencodable := json.Marshal(result); err == nil && unencodable == nil {
		store.Put(key, encoded)
	}
	return result, err
}
