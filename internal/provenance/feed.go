package provenance

import (
	"go/ast"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/shape"
)

// A Feed is all within a declaration that some values are computed from: operands, what
// calls have decoded into them, and the tests that choose among them.
type Feed struct {
	f       *Function
	seen    map[feedKey]bool
	origins map[ir.Value]bool
	calls   map[*ir.Call]bool
	texts   []string
}

type feedKey struct {
	ref
	at point
}

// maxFeed bounds the uses of values that are looked at.
const maxFeed = 1000

// Feed returns what the operands are computed from.
func (f *Function) Feed(operands ...Operand) *Feed {
	feed := &Feed{f: f, seen: make(map[feedKey]bool), origins: make(map[ir.Value]bool), calls: make(map[*ir.Call]bool)}
	for _, o := range operands {
		if o.isKnown() {
			feed.add(o.ref, o.at)
		}
	}
	return feed
}

// FeedOfCall returns what the receiver and the arguments of a call are computed from.
func (f *Function) FeedOfCall(syntax *ast.CallExpr) *Feed {
	feed := f.Feed()
	if call := f.body.Instruction(syntax); call != nil {
		feed.addOperands(call)
	}
	return feed
}

// Feed returns what the test looks at, apart from errors: those say that a call has failed,
// not what it has found. With context, the tests that lead to it count too.
func (t *Test) Feed(context bool) *Feed {
	context = context && t.HasContext()
	if feed := t.feeds[context]; feed != nil {
		return feed
	}
	feed := t.f.Feed()
	if t.feeds == nil {
		t.feeds = make(map[bool]*Feed)
	}
	t.feeds[context] = feed
	for i, a := range t.atoms() {
		if i == 0 || context {
			feed.addAtom(a)
		}
	}
	return feed
}

// Expr returns the condition, or the call whose error is tested. It may be nil.
func (t *Test) Expr() ast.Expr { return t.syntax() }

// Steps returns the calls whose errors the test and its context look at.
func (t *Test) Steps() (calls []*ast.CallExpr) {
	for _, a := range t.atoms() {
		if call := (&Test{f: t.f, skips: a}).step(); call != nil {
			calls = appendSyntax(calls, call)
		}
	}
	return calls
}

// IsOnError reports whether the test asks only whether, or how, a call has failed.
func (t *Test) IsOnError() bool {
	return flow.IsError(t.skips.value.Type()) || t.f.isAboutErrorKind(t.skips)
}

// HasContext reports whether control comes to the test only under some conditions.
func (t *Test) HasContext() bool { return len(t.context) > 0 }

// IsAfter reports whether the test is made after the call.
func (t *Test) IsAfter(call *ast.CallExpr) bool {
	instr := t.f.body.Instruction(call)
	return instr != nil && precedes(instr, t.block.Control())
}

// NeedsFailureOf returns the call that must have failed for the test to let control pass, or nil.
func (t *Test) NeedsFailureOf() *ast.CallExpr {
	call := t.step()
	if call == nil || !t.OnSuccess() && !t.NeedsKindOfError() {
		return nil
	}
	syntax, _ := call.Source().(*ast.CallExpr)
	return syntax
}

// FeedOfResult returns what the results of the function are computed from.
func (f *Function) FeedOfResult() *Feed {
	feed, returns := f.Feed(), f.returns(f.body.IR())
	for _, ret := range returns {
		for _, result := range ret.Results {
			feed.add(ref{value: result}, point{instr: ret})
		}
		for known := range f.factsAt(point{instr: ret}) {
			if len(ret.Results) > 0 && flow.IsBool(ret.Results[0].Type()) {
				feed.addAtom(f.atomOf(known.condition, true, ret))
			}
		}
	}
	return feed
}

func (feed *Feed) addAtom(a atom) {
	if flow.IsError(a.value.Type()) || feed.f.isAboutErrorKind(a) {
		return
	}
	for _, v := range append([]ir.Value{a.value}, a.others...) {
		feed.add(ref{value: v}, point{instr: a.instr})
	}
}

func (feed *Feed) isFull() bool { return len(feed.seen) > maxFeed }

func (feed *Feed) add(r ref, at point) {
	if r.value == nil || feed.seen[feedKey{r, at}] || feed.isFull() {
		return
	}
	feed.seen[feedKey{r, at}], feed.origins[r.value] = true, true
	if t := describe(r.value.Type(), r.access).typ; isCollection(t) && !isFunc(t) && r.access.Len() < 3 {
		if feed.add(ref{r.value, r.access + shape.Element}, at); elementOf(t, shape.Key) != nil {
			feed.add(ref{r.value, r.access + shape.Key}, at)
		}
		return
	}
	w := feed.f.walk(r, at, likely)
	for _, d := range w.defs {
		feed.addDefinition(d)
	}
	for _, member := range w.members {
		feed.add(ref{value: member.value}, member.at)
		feed.addChoice(member.at, at)
	}
	for _, edit := range w.edits {
		if slice, ok := edit.(*ir.Slice); ok {
			feed.add(ref{value: slice.Low}, point{instr: edit})
		} else if lookup, ok := edit.(*ir.MapLookup); ok {
			feed.addOperands(lookup)
		}
	}
	if t := describe(r.value.Type(), r.access).typ; flow.IsBool(t) || isFunc(t) || w.adds {
		for _, choice := range w.choices {
			feed.addChoice(choice, at)
		}
	}
}

func (feed *Feed) addChoice(choice, use point) {
	if feed.isFull() || choice.instr == nil || use.instr == nil || choice.toward == nil && precedes(choice.instr, use.instr) {
		return
	}
	for _, test := range feed.f.distinguishing(choice, []point{use}) {
		feed.addAtom(test.skips)
	}
}

func (feed *Feed) addDefinition(d def) {
	if text, ok := constantString(d.value); ok {
		feed.texts = append(feed.texts, text)
	}
	if d.value == nil {
		return
	}
	feed.origins[d.value] = true
	instr, _ := d.value.(ir.Instruction)
	if call := callOf(d.value); d.writer != nil {
		instr = d.writer
	} else if call != nil {
		instr = call
	}
	if call, ok := instr.(*ir.Call); ok {
		feed.calls[call] = true
	}
	if instr != nil {
		feed.addOperands(instr)
	}
}

func (feed *Feed) addOperands(instr ir.Instruction) {
	for _, operand := range instr.Operands(nil) {
		feed.add(ref{value: *operand}, point{instr: instr})
	}
	if call, ok := instr.(*ir.Call); ok && hasReceiver(call) && len(call.Common().Args) == 1 && flow.TypeName(call.Common().Args[0].Type()) == "bytes.Buffer" {
		for _, other := range feed.f.indexed().calls {
			if run, ok := other.(*ir.Call); ok && feed.f.outputOf(run) == feed.f.resolve(call.Common().Args[0]) {
				feed.calls[run] = true
			}
		}
	}
}

// Calls returns the calls of the feed, in the order of the source.
func (feed *Feed) Calls() (calls []*ast.CallExpr) {
	for call := range feed.calls {
		if syntax, ok := call.Source().(*ast.CallExpr); ok {
			calls = append(calls, syntax)
		}
	}
	slices.SortFunc(calls, func(a, b *ast.CallExpr) int { return int(a.End() - b.End()) })
	return calls
}

// HasCall reports whether a result of the call is in the feed.
func (feed *Feed) HasCall(syntax *ast.CallExpr) bool {
	call, ok := feed.f.body.Instruction(syntax).(*ir.Call)
	return ok && feed.calls[call]
}

// Has reports whether the value of e is in the feed.
func (feed *Feed) Has(e ast.Expr) bool {
	v := feed.f.body.Value(e)
	return v != nil && (feed.origins[v] || feed.origins[feed.f.resolve(v)])
}

// Texts returns the constant strings of the feed.
func (feed *Feed) Texts() []string { return feed.texts }
