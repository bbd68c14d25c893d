package review

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/destructlint/destructlint/internal/policyfile"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/source"
	"github.com/destructlint/destructlint/internal/triage"
)

// A queue is the user's place among the sites to review.
type queue struct {
	sites   []*site.Site // those not yet settled
	skipped int          // how many of them lie behind
	settled int
}

func (q queue) current() *site.Site {
	if q.skipped == len(q.sites) {
		return nil
	}
	return q.sites[q.skipped]
}

func (q queue) title() string {
	return fmt.Sprintf("%d of %d, %s risk", q.settled+q.skipped+1, q.settled+len(q.sites), q.current().Risk)
}

// withoutSettled returns the queue after a decision, which may settle many sites.
func (q queue) withoutSettled() queue {
	next := queue{settled: q.settled}
	for i, s := range q.sites {
		if !triage.IsPending(s) {
			next.settled++
			continue
		}
		next.sites = append(next.sites, s)
		if i < q.skipped {
			next.skipped++
		}
	}
	return next
}

// refilled returns the queue for a new census. What was skipped stays behind,
// unless it has changed, and the current site stays current if it is still there.
func (q queue) refilled(pending []*site.Site) queue {
	next, pending := queue{settled: q.settled}, slices.Clone(pending)
	take := func(old *site.Site, same func(*site.Site) bool) {
		i := slices.IndexFunc(pending, func(s *site.Site) bool {
			return s.File == old.File && s.Func == old.Func && s.Rule == old.Rule && same(s)
		})
		if i >= 0 {
			next.sites = append(next.sites, pending[i])
			pending = slices.Delete(pending, i, i+1)
		}
	}
	for _, old := range q.sites[:q.skipped] {
		take(old, func(s *site.Site) bool { return s.Pin == old.Pin && s.Status == old.Status })
	}
	next.skipped = len(next.sites)
	current := q.current()
	take(current, func(s *site.Site) bool { return s.Call == current.Call || s.Former != nil })
	next.sites = append(next.sites, pending...)
	return next
}

func (s *session) pending() []*site.Site {
	return slices.DeleteFunc(triage.Pending(s.report), func(x *site.Site) bool { return !s.Wanted(x) })
}

// changed reports whether somebody has edited a policy, or code that was shown.
func (s *session) changed() bool {
	return s.files.Changed() || slices.ContainsFunc(s.report.Modules, func(m site.Module) bool {
		_, text, err := policyfile.Read(m.Dir)
		return err != nil || !bytes.Equal(text, m.Text)
	})
}

// rescan follows a change of the code. If that no longer loads, the user stays at
// the site, from where the editor can be opened again.
func (s *session) rescan() error {
	s.terminal.say("The files have changed, so they are read again.")
	var r *site.Report
	var failure error
	err := s.terminal.lend(func() error {
		r, failure = s.census()
		return s.terminal.keys.ctx.Err()
	})
	if err != nil {
		return err
	}
	if failure != nil {
		return refusal{failure}
	}
	s.report, s.files, s.history = r, source.Files{}, nil
	s.queue = s.queue.refilled(s.pending())
	return nil
}
