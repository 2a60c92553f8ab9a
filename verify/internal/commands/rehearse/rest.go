package rehearse

import (
	"context"
	"slices"
	"time"

	"github.com/fluxgate/fluxgate/verify/internal/commands/rehearse/standin"
)

const (
	glance = 40 * time.Millisecond
	// glancesAtRest is how often in a row nothing must stir, since a request on its way is in no process.
	glancesAtRest = 3
	// healthPoll is a little more than the controllers' fixed interval between two looks at what they wait for.
	healthPoll = 5500 * time.Millisecond
	// longestPause bounds a worker's sleep that no condition shows. helm-controller takes ten seconds after an uninstall.
	longestPause = time.Minute
)

// awaitRest returns once nothing more will happen: the controllers are idle, every retry that could help
// has been made, and every wait has looked at the cluster as it now is.
func (s *stage) awaitRest(ctx context.Context) (standin.Moment, error) {
	activity, changed := -1, time.Now()
	var requests int64
	calm, lulled := 0, false
	for {
		select {
		case <-ctx.Done():
			return standin.Moment{}, ctx.Err()
		case <-time.After(glance):
		}
		for _, controller := range s.controllers {
			if err := controller.failure(); err != nil {
				return standin.Moment{}, err
			}
		}
		now, err := s.world.Now()
		if err != nil {
			return now, err
		}
		if now.Activity != activity {
			activity, changed, calm, lulled = now.Activity, time.Now(), 0, false
		}
		polled := time.Since(changed) > healthPoll
		waits := slices.ContainsFunc(now.Appliers, func(a standin.Applier) bool { return a.Waiting || a.Unseen })
		if lulled && (waits && !polled || now.Expiring) {
			continue
		}
		count, busy := s.world.Requests()
		idle, workers := !busy && count == requests, 0
		for i := 0; idle && i < len(s.controllers); i++ {
			var own int
			idle, own = s.controllers[i].look(ctx)
			workers += own
		}
		if requests, calm = count, calm+1; !idle {
			calm = 0
		}
		if calm < glancesAtRest {
			continue
		}
		retried, err := s.world.Retry()
		paused := workers > waiting(now) && time.Since(changed) < longestPause
		if err != nil || !retried && !now.Expiring && !paused && (polled || !waits && workers == 0) {
			return now, err
		}
		calm, lulled = 0, true
	}
}

func waiting(now standin.Moment) (count int) {
	for _, a := range now.Appliers {
		if a.Waiting || a.Terminating {
			count++
		}
	}
	return count
}
