package words

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// A TextQuery asks what becomes of text in another language, such as SQL.
type TextQuery struct {
	// Wanted says whether a literal makes the text that holds it of interest.
	Wanted func(literal string) bool

	// Supplies says whether a function returns such text, whatever its name.
	Supplies func(fn types.Object) bool

	// Rewrites says whether a call only returns the text that it gets, in
	// another spelling or wrapped in a value.
	Rewrites func(call *ast.CallExpr) bool
}

// A TextUse is a place where wanted text is passed to a call, or else is
// returned or stored.
type TextUse struct {
	Call  *ast.CallExpr // nil if it is returned or stored
	Arg   ast.Expr      // the argument or receiver that is, or holds, the text
	Texts []Text        // the alternatives
}

// Texts returns the uses of wanted text in b.
func Texts(b *flow.Body, query TextQuery) []TextUse {
	w := &textWatcher{TextQuery: query, wanted: make(map[string]bool)}
	in := newInterpreter(b, nil)
	in.watcher = w
	in.run()
	for _, e := range in.exits {
		if e.way == returned || e.way == kept {
			w.note(nil, nil, e.value)
		}
	}
	if !in.isFunc {
		for _, value := range in.results {
			w.note(nil, nil, in.snapshot(value))
		}
	}
	return w.uses
}

// Speaks reports whether a function so named, of an owner so named, only prints,
// logs or compares what it gets.
func Speaks(name, owner string) bool { return cmp.Or(purposeOf(name), purposeOf(owner)) == prints }

// IsStandard reports whether obj belongs to the standard library.
func IsStandard(obj types.Object) bool { return isStandard(obj) }

// A textWatcher looks on while an interpreter runs.
type textWatcher struct {
	TextQuery
	wanted map[string]bool
	uses   []TextUse
}

func (w *textWatcher) follows(fn types.Object) bool { return w != nil && w.Supplies(fn) }

func (w *textWatcher) holdsWanted(t *term) bool {
	return t.anyText(func(text string) bool {
		if _, known := w.wanted[text]; !known {
			w.wanted[text] = w.Wanted(text)
		}
		return w.wanted[text]
	})
}

// watch makes a call, and notes the wanted text that it is given.
func (w *textWatcher) watch(in *interpreter, callee *term, c call) []*term {
	values := slices.Clone(c.args)
	if last := len(values) - 1; c.sig != nil && c.sig.Variadic() && last >= 0 && !c.expr.Ellipsis.IsValid() {
		values = append(values[:last], c.args[last].parts()...)
	}
	exprs := c.expr.Args
	if sel, ok := c.expr.Fun.(*ast.SelectorExpr); ok && callee.bare().fn != nil && callee.bare().fn.receiver != nil {
		values, exprs = append([]*term{callee.bare().fn.receiver}, values...), append([]ast.Expr{sel.X}, exprs...)
	}
	for i, value := range values {
		values[i] = in.snapshot(value)
	}
	results := in.dispatch(callee, c)
	for i, value := range values[:min(len(values), len(exprs))] {
		switch {
		case !w.holdsWanted(value):
		case len(results) > 0 && w.Rewrites(c.expr):
			if !w.holdsWanted(in.snapshot(results[0])) {
				results[0] = like(value)
			}
		case callee.bare().fn == nil || callee.bare().fn.lit == nil: // a closure's own calls have been seen
			w.note(c.expr, exprs[i], value)
		}
	}
	return results
}

// note records each text within value.
func (w *textWatcher) note(call *ast.CallExpr, arg ast.Expr, value *term) {
	switch b := value.bare(); {
	case !w.holdsWanted(value):
	case b.op == opStruct:
		for i, name := range b.names {
			if b.n == plainStruct && !isShownField(name) {
				w.note(call, arg, b.kids[i+1])
			}
		}
	case b.op == opAlt, b.op != opJoin && b.op != opFormat && b.has(isList|hasStruct):
		for _, kid := range b.kids {
			w.note(call, arg, kid)
		}
	default:
		w.uses = append(w.uses, TextUse{call, arg, spellings(value, arg)})
	}
}
