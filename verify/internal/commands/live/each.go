package live

import "golang.org/x/sync/errgroup"

// inFlight is how many requests a caller has open at once.
const inFlight = 8

// Each calls read for every item, a few at a time, and returns when all are done.
func Each[T any](items []T, read func(index int, item T)) {
	var group errgroup.Group
	group.SetLimit(inFlight)
	for index, item := range items {
		group.Go(func() error { read(index, item); return nil })
	}
	_ = group.Wait()
}
