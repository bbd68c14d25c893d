package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

func (a *app) useColor() bool {
	if a.color == "always" || a.color == "never" {
		return a.color == "always"
	}
	return a.isTerminal(a.Stdout) && a.getenv("NO_COLOR") == ""
}

func (a *app) isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && a.getenv("TERM") != "dumb"
}

// width returns the number of columns of standard output, or 0 if it is no terminal.
func (a *app) width() int {
	if !a.isTerminal(a.Stdout) {
		return 0
	}
	columns, _, _ := term.GetSize(int(a.Stdout.(*os.File).Fd()))
	return max(columns, 0)
}

// A progress is a status line on standard error, for a terminal only.
type progress struct {
	step    atomic.Pointer[string]
	done    chan struct{}
	stopped sync.WaitGroup
}

func (a *app) startProgress() *progress {
	const quiet = 2 * time.Second
	p := &progress{done: make(chan struct{})}
	p.set("starting")
	if a.isTerminal(a.Stderr) {
		p.stopped.Go(func() { p.show(a.Stderr, quiet) })
	}
	return p
}

func (p *progress) show(w io.Writer, quiet time.Duration) {
	const eraseLine = "\r\x1b[K"
	start := time.Now()
	for wait, shown := quiet, false; ; wait, shown = 200*time.Millisecond, true {
		select {
		case <-p.done:
			if shown {
				fmt.Fprint(w, eraseLine)
			}
			return
		case <-time.After(wait):
			fmt.Fprintf(w, "%s%.0fs %.70s", eraseLine, time.Since(start).Seconds(), *p.step.Load())
		}
	}
}

func (p *progress) set(step string) { p.step.Store(&step) }

func (p *progress) stop() {
	close(p.done)
	p.stopped.Wait()
}
