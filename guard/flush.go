package guard

import (
	"cmp"
	"fmt"
	"sync"
)

// flush syncs every file and directory of the tree at p, and returns the tree. It syncs
// many at once, since a file system can then serve them all by one write of its journal.
func (p place) flush() (node, error) {
	const atOnce = 32
	var (
		running sync.WaitGroup
		slots   = make(chan struct{}, atOnce)
		once    sync.Once
		failure error
	)
	s := survey{check: func(e entry) error {
		if e.kind != kindFile && e.kind != kindDir {
			return nil
		}
		return e.do(stepSync, e.base, func() error {
			parent, err := e.enter(".") // the survey closes its own handle when it moves on
			if err != nil {
				return err
			}
			slots <- struct{}{}
			running.Go(func() {
				defer func() { parent.close(); <-slots }()
				if err := parent.h.syncEntry(e.base); err != nil {
					once.Do(func() { failure = fmt.Errorf("%s %q: %w", stepSync, e.abs(), err) })
				}
			})
			return nil
		})
	}}
	err := s.runFully(p)
	running.Wait()
	return s.tree, cmp.Or(err, failure)
}
