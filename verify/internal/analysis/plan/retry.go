package plan

import (
	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// tellRetry adds what the retry of a release's install deletes, fails on and skips.
func (m *model) tellRetry(applier *fleet.Applier, out *Outcome) {
	retry := failure.RetryOf(m.Index, applier)
	for _, deletion := range retry.Deletes {
		if deletion.AsHook {
			out.tell("Each retry deletes the hook %s and makes it afresh.", deletion.Item)
		} else {
			out.tell("The retry deletes %s, which only an install renders.", deletion.Item)
		}
		out.Deleted = append(out.Deleted, deletion.String())
		for _, loss := range deletion.Losses {
			out.LosesData = append(out.LosesData, loss.String())
		}
	}
	for _, failed := range retry.Failures {
		out.tell("Every retry fails on %s, even once all is healthy: %s.", failed.Object, failed.Message)
	}
	for _, skipped := range retry.Skips {
		out.tell("The retry does not run %s, so the release can turn Ready without its work.", skipped)
	}
	if retry.Unknown != "" {
		out.tell("What the retry deletes or fails on is not known: %s.", retry.Unknown)
	}
}
