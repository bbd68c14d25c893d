// Package provenance answers "what is this value, and what holds for it here?".
//
// Every answer starts with one backward step, walk, which goes from a value to
// its definitions through phis, variables, fields, collections and closures. Three
// queries are built on it:
//
//   - the Shape of a string: its text and where the holes in it come from;
//   - the Meaning of any value: a digest of how it is computed;
//   - the Tests before a place: the ways in which control can pass it by.
//
// Queries are lazy and memoised, and cross calls by summaries that also serve as
// facts. But for Trace and Influences, an answer depends only on a package and its
// imports, so it is the same under every driver.
package provenance

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
	"github.com/destructlint/destructlint/internal/shape"
)

// An Analysis covers the declarations of one flow.World.
type Analysis struct {
	world     *flow.World
	packs     *packs.Set
	inert     map[string]bool // by import path
	functions map[*flow.Body]*Function

	shapes   *flow.Memo[shapeQuery, shape.Shape]
	meanings *flow.Memo[meaningQuery, shape.Meaning]
	passed   *flow.Memo[callerQuery, shape.Shape]
	traces   *flow.Memo[traceQuery, shape.Shape]
	movers   *flow.Memo[*flow.Package, map[types.Object]bool]
	moving   *flow.Memo[*Function, bool]
	filled   *flow.Memo[fillQuery, bool]

	shapeSummaries   flow.Summaries[shape.Shape]
	meaningSummaries flow.Summaries[shape.Meaning]
	refusals         flow.Summaries[[]shape.Meaning]
	properties       flow.Summaries[bool]

	callers  map[*types.Func][]caller
	writers  map[*types.Var][]*Function
	stores   map[storesKey][]store
	setters  map[settersKey]map[types.Object][]*flow.Decl
	owners   map[*flow.Package]map[*types.Var]string // the name of each field's struct
	tablesOf map[*types.Func][]*packs.Function

	trialMemos
}

// Shapes returns how shapes that depend on each other converge.
func Shapes() flow.Lattice[shape.Shape] {
	return flow.Lattice[shape.Shape]{
		Equal: shape.Shape.Equal,
		Widen: func([]shape.Shape) func(shape.Shape) shape.Shape { return shape.Shape.Widen },
	}
}

// New returns an Analysis of w.
func New(w *flow.World, library *packs.Set) *Analysis {
	shapes := Shapes()
	// A digest of itself never converges, so each of a cycle takes in all the others.
	meanings := flow.Lattice[shape.Meaning]{Widen: func(cycle []shape.Meaning) func(shape.Meaning) shape.Meaning {
		all := shape.Either(cycle...)
		return func(last shape.Meaning) shape.Meaning { return shape.Operation("cycle", last, all) }
	}}
	properties := flow.Lattice[bool]{
		Equal: func(a, b bool) bool { return a == b },
		Widen: func(cycle []bool) func(bool) bool {
			return func(bool) bool { return slices.Contains(cycle, true) }
		},
	}
	a := &Analysis{
		world: w, packs: library, inert: make(map[string]bool), functions: make(map[*flow.Body]*Function),
		shapes:   flow.NewMemo[shapeQuery](w, shapes),
		meanings: flow.NewMemo[meaningQuery](w, meanings),
		passed:   flow.NewMemo[callerQuery](w, shapes),
		traces:   flow.NewMemo[traceQuery](w, shapes),
		movers:   flow.NewMemo[*flow.Package](w, flow.Lattice[map[types.Object]bool]{}),
		moving:   flow.NewMemo[*Function](w, flow.Lattice[bool]{}),
		filled:   flow.NewMemo[fillQuery](w, properties),

		shapeSummaries:   flow.Summaries[shape.Shape]{World: w, Lattice: shapes},
		meaningSummaries: flow.Summaries[shape.Meaning]{World: w, Lattice: meanings},
		refusals:         flow.Summaries[[]shape.Meaning]{World: w},
		properties:       flow.Summaries[bool]{World: w, Lattice: properties},

		callers:  make(map[*types.Func][]caller),
		stores:   make(map[storesKey][]store),
		writers:  make(map[*types.Var][]*Function),
		setters:  make(map[settersKey]map[types.Object][]*flow.Decl),
		owners:   make(map[*flow.Package]map[*types.Var]string),
		tablesOf: make(map[*types.Func][]*packs.Function),

		trialMemos: newTrialMemos(w),
	}
	for _, pack := range library.Packs {
		for _, path := range pack.Packages {
			a.inert[path] = a.inert[path] || pack.Inert
		}
	}
	return a
}

// A Function is the analysis of one declaration, with its function literals.
type Function struct {
	*Analysis
	body *flow.Body

	memory   *memory
	steps    []possibleStep // see possibleSteps
	acts     []act          // see fallibleActs
	walks    map[walkKey]*walk
	cells    map[*ir.Alloc]*cell
	resolved map[*ir.Load]ir.Value
	facts    map[*ir.BasicBlock]*factList
	graphs   map[*ir.Function]*graph
	tests    map[point][]*Test
	distinct map[[2]point][]*Test // see distinguishing
	known    map[testKey]*Test
}

// Of returns the analysis of b.
func (a *Analysis) Of(b *flow.Body) *Function {
	f := a.functions[b]
	if f == nil {
		f = &Function{
			Analysis: a, body: b, walks: make(map[walkKey]*walk),
			cells: make(map[*ir.Alloc]*cell), resolved: make(map[*ir.Load]ir.Value), facts: make(map[*ir.BasicBlock]*factList),
			graphs: make(map[*ir.Function]*graph), tests: make(map[point][]*Test), known: make(map[testKey]*Test),
			distinct: make(map[[2]point][]*Test),
		}
		a.functions[b] = f
	}
	return f
}

// Body returns the declaration.
func (f *Function) Body() *flow.Body { return f.body }

// followed returns the analysis of a first-party function whose body the mode may
// rely on, or nil.
func (a *Analysis) followed(fn types.Object, mode mode) *Function {
	d := a.world.DeclOf(fn)
	if d == nil || d.Kind != token.FUNC || mode == likely && d.File.Constrained || d.Body().IR() == nil {
		return nil
	}
	return a.Of(d.Body())
}

// A mode says what a query may assume.
type mode uint8

const (
	// local follows a value only through the variables of its function.
	local mode = iota

	// sound covers all that can happen in this build, for proofs. A field holds
	// whatever its package ever puts into that field of any value.
	sound

	// likely takes it that what the code in sight has put into a value is still
	// there, and leaves out the files that only some builds have. So it follows
	// values much further, and gives one answer on every platform.
	likely
)

// A ref is a value, or something within one.
type ref struct {
	value  ir.Value
	access shape.Access
}

// A point is a place in the flow of control.
type point struct {
	instr  ir.Instruction
	toward *ir.BasicBlock // if instr ends a block: the edge that is taken
	isNil  ir.Value       // an error that is assumed to be nil
	isTrue ir.Value       // a condition that is assumed to hold
}

// An Operand is a value at the place where it is used.
type Operand struct {
	f    *Function
	expr ast.Expr
	ref
	at point
}

// Operand returns the value of e as the call uses it. call may be nil.
func (f *Function) Operand(e ast.Expr, call *ast.CallExpr) Operand {
	if later, ok := f.body.Parent(e).(*ast.CallExpr); ok && call != nil && e.Pos() >= call.End() {
		call = later // a link that follows the call in a chain: Delete("notes").Where(e)
	}
	o := Operand{f: f, expr: e, ref: ref{value: f.body.Value(e)}, at: f.pointOf(e, call)}
	if o.value == nil {
		o.value = f.address(e)
	}
	return o
}

// address returns the variable that e names where IR has only its address, as for
// the receiver in v.Method() with a pointer receiver.
func (f *Function) address(e ast.Expr) ir.Value {
	for _, fn := range f.body.Functions() {
		if v, _ := fn.ValueForExpr(e); v != nil {
			return v
		}
	}
	return nil
}

// Argument returns what the call supplies for a slot of its callee. A variadic
// parameter is one slice.
func (f *Function) Argument(call *ast.CallExpr, slot shape.Slot) Operand {
	o := Operand{f: f, expr: call}
	if args := f.body.Arguments(call); slot.Param < len(args) {
		o.expr = args[slot.Param]
	}
	if instr := f.body.Instruction(call); instr != nil {
		o.ref, o.at = supplied(instr, slot), point{instr: instr}
	}
	return o
}

// In returns the operand for something within o.
func (o Operand) In(access shape.Access) Operand {
	o.access += access
	return o
}

// Expr returns the source of the operand.
func (o Operand) Expr() ast.Expr { return o.expr }

// Type returns the type of the operand, or nil if that is not known.
func (o Operand) Type() types.Type {
	if o.value == nil {
		return nil
	}
	return describe(o.value.Type(), o.access).typ
}

// isKnown is false in dead code, and in a body that has errors or calls C.
func (o Operand) isKnown() bool { return o.value != nil && o.at.instr != nil }

// pointOf returns the place of call, or else that of the nearest instruction that
// stems from e or from what holds it.
func (f *Function) pointOf(e ast.Node, call *ast.CallExpr) point {
	if call != nil {
		return point{instr: f.body.Instruction(call)}
	}
	for n := e; n != nil; n = f.body.Parent(n) {
		if instr := f.indexed().bySource[n]; instr != nil {
			return point{instr: instr}
		}
	}
	return point{}
}

// Step returns the place of n, with a note.
func (f *Function) Step(n ast.Node, note string) shape.Step {
	pos := f.body.Syntax.Pos()
	if n != nil && flow.Contains(f.body.Syntax, n) {
		pos = n.Pos()
	}
	p := f.body.Position(pos)
	return shape.Step{File: p.Filename, Line: p.Line, Column: p.Column, Note: note}
}
