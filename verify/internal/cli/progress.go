package cli

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"
)

// progress keeps one line on a terminal up to date during a run that is long enough to need it.
type progress struct {
	out         io.Writer
	done, total atomic.Int64
	stopping    chan chan struct{}
}

func newProgress(out io.Writer) *progress { return &progress{out: out} }

func (p *progress) update(done, total int) {
	p.done.Store(int64(done))
	p.total.Store(int64(total))
}

func (p *progress) start() {
	if !isTerminal(p.out) {
		return
	}
	p.update(0, 0)
	p.stopping = make(chan chan struct{})
	go p.draw(time.Now(), p.stopping)
}

func (p *progress) draw(began time.Time, stopping chan chan struct{}) {
	const clearLine = "\r\x1b[K"
	ticker := time.NewTicker(250 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case stopped := <-stopping:
			fmt.Fprint(p.out, clearLine)
			close(stopped)
			return
		case <-ticker.C:
			count := ""
			if total := p.total.Load(); total > 0 {
				count = fmt.Sprintf(" %d/%d", p.done.Load(), total)
			}
			fmt.Fprintf(p.out, "%sverifying%s, %.0f s", clearLine, count, time.Since(began).Seconds())
		}
	}
}

func (p *progress) stop() {
	if p.stopping != nil {
		stopped := make(chan struct{})
		p.stopping <- stopped
		<-stopped
		p.stopping = nil
	}
}
