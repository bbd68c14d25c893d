package census

import (
	"go/token"
	"iter"

	"github.com/destructlint/destructlint/internal/flow"
)

// A queue holds the declarations of one part that are to be read, or read again.
type queue struct {
	part    Part
	pending []*flow.Decl
	waiting map[*flow.Decl]bool
}

func newQueue(part Part) *queue { return &queue{part: part, waiting: make(map[*flow.Decl]bool)} }

func (q *queue) add(decls ...*flow.Decl) {
	for _, d := range decls {
		if Part(d.File.Test) == q.part && d.Kind != token.CONST && !q.waiting[d] {
			q.pending, q.waiting[d] = append(q.pending, d), true
		}
	}
}

// drain yields declarations until none is left, those added meanwhile too.
func (q *queue) drain() iter.Seq[*flow.Decl] {
	return func(yield func(*flow.Decl) bool) {
		for len(q.pending) > 0 {
			d := q.pending[0]
			q.pending, q.waiting[d] = q.pending[1:], false
			if !yield(d) {
				return
			}
		}
	}
}
