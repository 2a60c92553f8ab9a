package worker

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
	"time"
)

var obey = Task[string, string]{Name: "task", Run: func(order string) string {
	switch {
	case order == "hang":
		time.Sleep(time.Hour)
	case order == "panic":
		panic("on purpose")
	case order == "exit":
		_, _ = os.Stderr.WriteString("fatal error: out of memory\n")
		os.Exit(2)
	case order == "kill":
		_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		time.Sleep(time.Hour)
	case order == "recurse":
		debug.SetMaxStack(1 << 20)
		var descend func() int
		descend = func() int { return descend() + 1 }
		descend()
	case order == "large":
		ReportObjects(UsualObjects + 1)
		time.Sleep(time.Hour)
	case order == "larger":
		ReportObjects(10 * UsualObjects)
		time.Sleep(3 * time.Second)
	case order == "print":
		_, _ = os.Stdout.WriteString("noise")
	case strings.HasPrefix(order, "http://"):
		response, err := http.Get(order)
		if err != nil {
			return err.Error()
		}
		_ = response.Body.Close()
	}
	return "did " + order
}}

func TestMain(m *testing.M) {
	ServeIfWorker(obey)
	os.Exit(m.Run())
}

func TestAFailureCostsOneTaskOnly(t *testing.T) {
	pool := NewPool(1, 2*time.Second, t.TempDir())
	defer pool.Close()
	for order, want := range map[string]string{"hang": "did not finish within 2s", "large": "about 2001 objects", "panic": "crashed: on purpose", "recurse": "endless recursion"} {
		_, err := obey.Call(t.Context(), pool, order)
		if failure, ok := errors.AsType[*Failure](err); !ok || !strings.Contains(failure.Reason, want) {
			t.Errorf("%s: got %v, want a failure with %q", order, err, want)
		}
		if got, err := obey.Call(t.Context(), pool, "print"); got != "did print" || err != nil {
			t.Errorf("after %s: got %q, %v", order, got, err)
		}
	}
}

func TestManyObjectsEarnMoreTime(t *testing.T) {
	pool := NewPool(1, 2*time.Second, t.TempDir())
	defer pool.Close()
	if got, err := obey.Call(t.Context(), pool, "larger"); got != "did larger" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestCancellingIsNotTheInputsFault(t *testing.T) {
	pool := NewPool(1, time.Hour, t.TempDir())
	defer pool.Close()
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(100*time.Millisecond, cancel)
	if _, err := obey.Call(ctx, pool, "hang"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestWorkersAreOffline(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the worker reached the server") }))
	defer server.Close()
	pool := NewPool(1, time.Minute, t.TempDir())
	defer pool.Close()
	if got, err := obey.Call(t.Context(), pool, server.URL); !strings.Contains(got, Offline) || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAWorkerThatTheMachineEndsIsNotTheInputsFault(t *testing.T) {
	pool := NewPool(1, time.Minute, t.TempDir())
	defer pool.Close()
	for order, want := range map[string]string{"exit": "fatal error: out of memory", "kill": "was killed"} {
		if _, err := obey.Call(t.Context(), pool, order); err == nil || errors.As(err, new(*Failure)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", order, err)
		}
	}
}
