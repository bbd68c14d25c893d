package sim

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// Limits that keep a walk cheap.
const (
	maxSteps        = 40_000 // expressions, and cells copied, in one walk
	summarySteps    = 1500   // likewise, for a summary
	maxStates       = 12     // paths that are kept apart
	maxAlternatives = 12     // values of one expression
	maxDepth        = 3      // helpers within helpers
	maxHelperBytes  = 3000   // a longer function is not followed
)

// A Session is a series of walks that share their symbols.
type Session struct {
	names   map[symbolKey]string
	symbols []Symbol
	serial  int
}

// NewSession returns a Session without symbols.
func NewSession() *Session { return &Session{names: make(map[symbolKey]string)} }

// A Scenario is what a walk assumes and what it attends to.
type Scenario struct {
	// Focus holds the paths of interest. Only the helpers and fields that build
	// or test them are followed, and those that are given an assumed value.
	Focus []ast.Expr

	// Symbolic is a symbol that is assumed to be the text Is.
	Symbolic, Is string

	// Roots makes the shared directories count as assumed, so that a comparison
	// with one is decided.
	Roots bool

	// Fails is a call that is assumed to fail, in no special way. It leaves the
	// variables of Unfilled zero. If it has no error to return, the probes within
	// it fail.
	Fails    *ast.CallExpr
	Unfilled []*types.Var

	// True picks the boolean expressions that are assumed to hold.
	True func(*flow.Body, ast.Expr) bool

	// Until, if valid, ends the walk at the first statement that starts after it.
	Until token.Pos

	probesFail bool
}

// A Sighting is an expression as one path reaches it.
type Sighting struct {
	Value Value // for a call, its last result
	Notes Notes // what the path has learnt

	// Failed is the symbol of the last error that the path found not to be nil.
	Failed string

	// Late says that the path has been through the call that Fails.
	Late bool
}

// Doubtful reports whether the path passed a test of the assumed value that
// could not be evaluated, and so may be a check.
func (s Sighting) Doubtful() bool { return s.Notes.Any(doubted) }

// A Trace holds the sightings of each expression of a body. One without any is
// not reached.
type Trace map[ast.Expr][]Sighting

// Surely reports whether some path without doubt reaches e.
func (t Trace) Surely(e ast.Expr) bool {
	return slices.ContainsFunc(t[e], func(s Sighting) bool { return !s.Doubtful() })
}

type walk struct {
	*Session
	Scenario
	steps int

	contents map[*types.Var]content
	storing  bool // the walk is within a function that sets a field or variable
}

// Walk runs b under the scenario.
func (s *Session) Walk(b *flow.Body, scenario Scenario) Trace {
	w := &walk{Session: s, Scenario: scenario}
	f := &frame{walk: w, b: b, focus: focusOn(b, scenario.Focus), trace: make(Trace)}
	f.enter(f.parameters(), newState())
	if w.steps > maxSteps {
		return Trace{}
	}
	return f.trace
}

// A frame is one activation of a declaration.
type frame struct {
	*walk
	b     *flow.Body
	focus map[ast.Node]bool // nil if everything is of interest
	trace Trace             // nil if nothing is recorded
	calls string            // names the chain of calls that led here
	depth int

	fn      *activation
	running []*ast.FuncLit
}

func (f *frame) parameters() []Value {
	var values []Value
	for i, v := range f.b.Params() {
		symbol := Symbol{Label: v.Name(), Index: i, Type: v.Type()}
		if f.depth == 0 {
			symbol.Origin = Param
		}
		values = append(values, f.unknown(symbolKey{owner: f.calls, object: v}, symbol))
	}
	return values
}

// enter runs the declaration, and returns the results of each path.
func (f *frame) enter(args []Value, st *state) []tuple {
	if spec, ok := f.b.Syntax.(*ast.ValueSpec); ok {
		f.fn = new(activation)
		f.declare(spec, st)
		return nil
	}
	decl := f.b.Func()
	fn, ok := f.b.Info.Defs[decl.Name].(*types.Func)
	if !ok || decl.Body == nil {
		return nil
	}
	return f.activate(fn.Signature(), decl.Body, args, st)
}

func (f *frame) attends(n ast.Node) bool { return f.focus == nil || f.focus[n] }

func (f *frame) record(e ast.Expr, v Value, st *state) {
	if f.trace == nil {
		return
	}
	seen := Sighting{Value: v, Notes: st.notes.plus(v.Notes), Failed: st.failed, Late: st.late}
	if len(f.trace[e]) < 4*maxStates && !slices.Contains(f.trace[e], seen) {
		f.trace[e] = append(f.trace[e], seen)
	}
}

// Readable reports whether b has all its types under every driver.
func Readable(b *flow.Body) bool { return b != nil && len(b.Errors) == 0 && !b.CallsC() }
