package argv

import (
	"slices"
	"strings"
)

const (
	maxProduct   = 64  // combinations of choices that are all tried
	maxSpellings = 256 // spellings of a long text, or of one with few choices of its own
)

// A variant is one spelling of a text. A blurred one stands in for the
// combinations that were too many to try.
type variant struct {
	pieces  []Piece
	blurred bool
}

// variants spells out a text. Past maxProduct it tries each choice alone, and
// then all of them at once.
func variants(text *Node) []variant {
	spellings, complete := spell(text)
	all := make([]variant, 0, len(spellings)+1)
	for _, pieces := range spellings {
		all = append(all, variant{pieces: pieces})
	}
	if !complete {
		all = append(all, variant{pieces: everything(nil, text), blurred: true})
	}
	return all
}

func spell(n *Node) (spellings [][]Piece, complete bool) {
	switch n.kind {
	case seqNode:
		return spellSeq(n.kids)
	case blurNode:
		return [][]Piece{nil}, false
	case altNode, repeatNode:
		complete = true
		if n.kind == repeatNode || len(n.kids) == 0 {
			spellings = append(spellings, nil)
		}
		for _, kid := range n.kids {
			more, all := spell(kid)
			spellings, complete = append(spellings, more...), complete && all
		}
		if most := max(maxSpellings, 2*len(n.kids)); len(spellings) > most {
			return spellings[:most], false
		}
		return spellings, complete
	}
	if n.piece.Text == "" && !n.piece.Unknown {
		return [][]Piece{nil}, true
	}
	return [][]Piece{{n.piece}}, true
}

func spellSeq(parts []*Node) (spellings [][]Piece, complete bool) {
	choices := make([][][]Piece, len(parts))
	product, complete := 1, true
	for i, part := range parts {
		var all bool
		choices[i], all = spell(part)
		product, complete = min(product*len(choices[i]), maxProduct+1), complete && all
	}
	if product > maxProduct {
		return oneAtATime(choices), false
	}
	for k := range product {
		var pieces []Piece
		for _, choice := range choices {
			pieces, k = append(pieces, choice[k%len(choice)]...), k/len(choice)
		}
		spellings = append(spellings, pieces)
	}
	return spellings, complete
}

// oneAtATime takes the first choice everywhere, and then varies each part alone.
func oneAtATime(choices [][][]Piece) [][]Piece {
	var base []Piece
	for _, choice := range choices {
		base = append(base, choice[0]...)
	}
	spellings, at := [][]Piece{base}, 0
	for _, choice := range choices {
		end := at + len(choice[0])
		for _, other := range choice[1:] {
			if len(spellings) >= maxSpellings && len(base) > maxProduct {
				return spellings
			}
			spellings = append(spellings, slices.Concat(base[:at], other, base[end:]))
		}
		at = end
	}
	return spellings
}

// everything spells n with every choice taken, one after the other.
func everything(pieces []Piece, n *Node) []Piece {
	if n.kind == textNode {
		return append(pieces, n.piece)
	}
	start := len(pieces)
	for _, kid := range n.kids {
		if n.kind != seqNode && len(pieces) > start {
			pieces = append(pieces, separator(pieces[start:]))
		}
		pieces = everything(pieces, kid)
	}
	return pieces
}

// separator parts two choices: lines if they are lines, and else words.
func separator(before []Piece) Piece {
	if slices.ContainsFunc(before, func(p Piece) bool { return strings.Contains(p.Text, "\n") }) {
		return Piece{Text: "\n", Foreign: true}
	}
	return Piece{Text: " ", Foreign: true}
}

// Fields is the words of text, split at blanks outside quotes, without the
// first skip of them.
func Fields(text *Node, skip int) *Node {
	var choices []*Node
	for _, v := range variants(text) {
		words := fields(Word{Pieces: v.pieces})
		line := lineOf(words[min(skip, len(words)):])
		if v.blurred {
			line = Seq(Blur(), line)
		}
		choices = append(choices, line)
	}
	return Alt(choices...)
}

func fields(w Word) []Word {
	text := indexed(w)
	var words []Word
	var pieces []Piece
	spelling := text.spelling() + " "
	start, quote := 0, byte(0)
	for i := range len(spelling) {
		c := spelling[i]
		blank := isBlank(c) && quote == 0 || i == len(spelling)-1
		switch {
		case c == quote && quote != 0:
			quote = 0
		case quote == 0 && (c == '"' || c == '\'') && strings.IndexByte(spelling[i+1:], c) >= 0:
			quote = c
		case !blank:
			continue
		}
		pieces, start = append(pieces, text.cut(start, i)...), i+1
		if blank && len(pieces) > 0 {
			words, pieces = append(words, wordOf(exposed(pieces))), nil
		}
	}
	return words
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }
