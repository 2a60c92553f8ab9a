package pull

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"syscall"
	"time"
)

const (
	mostAttempts = 4
	firstPause   = 250 * time.Millisecond
)

// busyError is an answer that asks for another try. wait is zero if the server did not say when.
type busyError struct {
	host string
	code int
	wait time.Duration
}

func (e *busyError) Error() string {
	return fmt.Sprintf("%s answered %d %s", e.host, e.code, http.StatusText(e.code))
}

// busyGuard turns such answers into errors, before the registry client can retry them at its own pace.
type busyGuard struct{ next http.RoundTripper }

// RoundTrip implements http.RoundTripper.
func (g busyGuard) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := g.next.RoundTrip(request)
	if err != nil || response.StatusCode != http.StatusTooManyRequests && response.StatusCode < http.StatusInternalServerError {
		return response, err
	}
	_ = response.Body.Close()
	return nil, &busyError{host: request.URL.Host, code: response.StatusCode, wait: retryAfter(response.Header)}
}

// retryAfter reads seconds or a date. A date counts from the server's own clock.
func retryAfter(header http.Header) time.Duration {
	if seconds, err := strconv.ParseUint(header.Get("Retry-After"), 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	until, err := http.ParseTime(header.Get("Retry-After"))
	if err != nil {
		return 0
	}
	if now, err := http.ParseTime(header.Get("Date")); err == nil {
		return until.Sub(now)
	}
	return time.Until(until)
}

// droppedConnection matches what only git's output and HTTP/2's private errors say.
var droppedConnection = regexp.MustCompile(`(?i)connection reset|early EOF|empty reply|hung up unexpectedly|RPC failed|unexpected disconnect|` +
	`transfer closed|returned error: (429|5\d\d)|stream error|GOAWAY|server closed idle connection`)

// isPassing reports whether another try may succeed.
func isPassing(err error) bool {
	_, busy := errors.AsType[*busyError](err)
	return busy || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.EPIPE) ||
		droppedConnection.MatchString(err.Error())
}

// retry repeats a whole download, so that one cut off in its body is covered too.
func retry(ctx context.Context, download func() error) error {
	for attempt, pause := 1, firstPause; ; attempt, pause = attempt+1, 2*pause {
		err := download()
		if err == nil || attempt == mostAttempts || !isPassing(err) {
			return err
		}
		wait := pause
		if busy, ok := errors.AsType[*busyError](err); ok {
			wait = max(wait, busy.wait)
			if deadline, limited := ctx.Deadline(); limited && busy.wait > time.Until(deadline) {
				return fmt.Errorf("%w and asks for a wait of %s: try again then, or raise --pull-timeout", busy, busy.wait.Round(time.Second))
			}
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return err
		}
	}
}
