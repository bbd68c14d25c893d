package argv

import "slices"

// Spares reports whether u has the text from ref, and destroys nothing whenever it does.
func Spares(u Use, ref Ref, custom []Custom) bool {
	if u.Script || !hasText(u.Line, ref) {
		return false
	}
	u.Line = requiring(u.Line, ref)
	return len(Read(u, custom)) == 0
}

// requiring returns n without the choices that lack the text from ref.
func requiring(n *Node, ref Ref) *Node {
	if n.kind != seqNode && n.kind != altNode || !hasText(n, ref) {
		return n
	}
	var kids []*Node
	for _, kid := range n.kids {
		if n.kind == seqNode || hasText(kid, ref) {
			kids = append(kids, requiring(kid, ref))
		}
	}
	return &Node{kind: n.kind, kids: kids}
}

func hasText(n *Node, ref Ref) bool {
	return n.kind == textNode && n.piece.Ref == ref || slices.ContainsFunc(n.kids, func(kid *Node) bool { return hasText(kid, ref) })
}

// spelledBy returns, for each origin of known text in a word, a piece with the given text.
func spelledBy(word *Node, text string) (pieces []Piece) {
	if p := word.piece; word.kind == textNode && !p.Unknown && p.Ref != 0 {
		return []Piece{{Text: text, Ref: p.Ref}}
	}
	for _, kid := range word.kids {
		pieces = append(pieces, spelledBy(kid, text)...)
	}
	return pieces
}
