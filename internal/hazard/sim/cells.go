package sim

import (
	"go/types"
	"iter"
	"slices"
)

// A cell is a variable, a field of a symbol, or with no variable, what a test
// has shown the symbol to be.
type cell struct {
	owner string
	v     *types.Var
}

// cells maps each cell to its value. Every branch copies it, so the states of one
// walk number their cells alike and share the values, which never change.
type cells struct {
	*numbering
	values []*Value // by number; nil for a cell that is not set
	count  int
}

type numbering struct {
	numbers map[cell]int
	keys    []cell
}

func newCells() cells { return cells{numbering: &numbering{numbers: make(map[cell]int)}} }

func (m cells) clone() cells {
	m.values = slices.Clone(m.values)
	return m
}

func (m *cells) at(n int) *Value {
	if n < len(m.values) {
		return m.values[n]
	}
	return nil
}

func (m *cells) lookup(c cell) (Value, bool) {
	if n, ok := m.numbers[c]; ok && m.at(n) != nil {
		return *m.values[n], true
	}
	return Value{}, false
}

func (m *cells) get(c cell) Value {
	v, _ := m.lookup(c)
	return v
}

func (m *cells) set(c cell, v Value) {
	n, ok := m.numbers[c]
	if !ok {
		n = len(m.keys)
		m.numbers[c], m.keys = n, append(m.keys, c)
	}
	for len(m.values) <= n {
		m.values = append(m.values, nil)
	}
	if m.values[n] == nil {
		m.count++
	}
	m.values[n] = &v
}

func (m *cells) unset(n int) { m.values[n], m.count = nil, m.count-1 }

// all yields the number and the value of each cell that is set.
func (m *cells) all() iter.Seq2[int, *Value] {
	return func(yield func(int, *Value) bool) {
		for n, v := range m.values {
			if v != nil && !yield(n, v) {
				return
			}
		}
	}
}

func (m *cells) deleteFunc(unwanted func(cell) bool) {
	for n := range m.all() {
		if unwanted(m.keys[n]) {
			m.unset(n)
		}
	}
}
