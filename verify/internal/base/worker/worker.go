// Package worker runs builds and renders in long-lived child processes of this binary.
// Flux's build holds a process-wide mutex, and kustomize and Helm templates can loop for ever,
// so only a process gives both parallelism and a way to stop.
package worker

import (
	"bufio"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime/debug"
	"runtime/metrics"
	"syscall"
	"time"
)

const (
	// MemoryLimit is the heap that one task may use.
	MemoryLimit = 2 << 30

	workerEnv       = "FLUXGATE_WORKER"
	exitOutOfMemory = 97
)

// Task is a plain function that runs in a worker. Requests and results travel as JSON.
type Task[Request, Result any] struct {
	Name string
	Run  func(Request) Result
}

// Handler is a Task of any type.
type Handler interface {
	name() string
	handle(request []byte) ([]byte, error)
}

func (t Task[Request, Result]) name() string { return t.Name }

func (t Task[Request, Result]) handle(encoded []byte) (result []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the %s crashed: %v", t.Name, cause)
		}
	}()
	var request Request
	if err := json.Unmarshal(encoded, &request); err != nil {
		return nil, err
	}
	return json.Marshal(t.Run(request))
}

type message struct {
	Task  string
	Body  []byte
	Error string
	// Objects is set in what ReportObjects sends ahead of a reply.
	Objects int
	// Generation rises whenever files may have changed. While it is 0 they may change at any time.
	Generation int64
}

// generation is that of the running task. It is 0 outside a worker.
var generation int64

// Shared holds what the tasks of one worker know of the disk, until files may have changed. Its zero value is ready.
type Shared[T any] struct {
	generation int64
	value      *T
}

// Get returns a new zero value whenever the old one may be out of date.
func (s *Shared[T]) Get() *T {
	if generation == 0 {
		return new(T)
	}
	if s.generation != generation {
		s.generation, s.value = generation, new(T)
	}
	return s.value
}

// toPool is nil outside a worker.
var toPool *gob.Encoder

// ReportObjects tells the pool how many objects the running task has met, which earns a large one more time.
func ReportObjects(count int) {
	if toPool != nil && count > UsualObjects {
		// If the pool has gone, sending the reply finds that out.
		_ = toPool.Encode(message{Objects: count})
	}
}

// ServeIfWorker serves tasks and exits, if this process was started by a Pool.
// Call it first in main, or in TestMain.
func ServeIfWorker(handlers ...Handler) {
	if os.Getenv(workerEnv) == "" {
		return
	}
	// The parent decides when to stop, and the libraries' own output must not reach the pipe.
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	replies := os.Stdout
	os.Stdout = os.Stderr
	log.SetOutput(io.Discard)
	debug.SetMemoryLimit(MemoryLimit / 2)
	goOffline()
	go watchMemory()
	serve(os.Stdin, replies, handlers)
}

// Offline is in the error of every attempt by a task to use the network.
const Offline = "the network is not used while building"

// goOffline stops kustomize from fetching, which it does with the default HTTP client or by running git.
func goOffline() {
	http.DefaultTransport = &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
		return nil, errors.New(Offline)
	}}
	_ = os.Setenv("PATH", "")
}

func serve(in io.Reader, out io.Writer, handlers []Handler) {
	requests := make(chan message)
	go func() {
		decoder := gob.NewDecoder(bufio.NewReader(in))
		for {
			var request message
			// Reading beside the task means that a worker stuck in a loop still ends with its parent.
			if decoder.Decode(&request) != nil {
				os.Exit(0)
			}
			requests <- request
		}
	}()
	toPool = gob.NewEncoder(out)
	for request := range requests {
		generation = request.Generation
		if toPool.Encode(answer(request, handlers)) != nil {
			os.Exit(0)
		}
	}
}

func answer(request message, handlers []Handler) message {
	for _, handler := range handlers {
		if handler.name() != request.Task {
			continue
		}
		body, err := handler.handle(request.Body)
		if err != nil {
			return message{Error: err.Error()}
		}
		return message{Body: body}
	}
	return message{Error: "the worker has no task named " + request.Task}
}

func watchMemory() {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for range time.Tick(50 * time.Millisecond) {
		if metrics.Read(heap); heap[0].Value.Uint64() > MemoryLimit {
			os.Exit(exitOutOfMemory)
		}
	}
}
