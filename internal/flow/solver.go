package flow

import "slices"

// A Lattice says how the answers to queries that depend on each other converge.
// They start from the zero value, and each round computes all of them from the
// round before. So the result does not depend on which was asked for first.
type Lattice[V any] struct {
	// Equal reports whether a round has left an answer as it was. If it is nil, the
	// answers are widened after the second round.
	Equal func(a, b V) bool

	// Widen gets the last answers of a cycle that has not converged. Its result turns
	// the last answer to one of the queries into the final one. If it is nil, the last stands.
	Widen func(cycle []V) func(last V) V
}

// A cycle of n queries gets n+spareRounds rounds, but at most maxRounds.
const (
	spareRounds = 3
	maxRounds   = 12
)

// A Memo answers each query of one kind once, on demand.
type Memo[K comparable, V any] struct {
	world   *World
	lattice Lattice[V]
	queries map[K]*query[V]
}

// NewMemo returns an empty Memo. Its queries may ask those of any other Memo of w.
func NewMemo[K comparable, V any](w *World, lattice Lattice[V]) *Memo[K, V] {
	return &Memo[K, V]{world: w, lattice: lattice, queries: make(map[K]*query[V])}
}

// Get returns the answer for key, which compute works out if it is not known.
func (m *Memo[K, V]) Get(key K, compute func() V) V {
	q := m.queries[key]
	if q == nil {
		q = &query[V]{lattice: &m.lattice}
		m.queries[key] = q
	}
	return q.ask(&m.world.solver, compute)
}

type progress uint8

const (
	unasked progress = iota
	open             // being computed, or waiting for its cycle to close
	settled
)

// A node is a query as the solver sees it, whatever the type of its answer.
type node struct {
	progress   progress
	cyclic     bool
	index, low int // for Tarjan's algorithm
	rounds     int // that its answer has advanced since it was zero
	reads      readSet
	answer     answer
}

type answer interface {
	compute()                // works out the next value
	advance() (changed bool) // makes the next value the current one
	reset()                  // makes the zero value the current one
	iterates() bool
	widen(cycle *cycle) // works out the final value as the next one
	release()
}

type query[V any] struct {
	node
	lattice     *Lattice[V]
	value, next V
	work        func() V
}

func (q *query[V]) ask(s *solver, compute func() V) V {
	if q.progress == unasked && compute != nil {
		q.work, q.answer = compute, q
		s.solve(&q.node)
	}
	s.noteUse(&q.node)
	return q.value
}

func (q *query[V]) compute()       { q.next = q.work() }
func (q *query[V]) iterates() bool { return q.lattice.Equal != nil }

func (q *query[V]) advance() (changed bool) {
	changed = !q.cyclic || !q.iterates() || !q.lattice.Equal(q.value, q.next)
	q.value = q.next
	return changed
}

func (q *query[V]) reset() {
	var zero V
	q.value = zero
}

func (q *query[V]) release() {
	var zero V
	q.work, q.next = nil, zero
}

func (q *query[V]) widen(c *cycle) {
	if q.next = q.value; q.lattice.Widen == nil {
		return
	}
	final, known := c.widenings[q.lattice].(func(V) V)
	if !known {
		final = q.lattice.Widen(valuesOf[V](c))
		c.widenings[q.lattice] = final
	}
	q.next = final(q.value)
}

// A cycle is a set of queries that all depend on each other.
type cycle struct {
	members   []*node
	values    []any       // for each type V of answer that was asked for, a []V
	widenings map[any]any // for each *Lattice[V], what its Widen has returned
}

func valuesOf[V any](c *cycle) []V {
	for _, known := range c.values {
		if values, ok := known.([]V); ok {
			return values
		}
	}
	var values []V
	for _, member := range c.members {
		if q, ok := member.answer.(*query[V]); ok {
			values = append(values, q.value)
		}
	}
	c.values = append(c.values, values)
	return values
}

// A solver finds the cycles among queries while it answers them.
type solver struct {
	pending []*node // all open queries, oldest first
	active  []*node // those whose compute is running
}

func (s *solver) solve(n *node) {
	n.progress, n.index, n.low = open, len(s.pending), len(s.pending)
	s.pending = append(s.pending, n)
	s.run(n)
	if n.low == n.index && n.cyclic {
		s.iterate(n)
	}
	if n.low < n.index {
		return // it belongs to the cycle of an older query
	}
	for _, member := range s.pending[n.index:] {
		if !n.cyclic {
			member.answer.advance()
		}
		member.answer.release()
		member.progress = settled
	}
	s.pending = s.pending[:n.index]
}

// iterate brings the cycle whose oldest query is root to a fixed point, or widens it.
//
// A later round may lead to a query that joins the cycle. All then start again from the
// zero value, or those that were asked for first would be some rounds ahead.
func (s *solver) iterate(root *node) {
	for round := 0; ; round++ {
		members := s.pending[root.index:]
		if slices.ContainsFunc(members, func(n *node) bool { return n.rounds != round }) {
			for _, member := range members {
				member.rounds = 0
				member.answer.reset()
			}
			if round = -1; !s.runAll(root) {
				return
			}
			continue
		}
		changed, iterates := false, true
		for _, member := range members {
			member.rounds++
			changed = member.answer.advance() || changed
			iterates = iterates && member.answer.iterates()
		}
		if !changed {
			return
		}
		if !iterates && round > 0 || round >= min(len(members)+spareRounds, maxRounds) {
			widen(&cycle{members: members, widenings: make(map[any]any)})
			return
		}
		if !s.runAll(root) {
			return
		}
	}
}

// runAll computes the members of root's cycle again. It returns false if they turn out to
// belong to the cycle of an older query.
func (s *solver) runAll(root *node) bool {
	for _, member := range s.pending[root.index:] {
		s.run(member)
		root.low = min(root.low, member.low)
	}
	return root.low == root.index
}

func widen(c *cycle) {
	for _, member := range c.members {
		member.answer.widen(c)
	}
	for _, member := range c.members {
		member.answer.advance()
	}
}

func (s *solver) run(n *node) {
	s.active = append(s.active, n)
	defer func() { s.active = s.active[:len(s.active)-1] }()
	n.answer.compute()
}

// noteUse records that the running query has used n's answer.
func (s *solver) noteUse(n *node) {
	if len(s.active) == 0 {
		return
	}
	asker := s.active[len(s.active)-1]
	if n.progress == open {
		asker.low, asker.cyclic = min(asker.low, n.low), true
	}
	if n.progress == open || !n.reads.isEmpty() {
		asker.reads.link(&n.reads)
	}
}
