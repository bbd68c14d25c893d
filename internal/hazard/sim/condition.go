package sim

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// split returns the states in which cond holds, and those in which it does not.
// It leaves st as it is, but for what evaluating cond does.
func (f *frame) split(cond ast.Expr, st *state) (yes, no []*state) {
	switch e := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			no, yes = f.split(e.X, st)
			return yes, no
		}
	case *ast.BinaryExpr:
		return f.splitBinary(e, st)
	}
	for _, v := range f.eval(cond, st) {
		y, n := fork(v, st)
		if v.Kind == Unknown {
			y[0].cells.set(cell{owner: v.Text}, truth(true))
			n[0].cells.set(cell{owner: v.Text}, truth(false))
		}
		yes, no = append(yes, y...), append(no, n...)
	}
	if err := f.refusal(cond); err != nil {
		for _, st := range yes {
			st.failed = st.cells.get(cell{v: err}).Text
		}
	}
	return yes, no
}

// refusal returns the error that cond tests for being a refusal: any class of
// error but that of a missing file, which is seldom a failure.
func (f *frame) refusal(cond ast.Expr) *types.Var {
	call, ok := ast.Unparen(cond).(*ast.CallExpr)
	if !ok || len(call.Args) == 0 {
		return nil
	}
	class, _ := call.Args[len(call.Args)-1].(*ast.SelectorExpr)
	if name := flow.Name(f.b.Callee(call)); name == "os.IsExist" || name == "errors.Is" && class != nil && class.Sel.Name != "ErrNotExist" {
		return f.variable(call.Args[0])
	}
	return nil
}

func (f *frame) splitAll(cond ast.Expr, states []*state) (yes, no []*state) {
	for _, st := range f.join(states) {
		y, n := f.split(cond, st)
		yes, no = append(yes, y...), append(no, n...)
	}
	return yes, no
}

func (f *frame) splitBinary(e *ast.BinaryExpr, st *state) (yes, no []*state) {
	switch e.Op {
	case token.LAND:
		first, no := f.split(e.X, st)
		yes, second := f.splitAll(e.Y, first)
		return yes, append(no, second...)
	case token.LOR:
		yes, first := f.split(e.X, st)
		second, no := f.splitAll(e.Y, first)
		return append(yes, second...), no
	}
	for _, pair := range f.values([]ast.Expr{e.X, e.Y}, st) {
		answer := f.compare(e, pair[0], pair[1])
		f.record(e, answer, st)
		y, n := fork(answer, st)
		switch e.Op {
		case token.EQL:
			f.learn(e, pair, y, n)
		case token.NEQ:
			f.learn(e, pair, n, y)
		}
		yes, no = append(yes, y...), append(no, n...)
	}
	return yes, no
}

func fork(v Value, st *state) (yes, no []*state) {
	next := st.clone()
	next.absorb(v)
	switch {
	case v.Kind == Bool && v.Int != 0:
		return []*state{next}, nil
	case v.Kind == Bool:
		return nil, []*state{next}
	case v.Assumed:
		next.doubt()
	}
	return []*state{next}, []*state{next.clone()}
}

// learn records what a comparison for equality shows on either side.
func (f *frame) learn(e *ast.BinaryExpr, pair tuple, equal, unequal []*state) {
	x, y := pair[0], pair[1]
	switch t := f.b.Info.TypeOf(e.X); {
	case flow.IsError(t) && y.Kind == Zero && x.Kind != Zero:
		for _, st := range equal {
			st.cells.set(cell{owner: x.Text}, Value{Kind: Zero})
		}
		for _, st := range unequal {
			st.cells.set(cell{owner: x.Text}, Value{Kind: Failure, Text: x.Text})
			st.failed = x.Text
		}
	case y == text("") && x.Kind == Unknown && f.focus == nil && f.isParameter(e.X):
		for _, st := range equal {
			st.notes = st.notes.plus(Note{Fact: emptied}.encode())
		}
	case y == number('/') && f.attends(e):
		for _, st := range equal {
			st.notes = st.notes.plus(Note{Fact: Separated}.encode())
		}
	case flow.IsString(t) && f.attends(e) && HasSymbol(x.Text) && HasSymbol(y.Text):
		for _, st := range equal {
			st.notes = st.notes.plus(Note{Equal, x.Text, y.Text}.encode())
		}
	}
}

// decide returns the values of a condition.
func (f *frame) decide(cond ast.Expr, st *state) (out []tuple) {
	yes, no := f.split(cond, st)
	for i, states := range [][]*state{no, yes} {
		for _, side := range f.join(states) {
			v := truth(i == 1)
			v.Notes = side.notes
			out = append(out, tuple{v})
		}
	}
	if len(out) == 2 && len(yes) > 0 && len(no) > 0 && out[0][0].Notes == st.notes && out[1][0].Notes == st.notes {
		return each(f.at(cond, 0))
	}
	return out
}

func (f *frame) compare(e *ast.BinaryExpr, x, y Value) Value {
	order, known := f.order(e, x, y)
	if !known {
		return f.at(e, 0).from(x, y)
	}
	holds := map[token.Token]bool{
		token.EQL: order == 0, token.NEQ: order != 0,
		token.LSS: order < 0, token.LEQ: order <= 0,
		token.GTR: order > 0, token.GEQ: order >= 0,
	}
	return truth(holds[e.Op]).from(x, y)
}

func (f *frame) order(e *ast.BinaryExpr, x, y Value) (order int, known bool) {
	switch {
	case x.opaque() || y.opaque():
		return 0, false
	case flow.IsString(f.b.Info.TypeOf(e.X)):
		if x.literal() && y.literal() || x.Assumed || y.Assumed {
			return cmp.Compare(standIn(x.Text), standIn(y.Text)), true
		}
		return 1, x.Kind == Text && y == text("") && !f.mayBeEmpty(x.Text)
	case x.Kind == y.Kind && (x.Kind == Number || x.Kind == Bool || x.Kind == Zero):
		return cmp.Compare(x.Int, y.Int), true
	case x.Kind == Failure || y.Kind == Failure:
		return 1, x.Kind == Zero || y.Kind == Zero || x.Assumed || y.Assumed
	case x.Kind == Number && x.Assumed && y.Kind == Unknown:
		return extreme(x)
	case y.Kind == Number && y.Assumed && x.Kind == Unknown:
		order, known = extreme(y)
		return -order, known
	}
	return 0, false
}

func (f *frame) mayBeEmpty(s string) bool {
	for _, r := range s {
		if origin := f.OriginOf(string(r)); !isSymbol(r) || origin == Made || origin == Root {
			return false
		}
	}
	return true
}

// forever is the time since the zero time.
const forever = 1 << 62

// extreme orders v against a count, a time or a limit that is not known, which is
// taken to be positive and finite.
func extreme(v Value) (order int, known bool) {
	if v.Int == 0 {
		return -1, true
	}
	return 1, v.Int == forever
}

func (f *frame) isParameter(e ast.Expr) bool {
	v := f.variable(e)
	return v != nil && slices.Contains(f.b.Params(), v)
}
