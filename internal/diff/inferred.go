package diff

import (
	"slices"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/judge"
)

func (m *module) compareInferred() {
	before := slices.Clone(m.Before.Policy.Sinks)
	for i := range before {
		before[i].Func.Text = m.respell(before[i].Func.Text)
	}
	added, removed := judge.InferredChanges(before, m.After.Policy.Sinks)
	for _, old := range removed {
		isKept := func(now allowlist.Sink) bool { return judge.SinkCovers(now, old) }
		what := "is removed"
		if i := slices.IndexFunc(added, func(now allowlist.Sink) bool { return sameSink(old, now) }); i >= 0 {
			what, added = "names other arguments", slices.Delete(added, i, i+1)
		}
		if !slices.ContainsFunc(m.After.Policy.Sinks, isKept) && m.mayCallFor(old) {
			m.loosen(SinkRemoved, 0, "the inferred sink of %s in %s %s, though the code may still call for it", old.Rule.Text, old.Func.Text, what)
		} else {
			m.note("the inferred sink of %s in %s %s", old.Rule.Text, old.Func.Text, what)
		}
	}
	for _, now := range added {
		m.note("%s is now an inferred sink of %s", now.Func.Text, now.Rule.Text)
	}
}

func sameSink(a, b allowlist.Sink) bool {
	return a.Rule.Text == b.Rule.Text && sameFunc(a.Func.Text, b.Func.Text)
}

// mayCallFor reports whether the head's code needs more of a sink than the head's
// policy has left of it. A run that has not read all the code cannot rule that out.
func (m *module) mayCallFor(old allowlist.Sink) bool {
	missing, _ := judge.Inference(m.After)
	return !m.After.View.Everything || slices.ContainsFunc(missing, func(s allowlist.Sink) bool { return sameSink(s, old) })
}
