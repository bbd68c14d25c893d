package frozen

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// An exit is a statement that leaves the normal flow, with the conditions that
// lead to it from the start of some enclosing statement.
type exit struct {
	stmt  ast.Stmt
	terms []term
}

// skips returns the ways in which parent runs without running child.
func (p *Pinner) skips(parent, child ast.Node) []term {
	switch parent := parent.(type) {
	case *ast.IfStmt:
		if child == parent.Body || child == parent.Else {
			return termsOf(parent.Cond, child == parent.Else)
		}
	case *ast.ForStmt:
		if child == parent.Body && parent.Cond != nil {
			return termsOf(parent.Cond, false)
		}
	case *ast.BinaryExpr:
		if child == parent.Y && (parent.Op == token.LAND || parent.Op == token.LOR) {
			return termsOf(parent.X, parent.Op == token.LOR)
		}
	case *ast.CaseClause, *ast.CommClause:
		if _, inBody := child.(ast.Stmt); inBody && slices.Contains(flow.Statements(parent), child.(ast.Stmt)) {
			own, rivals := p.clause(parent.(ast.Stmt))
			var terms []term
			if own != nil {
				terms = negation(own)
			}
			for _, rival := range rivals {
				terms = append(terms, p.caseTerms(rival)...)
			}
			return terms
		}
	}
	return nil
}

// clause returns the ways in which a case is chosen, which are nil for a
// default, and the other cases that can take its place.
func (p *Pinner) clause(c ast.Stmt) (own []term, rivals []ast.Stmt) {
	block := p.body.Parent(c).(*ast.BlockStmt)
	own = p.caseTerms(c)
	tagless, _ := p.body.Parent(block).(*ast.SwitchStmt)
	for _, other := range block.List {
		earlier := other.Pos() < c.Pos() && tagless != nil && tagless.Tag == nil
		if other != c && (own == nil || earlier) {
			rivals = append(rivals, other)
		}
	}
	return own, rivals
}

func (p *Pinner) caseTerms(c ast.Stmt) []term {
	if comm, ok := c.(*ast.CommClause); ok {
		if comm.Comm == nil {
			return nil
		}
		return []term{{{kind: selected, x: channelOf(comm.Comm)}}}
	}
	var terms []term
	for _, value := range c.(*ast.CaseClause).List {
		switch owner := p.body.Parent(p.body.Parent(c)).(type) {
		case *ast.TypeSwitchStmt:
			terms = append(terms, term{{kind: hasType, x: switchedOn(owner), y: value}})
		case *ast.SwitchStmt:
			if owner.Tag == nil {
				terms = append(terms, termsOf(value, true)...)
			} else {
				terms = append(terms, term{{kind: equals, x: owner.Tag, y: value}})
			}
		}
	}
	return terms
}

func channelOf(comm ast.Stmt) ast.Expr {
	if send, ok := comm.(*ast.SendStmt); ok {
		return send.Chan
	}
	for n := range ast.Preorder(comm) {
		if receive, ok := n.(*ast.UnaryExpr); ok && receive.Op == token.ARROW {
			return receive.X
		}
	}
	return nil
}

func switchedOn(s *ast.TypeSwitchStmt) ast.Expr {
	for n := range ast.Preorder(s.Assign) {
		if assertion, ok := n.(*ast.TypeAssertExpr); ok {
			return assertion.X
		}
	}
	return nil
}

// exits returns the exits by which control leaves stmt other than at its end.
func (p *Pinner) exits(stmt ast.Stmt) []exit {
	found, ok := p.exitsOf[stmt]
	if !ok {
		found = slices.DeleteFunc(p.exitsIn(stmt), func(x exit) bool { return p.staysWithin(x.stmt, stmt) })
		p.exitsOf[stmt] = found
	}
	return found
}

func (p *Pinner) exitsIn(stmt ast.Stmt) []exit {
	switch s := stmt.(type) {
	case *ast.ReturnStmt:
		return []exit{{s, []term{{}}}}
	case *ast.BranchStmt:
		if s.Tok != token.FALLTHROUGH {
			return []exit{{s, []term{{}}}}
		}
	case *ast.ExprStmt:
		if p.body.Halts(s) {
			return []exit{{s, []term{{}}}}
		}
	case *ast.LabeledStmt:
		return p.exitsIn(s.Stmt)
	case *ast.BlockStmt:
		return p.exitsInList(s.List)
	case *ast.IfStmt:
		return p.exitsInIf(s)
	case *ast.ForStmt:
		if s.Cond == nil {
			return p.exitsIn(s.Body)
		}
		return under(termsOf(s.Cond, true), p.exitsIn(s.Body))
	case *ast.RangeStmt:
		return under([]term{{{kind: ranging, x: s.X}}}, p.exitsIn(s.Body))
	case *ast.SwitchStmt:
		return p.exitsInClauses(s.Body)
	case *ast.TypeSwitchStmt:
		return p.exitsInClauses(s.Body)
	case *ast.SelectStmt:
		return p.exitsInClauses(s.Body)
	}
	return nil
}

// exitsInList notes on each exit the breaks and continues before it, since
// adding one weakens the checks that follow.
func (p *Pinner) exitsInList(list []ast.Stmt) []exit {
	var all []exit
	var bypasses term
	for _, stmt := range list {
		found := p.exits(stmt)
		all = append(all, under([]term{bypasses}, found)...)
		for _, x := range found {
			if _, isBranch := x.stmt.(*ast.BranchStmt); isBranch {
				for _, t := range x.terms {
					bypasses = append(bypasses, atom{kind: bypassed, negated: true, opaque: p.digestOf(t)})
				}
			}
		}
	}
	return all
}

func (p *Pinner) exitsInIf(s *ast.IfStmt) []exit {
	found := under(termsOf(s.Cond, true), p.exitsIn(s.Body))
	switch {
	case s.Else == nil:
		return found
	case p.leaves(s.Body.List): // the same as if the else came after the if
		return append(found, p.exitsIn(s.Else)...)
	}
	return append(found, under(termsOf(s.Cond, false), p.exitsIn(s.Else))...)
}

func (p *Pinner) exitsInClauses(block *ast.BlockStmt) []exit {
	var all []exit
	for _, c := range block.List {
		found := p.exitsInList(flow.Statements(c))
		if len(found) == 0 {
			continue
		}
		own, rivals := p.clause(c)
		if own != nil {
			found = under(own, found)
		}
		for _, rival := range rivals {
			if terms := p.caseTerms(rival); terms != nil && !p.leaves(flow.Statements(rival)) {
				found = under(negation(terms), found)
			}
		}
		all = append(all, found...)
	}
	return all
}

func under(conditions []term, exits []exit) []exit {
	result := make([]exit, len(exits))
	for i, x := range exits {
		result[i] = exit{x.stmt, both(conditions, x.terms)}
	}
	return result
}

// leaves reports whether the list ends by leaving the function or the turn of a loop.
func (p *Pinner) leaves(list []ast.Stmt) bool {
	if len(list) == 0 {
		return false
	}
	switch last := list[len(list)-1].(type) {
	case *ast.ReturnStmt:
		return true
	case *ast.BranchStmt:
		return last.Tok == token.CONTINUE
	default:
		return p.body.Halts(last)
	}
}

// staysWithin reports whether a break, continue or goto lands inside root.
func (p *Pinner) staysWithin(stmt, root ast.Stmt) bool {
	branch, ok := stmt.(*ast.BranchStmt)
	if !ok {
		return false
	}
	if branch.Label != nil {
		label := p.body.Info.Uses[branch.Label]
		return label != nil && root.Pos() <= label.Pos() && label.Pos() < root.End()
	}
	for n := range p.body.Ancestors(branch) {
		switch n.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			return flow.Contains(root, n)
		case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
			if branch.Tok == token.BREAK {
				return flow.Contains(root, n)
			}
		}
	}
	return false
}
