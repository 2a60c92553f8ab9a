package live

import "sync"

// inFlight is how many requests a caller has open at once.
const inFlight = 8

// Each calls read for every item, a few at a time, and returns when all are done.
func Each[T any](items []T, read func(index int, item T)) {
	slots := make(chan struct{}, inFlight)
	var running sync.WaitGroup
	for index, item := range items {
		slots <- struct{}{}
		running.Go(func() {
			defer func() { <-slots }()
			read(index, item)
		})
	}
	running.Wait()
}
