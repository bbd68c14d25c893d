package words

import "slices"

// The summaries of functions that call each other are computed in rounds. Each round
// gives the words of a callee new ids, so it is their shape that has to stay the same.

// decode returns the terms of s, numbered as there. adopt may change each.
func (s summary) decode(adopt func(*term)) []*term {
	count := 0
	for _, e := range s.Terms {
		count += len(e.Kids)
	}
	terms, store, kids := make([]*term, len(s.Terms)+1), make([]term, len(s.Terms)), make([]*term, count)
	for i, e := range s.Terms {
		t := &store[i]
		*t = term{op: e.Op, n: e.N, text: e.Text, names: e.Names, id: e.ID, flags: e.Flags}
		t.kids, kids = kids[:len(e.Kids):len(e.Kids)], kids[len(e.Kids):]
		for k, kid := range e.Kids {
			t.kids[k] = terms[kid]
		}
		adopt(t)
		t.seal()
		terms[i+1] = t
	}
	return terms
}

// shape is a hash of s that disregards where its text comes from, and how often an
// alternative or an exit is repeated.
func (s summary) shape() uint64 {
	shapes := make([]uint64, 1, len(s.Terms)+1)
	of := func(numbers []int) (all []uint64) {
		for _, n := range numbers {
			all = append(all, shapes[n])
		}
		return all
	}
	for _, t := range s.Terms {
		h, kids := mix(uint64(t.Op), uint64(t.N)), of(t.Kids)
		for _, name := range t.Names {
			h = mixText(h, name)
		}
		if t.Op != opStruct && t.Op != opHole {
			h = mixText(h, t.Text)
		}
		if t.Op == opAlt || t.Op == opBlur {
			kids = setOf(kids)
		}
		if h = mixAll(h, kids); t.Op == opAlt && len(kids) == 1 {
			h = kids[0]
		}
		shapes = append(shapes, h)
	}
	var exits []uint64
	for _, e := range s.Exits {
		exits = append(exits, mix(mix(uint64(e.Way), uint64(e.Hops)), shapes[e.Value]))
	}
	return mixAll(mixAll(mixAll(0, of(s.Results)), of(s.Writes)), setOf(exits))
}

func setOf(hashes []uint64) []uint64 {
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

func mixAll(h uint64, hashes []uint64) uint64 {
	for _, next := range hashes {
		h = mix(h, next)
	}
	return mix(h, uint64(len(hashes)))
}

// A widener ends the rounds over a cycle whose summaries still grow.
type widener struct {
	way   way     // the strongest among the cycle's exits, and at least handed
	words []*term // the literals of those exits
}

// widen adds to s that the words of what it returns may come in any order and number, and
// that any parameter may join the words that its cycle runs. What that can spell is uncertain.
//
//	func retry(args []string, next ...string) { git(args...); retry(append(args, next[0]), next[1:]...) }
func (w widener) widen(s summary) summary {
	terms := s.decode(func(*term) {})
	e := &encoder{terms: slices.Clip(s.Terms), numbers: make(map[uint64]int)}
	s.Results, s.Writes = slices.Clone(s.Results), slices.Clone(s.Writes)
	for _, numbers := range [][]int{s.Results, s.Writes} {
		for i, n := range numbers {
			if t := terms[n]; t != nil && t.has(isList|hasClue) && !t.has(hasStruct|hasNew) {
				numbers[i] = e.encode(node(opAlt, t, blur(t)))
			}
		}
	}
	if s.Params > 0 {
		var words []*term
		for n := range s.Params {
			words = append(words, sealed(term{op: opParam, n: n}))
		}
		for _, x := range s.Exits {
			words = append(words, wordsOf(terms[x.Value]))
		}
		s.Exits = append(slices.Clip(s.Exits), encodedExit{Way: w.way, Value: e.encode(loose(append(words, w.words...)...))})
	}
	s.Terms = e.terms
	return s
}

// widening collects the words that a cycle runs, since a long one has had too few rounds to
// pass them all the way round. They lose their ids, so that they make no site by themselves.
func widening(cycle []summary) func(summary) summary {
	w := widener{way: handed}
	var values []*term
	for _, s := range cycle {
		terms := s.decode(func(t *term) { t.id = 0 })
		for _, x := range s.Exits {
			w.way, values = max(w.way, min(x.Way, toRunner)), append(values, wordsOf(terms[x.Value]))
		}
	}
	w.words = slices.DeleteFunc(loose(values...).kids, func(t *term) bool { return t.op != opLit })
	return w.widen
}
