package words

import (
	"go/ast"
	"maps"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// inline runs a closure on the arguments of a call.
func (in *interpreter) inline(fn *function, c *call) []*term {
	for f := in.frame; f != nil; f = f.outer {
		if f.lit == fn.lit {
			return in.callUnknown(c) // it calls itself
		}
	}
	if in.fuel <= 0 && fn.ran {
		return in.callUnknown(c)
	}
	fn.ran = true
	for captured, value := range fn.captured {
		if in.store[captured] == nil {
			in.store[captured] = value
		}
	}
	params := in.declared(fn.lit.Type.Params)
	for _, v := range params {
		in.inlined[v] = true
	}
	return in.runFunction(&frame{lit: fn.lit, call: c.expr}, fn.lit.Type, fn.lit.Body, params, c.args)
}

// callBack runs a function value as code out of sight may: on unknown
// arguments, or not at all, and with its results put to any use.
func (in *interpreter) callBack(fn *function) {
	if fn.lit == nil || in.store == nil || fn.ran && in.fuel <= 0 {
		return
	}
	var c call
	for _, f := range fn.lit.Type.Params.List {
		if len(f.Names) == 0 {
			c.args = append(c.args, empty())
		}
		for _, name := range f.Names {
			c.args = append(c.args, in.hole(name))
		}
	}
	skipped := maps.Clone(in.store)
	for _, result := range in.inline(fn, &c) {
		in.stored(result, "")
	}
	in.store = joinStores(skipped, in.store)
}

// callInert runs a call that does nothing with words, though it may call the
// closures that it gets and fill the variables.
func (in *interpreter) callInert(c *call) []*term {
	for _, arg := range c.args {
		in.lend(arg, c)
	}
	return in.unknownResults(c)
}

// unsettle allows for a call that is not followed to change the structs that it
// gets pointers to. Their words stay, but no field is still known to be the
// value of an expression, as a proof about a directory would need.
func (in *interpreter) unsettle(c *call) {
	for _, arg := range c.args {
		in.update(arg, func(old *term) *term {
			b := old.bare()
			if b.op != opStruct {
				return old
			}
			kids := slices.Clone(b.kids)
			for i, kid := range kids {
				if i > 0 && (flow.IsString(in.typeOf(kid)) || kid.op == opParam) {
					kids[i] = like(kid)
				}
			}
			return rebased(b, kids)
		})
	}
}

func (in *interpreter) lend(arg *term, c *call) {
	for _, part := range arg.parts() {
		if part = part.bare(); part.op == opElem {
			part = part.kids[0].bare()
		}
		if part.op == opFunc {
			in.callBack(part.fn)
		}
	}
	if address, ok := arg.expr.(*ast.UnaryExpr); ok && c.expr != nil {
		if t := in.Info.TypeOf(address.X); flow.IsString(t) || isWordList(t) {
			in.update(arg, func(old *term) *term { return join(nonEmpty(old), in.hole(address.X)) })
		}
	}
}

func (in *interpreter) unknownResults(c *call) []*term {
	n := 1
	if c.sig != nil {
		n = c.sig.Results().Len()
	}
	results := make([]*term, n)
	for i := range results {
		results[i] = in.unknownResult(c, i)
	}
	return results
}

func (in *interpreter) unknownResult(c *call, i int) *term {
	if c.expr == nil {
		return sealed(term{op: opHole, id: id(i)})
	}
	return sealed(term{op: opHole, text: holderName(c.expr), id: in.idOf(c.expr) + id(i), expr: c.expr})
}
