package flow

import (
	"encoding/json"
	"fmt"
	"go/types"
	"reflect"
)

// Facts are the summaries of one object as they travel between packages: JSON,
// by the name of the summary's type.
type Facts map[string]json.RawMessage

// Summarize returns what compute says of obj's declaration. The type T is the
// kind of summary, so each kind needs a type of its own, which must survive a
// trip through JSON. The result is computed once, or taken from the facts of
// another package. It is T's zero value for code that is not first-party.
//
// Functions that call each other in a cycle first see the zero value of each
// other, and are then computed a few more times from the round before. So the
// cost is linear, and the result does not depend on which was asked for first.
func Summarize[T any](w *World, obj types.Object, compute func(*Decl) T) T {
	s := lookup[T](w, obj)
	if decl := w.DeclOf(obj); decl != nil && s.state == unasked {
		s.compute = func() any { return compute(decl) }
		w.solve(s)
	} else if s.state == open {
		w.dependOn(s)
	}
	value, _ := s.value.(T)
	return value
}

// Publish records a summary that its finder works out by other means.
func Publish[T any](w *World, obj types.Object, value T) {
	s := lookup[T](w, obj)
	s.value, s.state = value, settled
}

// Published returns what was published about obj, or the zero value.
func Published[T any](w *World, obj types.Object) T {
	value, _ := lookup[T](w, obj).value.(T)
	return value
}

// Export returns the facts about every object of pkg with a summary that is not
// the zero value.
func (w *World) Export(pkg *types.Package) (map[types.Object]Facts, error) {
	all := make(map[types.Object]Facts)
	for key, s := range w.memo {
		if key.obj == nil || key.obj.Pkg() != pkg || s.value == nil || reflect.ValueOf(s.value).IsZero() {
			continue
		}
		data, err := json.Marshal(s.value)
		if err != nil {
			return nil, fmt.Errorf("summary of %s: %w", Name(key.obj), err)
		}
		if all[key.obj] == nil {
			all[key.obj] = make(Facts)
		}
		all[key.obj][key.kind.String()] = data
	}
	return all, nil
}

type summaryKey struct {
	obj  types.Object
	kind reflect.Type
}

type summaryState int

const (
	unasked summaryState = iota
	open                 // being computed, or waiting for its cycle to close
	settled
)

type summary struct {
	state      summaryState
	value      any // of the key's kind; nil until a round has ended
	next       any // the result of the current round
	compute    func() any
	index, low int // for Tarjan's algorithm
	cyclic     bool
}

type summaries struct {
	memo    map[summaryKey]*summary
	pending []*summary // all open summaries, oldest first
	active  []*summary // those whose compute is running
}

func lookup[T any](w *World, obj types.Object) *summary {
	key := summaryKey{Origin(obj), reflect.TypeFor[T]()}
	s := w.memo[key]
	if s != nil {
		return s
	}
	s = new(summary)
	w.memo[key] = s
	if w.imported != nil && obj != nil && obj.Pkg() != nil {
		if data := w.imported(key.obj)[key.kind.String()]; data != nil {
			var value T
			if err := json.Unmarshal(data, &value); err != nil {
				panic(fmt.Errorf("summary of %s: %w", Name(obj), err)) // this same program wrote it
			}
			s.value, s.state = value, settled
		}
	}
	return s
}

func (m *summaries) solve(s *summary) {
	const extraRounds = 3
	s.state, s.index, s.low = open, len(m.pending), len(m.pending)
	m.pending = append(m.pending, s)
	m.run(s)
	for round := 0; s.low == s.index && s.cyclic && round < min(len(m.pending)-s.index, extraRounds); round++ {
		cycle := m.pending[s.index:]
		for _, member := range cycle {
			member.value = member.next
		}
		for _, member := range cycle {
			m.run(member)
			s.low = min(s.low, member.low)
		}
	}
	if s.low < s.index {
		m.dependOn(s)
		return
	}
	for _, member := range m.pending[s.index:] {
		member.value, member.state, member.next, member.compute = member.next, settled, nil, nil
	}
	m.pending = m.pending[:s.index]
}

func (m *summaries) run(s *summary) {
	m.active = append(m.active, s)
	defer func() { m.active = m.active[:len(m.active)-1] }()
	s.next = s.compute()
}

func (m *summaries) dependOn(s *summary) {
	if len(m.active) > 0 {
		asker := m.active[len(m.active)-1]
		asker.low, asker.cyclic = min(asker.low, s.low), true
	}
}
