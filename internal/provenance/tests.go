package provenance

import (
	"go/ast"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/shape"
)

// A Test is one way in which control passes a place by: an early return, a continue,
// or the other branch of an enclosing condition.
type Test struct {
	f *Function
	testKey
	skips   atom   // if this holds,
	context []atom // and these have

	// Limit says that the test comes after the place, and ends the loop around it.
	Limit bool

	reads []ref          // see inputs
	feeds map[bool]*Feed // see Feed
}

// A testKey identifies a Test among those of different places.
type testKey struct {
	block *ir.BasicBlock
	value ir.Value
	holds bool
}

func (f *Function) test(skips atom, block *ir.BasicBlock, context []atom) *Test {
	key := testKey{block, skips.value, skips.holds}
	if len(context) > 0 || len(skips.others) > 1 {
		return &Test{f: f, testKey: key, skips: skips, context: context}
	}
	if known := f.known[key]; known == nil || !slices.Equal(known.skips.others, skips.others) {
		f.known[key] = &Test{f: f, testKey: key, skips: skips}
	}
	return f.known[key]
}

// Tests returns the tests before a call or another expression, in the order of the code.
func (f *Function) Tests(n ast.Node) []*Test {
	call, _ := n.(*ast.CallExpr)
	at := f.pointOf(n, call)
	if at.instr == nil {
		return nil
	}
	return slices.Concat(f.testsAt(at), f.limitsAfter(at))
}

// TestsOfValue returns the tests that decide whether the value of e is the one that a
// variable goes on with.
//
//	flag := "-d"
//	if force { flag = "-D" }  // the tests of "-D"
func (f *Function) TestsOfValue(e ast.Expr) []*Test { return f.testsAt(f.pointOfValue(e)) }

// ChoiceOfValue identifies those TestsOfValue that the call does not stand under too.
func (f *Function) ChoiceOfValue(e ast.Expr, call *ast.CallExpr) shape.Meaning {
	return f.choice(f.pointOfValue(e), []point{f.pointOf(call, call)}, helperDepth)
}

func (f *Function) pointOfValue(e ast.Expr) point {
	for n := ast.Node(e); n != nil; n = f.body.Parent(n) {
		if at, ok := f.indexed().constants[n]; ok {
			return at
		}
	}
	return f.pointOf(e, nil)
}

// testsAt includes, for a point in a function literal, the tests before the places
// that call the literal or hand it on.
func (f *Function) testsAt(at point) []*Test {
	at.isNil, at.isTrue = nil, nil
	tests, known := f.tests[at]
	if known || at.instr == nil {
		return tests
	}
	f.tests[at] = nil // a literal may call itself
	tests = slices.Concat(f.testsOfLiteral(at.instr.Parent()), f.testsBefore([]goal{{point: at}}))
	f.tests[at] = tests
	return tests
}

func (f *Function) testsOfLiteral(literal *ir.Function) []*Test {
	if literal.Parent() == nil {
		return nil
	}
	uses := f.usesOf(literal)
	places := slices.Clone(uses.others)
	for _, call := range uses.calls {
		places = append(places, call)
	}
	var tests []*Test
	for _, fn := range f.body.Functions() {
		var goals []goal
		for _, instr := range places {
			if instr.Parent() == fn && !isWithin(fn, literal) {
				goals = append(goals, goal{point: point{instr: instr}})
			}
		}
		if len(goals) == 1 {
			tests = append(tests, f.testsAt(goals[0].point)...)
		} else if len(goals) > 1 {
			tests = slices.Concat(tests, f.testsAt(point{instr: fn.Blocks[0].Instrs[0]}), f.testsBefore(goals))
		}
	}
	return tests
}

func isWithin(fn, outer *ir.Function) bool {
	return fn != nil && (fn == outer || isWithin(fn.Parent(), outer))
}

// Is reports whether other is the same branch, seen from another place.
func (t *Test) Is(other *Test) bool { return t.testKey == other.testKey }

// Within reports whether the test stands in n.
func (t *Test) Within(n ast.Node) bool { return t.node() != nil && flow.Contains(n, t.node()) }

func (t *Test) atoms() []atom { return append([]atom{t.skips}, t.context...) }

func (t *Test) meaning(depth int) shape.Meaning {
	var atoms []shape.Meaning
	for _, a := range t.atoms() {
		atoms = append(atoms, t.f.atomMeaning(a, depth))
	}
	return shape.Either(atoms...)
}

// Outline identifies the test without reading the helpers that it calls.
func (t *Test) Outline() shape.Meaning { return t.meaning(0) }

// step returns the call whose error the test looks at, or nil.
func (t *Test) step() *ir.Call {
	v := t.skips.value
	if t.f.isAboutErrorKind(t.skips) {
		v = t.f.resolve(callOf(v).Common().Args[0])
	} else if !t.skips.isAboutError() {
		return nil
	}
	return callOf(v)
}

// Label names the test for people.
func (t *Test) Label() string {
	quote := func(n ast.Node) string { return "`" + t.f.shortQuote(n) + "`" }
	n := t.syntax()
	if call, ok := n.(*ast.CallExpr); ok && t.step() != nil {
		return "test of " + quote(call.Fun)
	}
	if n == nil {
		return "test of a condition"
	}
	if t.Limit {
		return "limit " + quote(n)
	}
	return "test of " + quote(n)
}

func (f *Function) shortQuote(n ast.Node) string {
	const longest = 48
	text := []rune(f.body.Quote(n))
	if len(text) > longest {
		text = append(text[:longest-1], '…')
	}
	return string(text)
}

// syntax returns the expression that is tested, or nil.
func (t *Test) syntax() ast.Expr {
	if call := t.step(); call != nil {
		e, _ := call.Source().(ast.Expr)
		return e
	}
	switch n := t.skips.instr.Source().(type) {
	case *ast.IfStmt:
		return lastOperand(n.Cond)
	case *ast.ForStmt:
		return n.Cond
	case *ast.SwitchStmt:
		return n.Tag
	case ast.Expr:
		return n
	}
	e, _ := sourceOf(t.skips.value).(ast.Expr)
	return e
}

// lastOperand returns the part of a condition that is evaluated last, without a negation.
func lastOperand(e ast.Expr) ast.Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		if e.Op.String() == "&&" || e.Op.String() == "||" {
			return lastOperand(e.Y)
		}
	case *ast.UnaryExpr:
		return lastOperand(e.X)
	}
	return ast.Unparen(e)
}

// Place returns where the test stands.
func (t *Test) Place() shape.Step { return t.f.Step(t.node(), "the "+t.Label()) }

func (t *Test) node() ast.Node {
	if e := t.syntax(); e != nil {
		return e
	}
	return t.skips.instr.Source()
}
