package hazard

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/decision"
	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
	"github.com/destructlint/destructlint/internal/provenance"
	"github.com/destructlint/destructlint/internal/shape"
)

// decision returns the site with its operands.
func (s *site) decision() *decision.Decision {
	if s.decided == nil {
		s.decided = s.finder.decisions.Of(s.b, s.Effect)
	}
	return s.decided
}

// operands returns the arguments of a call, without its receiver and any context.
func (fn *function) operands(call *ast.CallExpr) (all []provenance.Operand) {
	for _, arg := range call.Args {
		if fn.b.Info.Types[arg].Value == nil && flow.TypeName(fn.b.Info.TypeOf(arg)) != "context.Context" {
			all = append(all, fn.core.Operand(arg, call))
		}
	}
	return all
}

// takes reports whether o is an argument of the call.
func (fn *function) takes(call *ast.CallExpr, o provenance.Operand) bool {
	return slices.ContainsFunc(fn.operands(call), o.Is)
}

// anyEffectAt is effectAt with the calls that destroy some calls below.
func (fn *function) anyEffectAt(call *ast.CallExpr) (effect.Effect, bool) {
	if i := slices.IndexFunc(fn.all, func(e effect.Effect) bool { return e.At == call }); i >= 0 {
		return fn.all[i], true
	}
	return fn.effectAt(call)
}

// isSpare reports whether every path that the site destroys is this run's own, or is
// spelt as something that can be made again.
func (s *site) isSpare() bool { return isSpare(s.decision().Victim()) }

func isSpare(target shape.Shape) bool {
	paths := target.Stored().NonEmpty()
	isCached := func(p shape.Path) bool { return decision.HasWord(p, "cache") }
	return slices.ContainsFunc(paths, isCached) || len(paths) > 0 && !slices.ContainsFunc(paths, func(p shape.Path) bool {
		first := p.Parts[0]
		isScratch := first.Kind == shape.Shared && (first.Text == "temp" || first.Text == "cache")
		_, name, _ := p.Split()
		return !isScratch && !p.IsOwn() && !decision.IsTransient(p) && !says(name.Pattern(), spareWords) && !decision.HasWord(p, "tmp")
	})
}

// isFrom reports whether obj belongs to a package whose path starts with one of the prefixes.
func isFrom(obj types.Object, prefixes ...string) bool {
	return obj != nil && obj.Pkg() != nil && slices.ContainsFunc(prefixes, func(prefix string) bool {
		return strings.HasPrefix(flow.ImportPath(obj.Pkg()), prefix)
	})
}

// options returns the values that n gives to a library's field of the name.
//
//	&s3.ListObjectsV2Input{Prefix: aws.String(dir)}  // dir
func (fn *function) options(n ast.Node, field string) (values []ast.Expr) {
	for n := range ast.Preorder(n) {
		pair, ok := n.(*ast.KeyValueExpr)
		if !ok {
			continue
		}
		if v := fn.variable(pair.Key); v != nil && v.IsField() && v.Name() == field && !fn.isOwn(v) {
			values = append(values, fn.pointee(pair.Value))
		}
	}
	return values
}

// pointee returns x for &x, and for a call such as aws.String(x).
func (fn *function) pointee(e ast.Expr) ast.Expr {
	if _, isPointer := fn.b.Info.TypeOf(e).(*types.Pointer); isPointer {
		if address, ok := e.(*ast.UnaryExpr); ok {
			return address.X
		}
		if call, ok := e.(*ast.CallExpr); ok && len(call.Args) == 1 {
			return call.Args[0]
		}
	}
	return e
}

// isLargerJob reports whether the site is a call that does more than destroy. When it
// destroys, and what it does next, are then matters for the callee.
func (s *site) isLargerJob() bool {
	return s.Inner != nil && (len(s.At.Args) > 2 || len(sim.Results(s.b, s.At)) > 1)
}
