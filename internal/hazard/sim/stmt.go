package sim

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// An activation is one run of a function or function literal.
type activation struct {
	results  *types.Tuple
	returned []tuple
	jumps    map[jump][]*state // paths that wait at the target of a branch
}

type jump struct {
	tok   token.Token
	label string
}

func (a *activation) take(j jump) []*state {
	states := a.jumps[j]
	delete(a.jumps, j)
	return states
}

// activate runs a function's body on st, which it uses up.
func (f *frame) activate(sig *types.Signature, body *ast.BlockStmt, args []Value, st *state) []tuple {
	outer := f.fn
	f.fn = &activation{results: sig.Results(), jumps: make(map[jump][]*state)}
	defer func() { f.fn = outer }()
	st.deferred = nil
	for i, v := range flow.Params(sig) {
		if i < len(args) {
			st.cells.set(cell{v: v}, st.absorb(args[i]))
		}
	}
	for v := range sig.Results().Variables() {
		st.cells.set(cell{v: v}, f.initial(v))
	}
	for _, end := range f.block(body.List, []*state{st}) {
		f.finish(nil, end)
	}
	return f.fn.returned
}

// finish returns the results, or the named ones, and runs what is deferred.
func (f *frame) finish(results tuple, st *state) {
	var out tuple
	for i := range f.fn.results.Len() {
		c := cell{v: f.fn.results.At(i)}
		if i < len(results) {
			st.cells.set(c, st.absorb(results[i]))
		}
		out = append(out, st.refined(st.cells.get(c)))
	}
	if len(out) == 0 {
		out = tuple{{Kind: Zero}} // something must carry the notes
	}
	last := &out[len(out)-1]
	if last.Kind == Failure && st.failed == "" {
		st.failed = last.Text
	}
	for _, literal := range slices.Backward(st.deferred) {
		f.literal(literal, nil, st)
	}
	last.Notes = st.notes
	if !slices.ContainsFunc(f.fn.returned, func(t tuple) bool { return slices.Equal(t, out) }) {
		f.fn.returned = append(f.fn.returned, out)
	}
}

func (f *frame) block(list []ast.Stmt, states []*state) []*state {
	for _, stmt := range list {
		if f.trace != nil && f.Until.IsValid() && stmt != nil && stmt.Pos() > f.Until {
			return nil
		}
		if labeled, ok := stmt.(*ast.LabeledStmt); ok {
			states = append(states, f.fn.take(jump{token.GOTO, labeled.Label.Name})...)
		}
		var next []*state
		for _, st := range states {
			next = append(next, f.stmt(stmt, st)...)
		}
		states = f.join(next)
	}
	return states
}

// stmt returns the states in which control passes on from the statement.
func (f *frame) stmt(stmt ast.Stmt, st *state) []*state {
	if f.steps += st.cells.count / 16; f.steps > maxSteps {
		return nil
	}
	switch s := stmt.(type) {
	case *ast.BlockStmt:
		return leave(s, f.block(s.List, []*state{st}))
	case *ast.LabeledStmt:
		return f.stmt(s.Stmt, st)
	case *ast.ExprStmt:
		return f.perform(s.X, st)
	case *ast.AssignStmt:
		return f.assignment(s, st)
	case *ast.DeclStmt:
		return f.declarations(s, st)
	case *ast.IncDecStmt:
		f.eval(s.X, st)
		f.store(s.X, f.fresh(), st)
	case *ast.SendStmt:
		f.eval(s.Value, st)
	case *ast.GoStmt:
		f.results(s.Call, st)
	case *ast.DeferStmt:
		f.postpone(s.Call, st)
	case *ast.ReturnStmt:
		f.returns(s, st)
		return nil
	case *ast.BranchStmt:
		j := jump{tok: s.Tok}
		if s.Label != nil {
			j.label = s.Label.Name
		}
		f.fn.jumps[j] = append(f.fn.jumps[j], st)
		return nil
	case *ast.IfStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt, *ast.ForStmt, *ast.RangeStmt:
		return leave(s, f.compound(s, st))
	}
	return []*state{st}
}

// perform runs an expression whose results nobody looks at.
func (f *frame) perform(e ast.Expr, st *state) []*state {
	outcomes := f.results(e, st)
	if len(outcomes) == 0 {
		return nil
	}
	results, _ := f.b.Info.TypeOf(e).(*types.Tuple)
	silent := f.b.Info.Types[e].IsVoid() || results != nil && results.Len() == 0
	var states []*state
	for _, outcome := range outcomes {
		next := st.clone()
		for _, v := range outcome {
			if !silent {
				v.Notes = v.Notes.without(doubted)
			}
			next.absorb(v)
		}
		states = append(states, next)
	}
	return states
}

func (f *frame) postpone(call *ast.CallExpr, st *state) {
	if literal := f.closure(call.Fun, st); literal != nil && len(call.Args) == 0 {
		st.deferred = append(st.deferred, literal)
		return
	}
	f.results(call, st)
}

func (f *frame) returns(s *ast.ReturnStmt, st *state) {
	for _, results := range f.values(s.Results, st) {
		for i, e := range s.Results {
			t := f.b.Info.TypeOf(e)
			if i < f.fn.results.Len() && flow.IsError(f.fn.results.At(i).Type()) && results[i].Kind == Unknown &&
				len(results) == len(s.Results) && t != nil && !types.IsInterface(t) {
				results[i].Kind = Failure
			}
		}
		f.finish(results, st.clone())
	}
}
