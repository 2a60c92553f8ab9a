package worker

import (
	"bufio"
	"cmp"
	"context"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// Failure means that the input was too much for the task: it ran too long, used too much memory or crashed.
type Failure struct {
	Reason string
	// Large means that its size explains it.
	Large bool
}

func (f *Failure) Error() string { return f.Reason }

// Pool is a set of workers, each started when first needed. A nil Pool runs tasks in this process, without limits.
type Pool struct {
	deadline time.Duration
	scratch  string
	// idle holds the workers that wait for a task, and vacant a nil for each that may still be started.
	idle, vacant chan *process
	// results is nil until Remember is called.
	results    atomic.Pointer[results]
	generation atomic.Int64
}

// NewPool returns a pool of size workers that gives each task deadline to finish.
// Workers keep their temporary files in scratch, since a killed one cannot clean up.
func NewPool(size int, deadline time.Duration, scratch string) *Pool {
	pool := &Pool{deadline: deadline, scratch: scratch, idle: make(chan *process, size), vacant: make(chan *process, size)}
	for range size {
		pool.vacant <- nil
	}
	return pool
}

// Close waits for running tasks and stops every worker.
func (p *Pool) Close() {
	if p == nil {
		return
	}
	for range cap(p.idle) {
		if worker, _ := p.take(context.Background()); worker != nil {
			worker.stop()
		}
	}
}

func (t Task[Request, Result]) run(ctx context.Context, pool *Pool, request Request) (Result, error) {
	var result Result
	body, err := json.Marshal(request)
	if err != nil {
		return result, err
	}
	call := message{Task: t.Name, Body: body}
	var reply message
	if pool == nil {
		reply = answer(call, []Handler{t})
	} else if reply, err = pool.exchange(ctx, call); err != nil {
		return result, err
	}
	if reply.Error != "" {
		return result, &Failure{Reason: reply.Error}
	}
	if err := json.Unmarshal(reply.Body, &result); err != nil {
		return result, err
	}
	if failed, ok := any(result).(MachineFaulter); ok {
		return result, failed.MachineFault()
	}
	return result, nil
}

// MachineFaulter is a result that may hold a failure for which the machine is to blame. Call returns that as its error.
type MachineFaulter interface{ MachineFault() error }

// take prefers a worker that runs already, since starting one takes longer than most tasks.
func (p *Pool) take(ctx context.Context) (worker *process, err error) {
	select {
	case worker = <-p.idle:
		return worker, nil
	default:
	}
	select {
	case worker = <-p.idle:
	case worker = <-p.vacant:
	case <-ctx.Done():
		err = ctx.Err()
	}
	return worker, err
}

func (p *Pool) exchange(ctx context.Context, request message) (reply message, err error) {
	worker, err := p.take(ctx)
	if err != nil {
		return reply, err
	}
	defer func() {
		if worker == nil {
			p.vacant <- nil
		} else {
			p.idle <- worker
		}
	}()
	if worker == nil {
		if worker, err = start(p.scratch); err != nil {
			return reply, fmt.Errorf("starting a worker: %w", err)
		}
	}

	limited, cancel := context.WithCancel(ctx)
	defer cancel()
	began, objects := time.Now(), 0
	request.Generation = p.generation.Load()
	timer := time.AfterFunc(p.deadline, cancel)
	defer timer.Stop()
	child := worker.command.Process
	spared := context.AfterFunc(limited, func() { _ = child.Kill() })
	for err = worker.requests.Encode(request); err == nil; reply = (message{}) {
		if err = worker.replies.Decode(&reply); reply.Objects == 0 {
			break
		}
		objects = reply.Objects
		timer.Reset(time.Until(began.Add(p.deadlineFor(objects))))
	}
	if spared() && err == nil {
		return reply, nil
	}

	exitCode := worker.stop()
	lastWords := string(worker.stderr.text)
	worker = nil
	switch {
	case ctx.Err() != nil:
		return reply, ctx.Err()
	case limited.Err() != nil && objects > 0:
		return reply, &Failure{Large: true, Reason: fmt.Sprintf("the %s of about %d objects did not finish within %s; its time grows with the square of their number",
			request.Task, objects, p.deadlineFor(objects).Round(time.Second))}
	case limited.Err() != nil:
		return reply, &Failure{Reason: fmt.Sprintf("the %s did not finish within %s and may loop for ever", request.Task, p.deadline)}
	case exitCode == exitOutOfMemory:
		return reply, &Failure{Reason: fmt.Sprintf("the %s needed more than %d GiB of memory and may loop for ever", request.Task, MemoryLimit>>30)}
	case strings.Contains(lastWords, "stack overflow"):
		return reply, &Failure{Reason: fmt.Sprintf("the %s crashed, which endless recursion can cause", request.Task)}
	case exitCode < 0:
		return reply, fmt.Errorf("the process of a %s was killed, as happens when this machine runs out of memory: lower --jobs", request.Task)
	default:
		cause := cmp.Or(runtimeFailure.FindString(lastWords), fmt.Sprint("exit code ", exitCode))
		return reply, fmt.Errorf("the process of a %s ended (%s): lower --jobs, or raise this machine's limits", request.Task, cause)
	}
}

// UsualObjects is how many objects a task may handle within the pool's deadline.
const UsualObjects = 2000

// deadlineFor follows kustomize, whose time grows with the square of the objects.
func (p *Pool) deadlineFor(objects int) time.Duration {
	scale := float64(objects) / UsualObjects
	return time.Duration(float64(p.deadline) * scale * scale)
}

var runtimeFailure = regexp.MustCompile(`(?m)^(fatal error|runtime|runtime/cgo): .*`)

// tail keeps the end of what a worker writes, which is enough to hold a crash.
type tail struct{ text []byte }

func (t *tail) Write(data []byte) (int, error) {
	const kept = 256 << 10
	if t.text = append(t.text, data...); len(t.text) > 2*kept {
		t.text = slices.Clone(t.text[len(t.text)-kept:])
	}
	return len(data), nil
}

type process struct {
	stderr   *tail
	command  *exec.Cmd
	requests *gob.Encoder
	replies  *gob.Decoder
}

func start(scratch string) (*process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	command := exec.Command(self)
	command.Env = append(os.Environ(), workerEnv+"=1", "TMPDIR="+scratch)
	stderr := &tail{}
	command.Stderr = stderr
	stdin, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	return &process{stderr: stderr, command: command, requests: gob.NewEncoder(stdin), replies: gob.NewDecoder(bufio.NewReader(stdout))}, nil
}

func (p *process) stop() (exitCode int) {
	_ = p.command.Process.Kill()
	_ = p.command.Wait()
	return p.command.ProcessState.ExitCode()
}
