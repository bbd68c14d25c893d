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

// A queue is the user's place among the reviews. Each is of one call, which may be
// a site under several rules.
type queue struct {
	reviews [][]*site.Site // those not yet done
	skipped int            // how many of them lie behind
	done    int
	settled int // sites
}

// current returns the sites under review, with the one that is shown first, or nil at the end.
func (q queue) current() []*site.Site {
	if q.skipped == len(q.reviews) {
		return nil
	}
	return q.reviews[q.skipped]
}

func (q queue) title() string {
	title := fmt.Sprintf("%d of %d, %s risk", q.done+q.skipped+1, q.done+len(q.reviews), q.current()[0].Risk)
	if n := len(q.current()); n > 1 {
		title += fmt.Sprintf(", %d sites in one call", n)
	}
	return title
}

// withoutSettled returns the queue after a decision, which may settle many sites.
func (q queue) withoutSettled() queue {
	next := queue{done: q.done, settled: q.settled}
	for i, sites := range q.reviews {
		left := slices.DeleteFunc(slices.Clone(sites), func(s *site.Site) bool { return !triage.IsPending(s) })
		if next.settled += len(sites) - len(left); len(left) == 0 {
			next.done++
			continue
		}
		next.reviews = append(next.reviews, left)
		if i < q.skipped {
			next.skipped++
		}
	}
	return next
}

// refilled returns the queue for a new census. What was skipped stays behind,
// unless it has changed, and the current site stays current if it is still there.
func (q queue) refilled(pending [][]*site.Site) queue {
	next := queue{done: q.done, settled: q.settled}
	take := func(old *site.Site, same func(*site.Site) bool) {
		i := slices.IndexFunc(pending, func(sites []*site.Site) bool {
			s := sites[0]
			return s.File == old.File && s.Func == old.Func && s.Rule == old.Rule && same(s)
		})
		if i >= 0 {
			next.reviews = append(next.reviews, pending[i])
			pending = slices.Delete(pending, i, i+1)
		}
	}
	for _, sites := range q.reviews[:q.skipped] {
		old := sites[0]
		take(old, func(s *site.Site) bool { return s.Pin == old.Pin && s.Status == old.Status })
	}
	next.skipped = len(next.reviews)
	current := q.current()[0]
	take(current, func(s *site.Site) bool { return s.Call == current.Call || s.Former != nil })
	next.reviews = append(next.reviews, pending...)
	return next
}

func (s *session) pending() [][]*site.Site {
	return triage.Reviews(slices.DeleteFunc(triage.Pending(s.report), func(x *site.Site) bool { return !s.Wanted(x) }))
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
