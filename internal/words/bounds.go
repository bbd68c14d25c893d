package words

import (
	"math/bits"
	"slices"
)

// A term is small as a graph but may be huge as a tree, as after s += s thirty
// times. These bounds are on its size as a tree. docs/limits.md lists them.
const (
	// maxSize is for lists. A table that the source spells out may be larger, by
	// sizePerLiteral for each different literal.
	maxSize        = 1 << 14
	sizePerLiteral = 64

	// maxStructSize is for texts, and for structs that hold no whole command. A script
	// may be larger, by sizePerText for each different literal.
	maxStructSize = 1 << 10
	sizePerText   = 16

	// maxFarSize is for a line with only a part of a command beyond maxHops, and for
	// the structs that a summary keeps when it has grown too large.
	maxFarSize = 128

	// maxUnrolled is for all the turns of the loops of one call together. Nested loops
	// multiply them. Beyond it, or beyond maxStructSize if there is no clue, a loop is
	// taken to run any of its elements in any order.
	maxUnrolled = 1 << 16
)

// bounded gives up the order within a text or list that has grown too large
// since it was made of inputs. Whatever is found in it is uncertain.
func bounded(t *term, inputs []*term) *term {
	isText := !t.has(isList | hasStruct)
	switch {
	case t.size <= maxStructSize:
	case isText && !(t.mayDestroy() && isTable(t, inputs)):
		return blur(t)
	case isText, t.size > maxSize && isTable(t, inputs):
	case t.has(hasStruct) && (t.size > maxSize || !t.has(hasVerb) && !(t.mayDestroy() && isTable(t, inputs))):
		return loose(t)
	case t.size > maxSize:
		return blur(t)
	}
	return t
}

// isTable reports whether t holds commands, and owes its size to the source
// rather than to repetition. It counts again only when the size has doubled.
func isTable(t *term, inputs []*term) bool {
	if !t.has(hasClue) {
		return false
	}
	for _, input := range inputs {
		if o := input.bare().op; (o == opSeq || o == opAlt || o == opStruct) && bits.Len(uint(input.size)) == bits.Len(uint(t.size)) {
			return true
		}
	}
	texts := make(map[string]bool)
	t.anyText(func(text string) bool {
		texts[text] = true
		return false
	})
	if !t.has(isList | hasStruct) {
		return t.size <= sizePerText*len(texts)
	}
	return t.size <= sizePerLiteral*len(texts)
}

// newStruct seals s. If it is too large, the structs in it that hold no clue
// become loose words, and if that is not enough so do the others.
func newStruct(s term) *term {
	t := sealed(s)
	if s.size > maxSize && bits.Len(uint(s.size)) == bits.Len(uint(t.size)) {
		return t // s is a copy of one that was about as large, and has been through this
	}
	for _, limit := range []int{maxStructSize, maxSize} {
		if t.size <= limit || limit == maxSize && isTable(t, s.kids) {
			break
		}
		s.kids = slices.Clone(s.kids)
		for i, kid := range s.kids {
			if kid.has(hasStruct) && kid.size > maxNesting && (limit == maxSize || !kid.mayDestroy()) {
				s.kids[i] = loose(kid)
			}
		}
		t = sealed(s)
	}
	return t
}

// blur is the different words of t, in any order.
func blur(t *term) *term {
	var leaves []*term
	seen := make(map[*term]bool)
	var gather func(*term)
	gather = func(part *term) {
		if seen[part] {
			return
		}
		seen[part] = true
		switch o := part.op; {
		case o <= opBlur || o == opAs || !t.has(isList) && (o >= opFormat && o <= opLike || o == opElem):
			for _, kid := range part.kids {
				gather(kid)
			}
		default:
			leaves = append(leaves, part)
		}
	}
	gather(t)
	spelled := make(map[string]bool)
	return node(opBlur, slices.DeleteFunc(distinct(leaves), func(leaf *term) bool {
		if leaf.op == opElem {
			leaf = leaf.kids[0].bare()
		}
		text := "" // one unknown word stands for all
		if leaf.op == opLit {
			text = leaf.text
		} else if leaf.has(hasLit | hasParam) {
			return false
		}
		repeated := spelled[text]
		spelled[text] = true
		return repeated
	})...)
}
