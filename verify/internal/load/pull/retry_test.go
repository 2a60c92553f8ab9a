package pull

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
	"github.com/fluxgate/fluxgate/verify/internal/load/pull/pulltest"
)

func TestAFaultThatPassesIsRetried(t *testing.T) {
	chart := pulltest.Archive("app/", map[string]string{"Chart.yaml": "apiVersion: v2\nname: app\nversion: 1.0.0\n"})
	server := pulltest.NewServer(t.TempDir())
	t.Cleanup(server.Close)
	server.AddChart("app", "1.0.0", chart)
	if err := server.Push("charts/app:1.0.0", pulltest.ChartLayer, chart); err != nil {
		t.Fatal(err)
	}
	if _, err := server.Commit("repo", "v1", map[string]string{"a": "a"}); err != nil {
		t.Fatal(err)
	}
	for name, fail := range map[string]http.HandlerFunc{
		"busy":    func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTooManyRequests) },
		"dropped": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"cut off": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", fmt.Sprint(len(chart)))
			_, _ = w.Write(chart[:9])
		},
	} {
		for _, at := range []string{"index.yaml", ".tgz", "/blobs/", "/info/refs"} {
			t.Run(name+at, func(t *testing.T) {
				t.Parallel()
				var failed atomic.Bool
				flaky := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
					if strings.Contains(r.URL.Path, at) && !failed.Swap(true) {
						fail(w, r)
					} else {
						server.Config.Handler.ServeHTTP(w, r)
					}
				}))
				defer flaky.Close()
				address := lock.OfChart(flaky.URL+"/charts", "app", "1.x", true)
				switch at {
				case "/blobs/":
					address.URL = strings.Replace(address.URL, "http://", ociScheme, 1)
				case "/info/refs":
					address = lock.Address{Kind: lock.Git, URL: flaky.URL + "/git/repo", Tag: "v1"}
				}
				if _, err := newFetcher(lock.Store{Dir: t.TempDir()}, 0).fetch(t.Context(), lock.Entry{Address: address}); err != nil || !failed.Load() {
					t.Errorf("got %v", err)
				}
			})
		}
	}
}

func TestRetryWaitsAsLongAsItIsAsked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		dated := http.Header{"Date": {"Mon, 05 Jan 2026 10:00:00 GMT"}, "Retry-After": {"Mon, 05 Jan 2026 10:00:20 GMT"}}
		waits, began := []time.Duration{retryAfter(dated), retryAfter(http.Header{"Retry-After": {"7"}}), time.Hour}, time.Now()
		err := retry(ctx, func() error {
			defer func() { waits = waits[1:] }()
			return &busyError{code: http.StatusTooManyRequests, wait: waits[0]}
		})
		if time.Since(began) != 27*time.Second || !strings.Contains(err.Error(), "asks for a wait of 1h") {
			t.Errorf("after %s: %v", time.Since(began), err)
		}
	})
}

func TestTheVersionIsSourceControllers(t *testing.T) {
	listed := func(version, created string) indexedChart {
		return indexedChart{Version: version, Created: created, URLs: []string{"a"}}
	}
	repository := helmRepository{Entries: map[string][]indexedChart{"app": {
		listed("1.2.0+a", "2026-01-01T12:00:00+05:00"), listed("1.2.0+b", "2026-01-01T08:00:00Z"), listed("1.2.0+c", ""),
		listed("24.04.1", ""), listed("24.3.9", ""), listed("25.1", ""),
	}}}
	for wanted, want := range map[string]string{"1.x": "1.2.0+b", "1.2.0+c": "1.2.0+c", "*": "24.04.1"} {
		if got, err := repository.find(&lock.Entry{Address: lock.Address{Chart: "app", Range: wanted}}); err != nil || got.Version != want {
			t.Errorf("%s: got %s, %v", wanted, got.Version, err)
		}
	}
}
