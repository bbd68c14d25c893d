package sim

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

func (f *frame) compound(stmt ast.Stmt, st *state) []*state {
	switch s := stmt.(type) {
	case *ast.IfStmt:
		return f.after(s.Init, st, func(st *state) []*state { return f.branch(s, st) })
	case *ast.SwitchStmt:
		return f.after(s.Init, st, func(st *state) []*state {
			return f.until(token.BREAK, s, func() []*state { return f.cases(s, st) })
		})
	case *ast.TypeSwitchStmt:
		return f.after(s.Init, st, func(st *state) []*state { return f.anyClause(s, s.Body, st) })
	case *ast.SelectStmt:
		return f.anyClause(s, s.Body, st)
	case *ast.ForStmt:
		return f.after(s.Init, st, func(st *state) []*state {
			return f.until(token.BREAK, s, func() []*state { return f.loop(s, st) })
		})
	case *ast.RangeStmt:
		return f.until(token.BREAK, s, func() (out []*state) {
			for _, over := range f.eval(s.X, st) {
				out = append(out, f.iterate(s, over, st.clone())...)
			}
			return out
		})
	}
	return nil
}

func (f *frame) after(init ast.Stmt, st *state, rest func(*state) []*state) (out []*state) {
	for _, st := range f.stmt(init, st) {
		out = append(out, rest(st)...)
	}
	return out
}

// until runs part of stmt, and adds the paths that break from or continue it.
func (f *frame) until(tok token.Token, stmt ast.Stmt, run func() []*state) []*state {
	outer := f.fn.take(jump{tok: tok})
	out := append(run(), f.fn.take(jump{tok: tok})...)
	if labeled, ok := f.b.Parent(stmt).(*ast.LabeledStmt); ok {
		out = append(out, f.fn.take(jump{tok, labeled.Label.Name})...)
	}
	f.fn.jumps[jump{tok: tok}] = outer
	return out
}

func (f *frame) branch(s *ast.IfStmt, st *state) []*state {
	wasSure := !st.notes.Any(doubted)
	yes, no := f.split(s.Cond, st)
	out := append(f.block([]ast.Stmt{s.Body}, f.join(yes)), f.block([]ast.Stmt{s.Else}, f.join(no))...)
	if wasSure && f.inert(s.Body) && (s.Else == nil || f.inert(s.Else)) {
		for _, st := range out {
			st.notes = st.notes.without(doubted)
		}
	}
	return out
}

// inert reports whether what follows n cannot depend on whether n ran.
func (f *frame) inert(n ast.Node) bool {
	for n := range ast.Preorder(n) {
		switch n := n.(type) {
		case *ast.ReturnStmt, *ast.BranchStmt, *ast.AssignStmt:
			return false
		case *ast.ExprStmt:
			if f.b.Halts(n) {
				return false
			}
		}
	}
	return true
}

func (f *frame) cases(s *ast.SwitchStmt, st *state) (out []*state) {
	entering, rest := make([][]*state, len(s.Body.List)), []*state{st}
	fallback := -1
	for i, clause := range s.Body.List {
		labels := clause.(*ast.CaseClause).List
		if labels == nil {
			fallback = i
		}
		for _, label := range labels {
			if s.Tag != nil {
				label = &ast.BinaryExpr{X: s.Tag, Op: token.EQL, Y: label}
			}
			var matched []*state
			matched, rest = f.splitAll(label, rest)
			entering[i] = append(entering[i], matched...)
		}
	}
	if fallback >= 0 {
		entering[fallback], rest = rest, nil
	}
	for i, clause := range s.Body.List {
		states := append(entering[i], f.fn.take(jump{tok: token.FALLTHROUGH})...)
		out = append(out, f.block(clause.(*ast.CaseClause).Body, f.join(states))...)
	}
	return append(out, rest...)
}

// anyClause runs each clause of a select or a type switch.
func (f *frame) anyClause(stmt ast.Stmt, body *ast.BlockStmt, st *state) []*state {
	return f.until(token.BREAK, stmt, func() (out []*state) {
		_, exhaustive := stmt.(*ast.SelectStmt)
		for _, clause := range body.List {
			var list []ast.Stmt
			switch c := clause.(type) {
			case *ast.CaseClause:
				list, exhaustive = c.Body, exhaustive || c.List == nil
			case *ast.CommClause:
				list = slices.Concat([]ast.Stmt{c.Comm}, c.Body)
			}
			out = append(out, f.block(list, []*state{st.clone()})...)
		}
		if !exhaustive {
			out = append(out, st)
		}
		return out
	})
}

func (f *frame) loop(s *ast.ForStmt, st *state) []*state {
	f.forget(s, st, changesEachTurn)
	if s.Cond == nil {
		f.turn(s, s.Body, []*state{st})
		return nil
	}
	yes, no := f.split(s.Cond, st)
	return append(no, f.turn(s, s.Body, yes)...)
}

func (f *frame) turn(loop ast.Stmt, body *ast.BlockStmt, states []*state) []*state {
	return f.join(leave(body, f.until(token.CONTINUE, loop, func() []*state { return f.block(body.List, states) })))
}

// changesEachTurn reports whether a variable that a loop assigns is better
// unknown than as the first turn finds it.
func changesEachTurn(v Value) bool {
	return v.Blank != "" || !v.Assumed && v.Kind != Unknown && v.Kind != Text && v.Kind != List
}

func (f *frame) iterate(s *ast.RangeStmt, over Value, st *state) []*state {
	over = st.absorb(over)
	elements, known := elementsOf(over)
	var skipped []*state
	if !known {
		elements = []Value{f.element(over, f.b.Info.TypeOf(s.Value))}
		if !elements[0].Assumed || over.opaque() {
			skipped = []*state{st.clone()}
		}
		if over.opaque() {
			st.doubt()
		}
		f.forget(s.Body, st, changesEachTurn)
	}
	states := []*state{st}
	for _, element := range elements {
		for _, st := range states {
			f.store(s.Key, f.fresh(), st)
			f.store(s.Value, element, st)
		}
		states = f.turn(s, s.Body, states)
	}
	return append(states, skipped...)
}

func elementsOf(v Value) (elements []Value, known bool) {
	switch {
	case v.Kind == List:
		elements = v.Elements()
	case v.literal():
		for _, r := range v.Text {
			elements = append(elements, number(int64(r)).from(v))
		}
	case v.Kind != Zero:
		return nil, false
	}
	return elements, len(elements) <= maxAlternatives
}

// element returns any one element of a collection that is not known.
func (f *frame) element(of Value, t types.Type) Value {
	symbol, _ := f.Symbol(of.Text)
	symbol.Type, symbol.Label = t, "an element of "+symbol.Label
	return f.unknown(symbolKey{owner: of.Text, index: -1}, symbol).from(of)
}
