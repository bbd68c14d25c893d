package words

import "slices"

// rebuild is t with other kids, simplified as far as they allow.
func rebuild(t *term, kids []*term) *term {
	switch t.op {
	case opSeq:
		return seq(kids...)
	case opAlt:
		return alt(kids...)
	case opRepeat:
		return repeat(kids[0])
	case opBlur:
		return blur(node(opAlt, kids...))
	case opLoose:
		return loose(node(opLoose, kids...))
	case opStruct:
		return rebased(t, kids)
	case opField:
		return field(kids[0], t.text)
	case opIndex:
		return index(kids[0], t.n)
	case opSlice:
		return slice(kids[0], t.n)
	case opSplit:
		return splitAt(kids[0], t.text)
	case opAdded:
		return added(kids[0])
	case opItem:
		return anyMember(kids[0])
	case opFormat:
		return format(kids[0], kids[1])
	case opFields:
		return split(kids[0])
	case opAs:
		return as(t.expr, kids[0])
	}
	changed := *t
	changed.kids = kids
	return sealed(changed)
}

// A rewriter replaces parts of terms, and visits each shared part once.
type rewriter struct {
	concerns flags // a term with none of these stays as it is

	// replace returns what t becomes, or nil to rewrite its kids.
	replace func(r *rewriter, t *term) *term
	items   map[uint64]*term // what the opItem with this hash stands for just now
	done    map[*term]*term  // while items stay as they are
	settled map[*term]*term  // whatever they are

	unrolled int // the total size of what the turns of loops have given
}

func newRewriter(concerns flags, replace func(r *rewriter, t *term) *term) *rewriter {
	done := make(map[*term]*term)
	return &rewriter{concerns: concerns, replace: replace, items: make(map[uint64]*term), done: done, settled: done}
}

func (r *rewriter) rewrite(t *term) *term {
	if !t.has(r.concerns) {
		return t
	}
	done := r.done
	if !t.has(hasItem | hasNew) {
		done = r.settled
	}
	if result := done[t]; result != nil {
		return result
	}
	var result *term
	if t.has(hasItem) {
		result = r.items[t.hash]
	}
	if result == nil {
		result = r.replace(r, t)
	}
	if result == nil && t.op == opRepeat && t.has(hasItem) {
		result = r.loop(t)
	}
	if result == nil {
		result = t
		if kids := r.kids(t); !slices.Equal(kids, t.kids) {
			result = rebuild(t, kids)
		}
	}
	done[t] = result
	return result
}

func (r *rewriter) kids(t *term) []*term {
	kids := make([]*term, len(t.kids))
	for i, kid := range t.kids {
		kids[i] = r.rewrite(kid)
	}
	return kids
}

// loop rewrites what a loop over a list adds up, now that the list is known,
// and so keeps the order of its elements.
func (r *rewriter) loop(t *term) *term {
	item := r.freeItem(t)
	if item == nil {
		return nil
	}
	whole, limit := r.rewrite(item.kids[0]), maxUnrolled
	if !whole.has(hasClue) && !t.has(hasClue) {
		limit = maxStructSize
	}
	var each func(list *term) *term
	each = func(list *term) *term {
		switch b := list.bare(); {
		case r.unrolled > limit:
		case b.op == opElem:
			turn := r.with(item, b.kids[0], t.kids[0])
			r.unrolled += turn.size
			return turn
		case b.op <= opBlur:
			kids := make([]*term, len(b.kids))
			for i, kid := range b.kids {
				kids[i] = each(kid)
			}
			return rebuild(b, kids)
		}
		return repeat(r.with(item, anyMember(list), t.kids[0]))
	}
	return each(whole)
}

// freeItem returns the outermost opItem in t that stands for nothing yet.
func (r *rewriter) freeItem(t *term) *term {
	const maxNested = 3
	var item *term
	t.walk(hasItem, func(t *term) bool {
		if item == nil && t.op == opItem && r.items[t.hash] == nil && len(r.items) < maxNested {
			item = t
		}
		return item == nil
	})
	return item
}

// with rewrites t while item stands for value.
func (r *rewriter) with(item, value, t *term) *term {
	done := r.done
	r.items[item.hash], r.done = value, make(map[*term]*term)
	defer func() {
		delete(r.items, item.hash)
		r.done = done
	}()
	return r.rewrite(t)
}
