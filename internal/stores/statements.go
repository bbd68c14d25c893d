package stores

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/sqltext"
	"github.com/destructlint/destructlint/internal/words"
)

// A statement is a destructive statement of SQL or Lua, traced to the Go code
// that wrote it.
type statement struct {
	sqltext.Statement
	verb             words.Piece // the literal that holds its verb
	names, selectors []ast.Expr  // what fills the holes of Subject and of Condition
}

// readText returns the destructive statements of one value of a string.
func readText(pieces words.Text) []statement {
	var text strings.Builder
	starts := make([]int, len(pieces))
	for i, piece := range pieces {
		if starts[i] = text.Len(); piece.Literal == "" {
			text.WriteString(sqltext.Hole)
		}
		text.WriteString(piece.Literal)
	}
	pieceAt := func(offset int) words.Piece {
		i, _ := slices.BinarySearch(starts, offset+1)
		return pieces[i-1]
	}
	exprsAt := func(offsets []int) (exprs []ast.Expr) {
		for _, offset := range offsets {
			exprs = append(exprs, pieceAt(offset).Expr)
		}
		return exprs
	}
	read := sqltext.Read
	if isLua(text.String()) {
		read = readLua
	}
	var all []statement
	for _, s := range read(text.String()) {
		all = append(all, statement{s, pieceAt(s.Offset), exprsAt(s.SubjectHoles), exprsAt(s.ConditionHoles)})
	}
	return all
}

// widest returns the statements of all the values that a string may have. Those
// with the same verb get the widest of their rules, so a DELETE whose WHERE is
// optional deletes every row.
func (f *Finder) widest(pkg *flow.Package, texts []words.Text) []statement {
	type place struct {
		verb    words.Piece
		subject string
		nth     int
	}
	var all []statement
	var places []place
	first := make(map[place]statement)
	for _, text := range texts {
		counts := make(map[place]int)
		for _, s := range readText(text) {
			s.Rule = f.RuleIn(pkg, s.Statement)
			at := place{verb: s.verb, subject: s.Subject}
			at.nth, counts[at] = counts[at], counts[at]+1
			if old, seen := first[at]; !seen || reach(s.Rule) > reach(old.Rule) {
				first[at] = s
			}
			all, places = append(all, s), append(places, at)
		}
	}
	for i, at := range places {
		all[i].Rule, all[i].Certain = first[at].Rule, first[at].Certain
	}
	return all
}
