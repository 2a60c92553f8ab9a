package status

import (
	"context"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/fluxgate/fluxgate/verify/internal/commands/live"
)

// Wait says how long, and how, to wait for a healthy cluster.
type Wait struct {
	Timeout time.Duration
	// Interval is the least pause between two diagnoses.
	Interval time.Duration
	// Settle is how long the cluster must stay healthy, with no Flux object added or changed.
	// Between one stage turning Ready and the next appearing, everything that exists is healthy.
	Settle time.Duration
	// Grace is how long the last diagnosis may run past the timeout.
	Grace time.Duration
	// Progress, unless nil, gets every diagnosis.
	Progress func(*Report)
}

// Connect opens a view of the cluster that knows the CRDs installed by now.
type Connect func(context.Context) (live.Reader, error)

// Await diagnoses again and again until the cluster has settled healthy, or returns the last
// diagnosis at the timeout. Every round lists afresh, so it finds objects and kinds that appear
// later. The server may be away for a while; it is an error only if it never answers.
func (d *Diagnoser) Await(ctx context.Context, connect Connect, wait Wait) (*Report, error) {
	deadline := time.Now().Add(wait.Timeout)
	limited, cancel := context.WithDeadline(ctx, deadline.Add(wait.Grace))
	defer cancel()
	var last *Report
	var healthySince time.Time
	for {
		started := time.Now()
		reader, err := connect(limited)
		if last == nil && apierrors.IsUnauthorized(err) {
			// Waiting will not mend the credentials.
			return nil, err
		} else if err != nil {
			healthySince = time.Time{}
		} else {
			report := d.Diagnose(limited, reader)
			switch {
			case report.Health != Healthy:
				healthySince = time.Time{}
			case healthySince.IsZero() || report.fingerprint != last.fingerprint:
				healthySince = started
			}
			if last = report; wait.Progress != nil {
				wait.Progress(report)
			}
		}
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case !healthySince.IsZero() && started.Sub(healthySince) >= wait.Settle:
			return last, nil
		case !time.Now().Before(deadline):
			return timedOut(last, err)
		}
		// A slow server gets at least as much rest as work.
		pause := min(max(wait.Interval, time.Since(started)), time.Until(deadline))
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pause):
		}
	}
}

func timedOut(last *Report, connectErr error) (*Report, error) {
	switch {
	case last == nil:
		return nil, connectErr
	case connectErr != nil:
		last.Unchecked = append(last.Unchecked, Unchecked{
			Section: fmt.Sprintf("everything since %s", last.Time.Format(time.RFC3339)), Error: connectErr.Error(),
		})
		if last.Summary.Unchecked++; last.Health != Unhealthy {
			last.Health = Incomplete
		}
	case last.Health == Healthy:
		last.Notes = append(last.Notes, "the wait ended before the cluster had been healthy for as long as --settle asks")
		return last, nil
	}
	last.TimedOut = true
	return last, nil
}
