package calls

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/rules"
)

// wrap records each function that hands one of its parameters to e as a target.
func (l *lesson) wrap(e effect.Effect) {
	if family := e.Rule.Family(); e.At == nil || family == rules.Guard || family == rules.Git && len(e.Targets) == 0 {
		return
	}
	origins := make([]*origin, len(e.Targets))
	var owners []ast.Node
	for i, target := range e.Targets {
		origins[i] = &origin{body: l.body, seen: make(map[*flow.Def]bool)}
		origins[i].trace(target)
		for _, p := range origins[i].params {
			if !slices.Contains(owners, p.owner) {
				owners = append(owners, p.owner)
			}
		}
	}
	guarded := e.Guarded || l.judge.IsGuard(l.body.Objects[0])
	if len(owners) == 0 || !guarded && l.judge.Settles(l.body, e) {
		return
	}
	for _, owner := range owners {
		a := l.actionOf(owner, e, origins)
		a.Guarded = guarded
		if literal, ok := owner.(*ast.FuncLit); ok {
			l.literals[literal], _ = l.literals[literal].with(a)
		} else {
			l.record(holder{l.body.Objects[0], itself}, a.through(flow.ShortName(l.body.Objects[0])))
		}
	}
}

// actionOf returns e as the callers of owner see it.
func (l *lesson) actionOf(owner ast.Node, e effect.Effect, origins []*origin) action {
	a := action{Rule: e.Rule, Partial: e.Partial, Normalized: e.Normalized, Certain: e.Certain, Via: e.Via}
	for i, o := range origins {
		whole := !o.other
		for _, p := range o.params {
			if p.owner == owner {
				a.Params = append(a.Params, p.index)
			} else {
				whole = false
			}
		}
		a.Normalized = a.Normalized || o.normalized
		a.Partial = a.Partial || !whole && !l.judge.Created(l.body, e, e.Targets[i])
	}
	slices.Sort(a.Params)
	a.Params = slices.Compact(a.Params)
	return a
}

// An origin says which parameters a target may be, unchanged but for Clean or Abs.
type origin struct {
	body *flow.Body
	seen map[*flow.Def]bool

	params     []parameter
	other      bool // it may also be something else
	normalized bool
}

type parameter struct {
	owner ast.Node // *ast.FuncDecl or *ast.FuncLit
	index int
}

func (o *origin) trace(e ast.Expr) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if v, ok := o.body.Info.Uses[e].(*types.Var); ok && !flow.IsGlobal(v) {
			for _, def := range o.body.Reaching(v, e) {
				o.traceDef(v, def)
			}
			return
		}
	case *ast.IndexExpr: // paths[i]
		o.trace(e.X)
		return
	case *ast.SliceExpr: // paths[1:]
		if !flow.IsString(o.body.Info.TypeOf(e.X)) {
			o.trace(e.X)
			return
		}
	case *ast.CallExpr:
		if args := o.body.Arguments(e); len(args) == 1 && o.keepsPath(e) {
			o.trace(args[0])
			return
		}
	}
	o.other = true
}

func (o *origin) keepsPath(call *ast.CallExpr) bool {
	switch flow.Name(o.body.Callee(call)) {
	case "path/filepath.Clean", "path/filepath.Abs", "path.Clean":
		o.normalized = true
		return true
	case "path/filepath.FromSlash", "path/filepath.ToSlash",
		"syscall.UTF16PtrFromString", "syscall.StringToUTF16Ptr",
		"golang.org/x/sys/windows.UTF16PtrFromString", "golang.org/x/sys/windows.StringToUTF16Ptr":
		return true
	}
	if sel, ok := call.Fun.(*ast.SelectorExpr); ok && sel.Sel.Name == "String" && flow.IsString(o.body.Info.TypeOf(sel.X)) {
		o.other = true // a conversion by custom, but the method could return anything
		return true
	}
	return o.body.Info.Types[call.Fun].IsType()
}

func (o *origin) traceDef(v *types.Var, def *flow.Def) {
	if o.seen[def] {
		return
	}
	o.seen[def] = true
	switch {
	case def.Kind == flow.Parameter:
		o.traceParameter(v, def.Node)
	case def.Kind == flow.Assigned && def.Index <= 0, def.Kind == flow.RangeValue:
		o.trace(def.Value)
	default:
		o.other = true
	}
}

func (o *origin) traceParameter(v *types.Var, owner ast.Node) {
	params, variadic := o.body.Params(), false
	literal, isLiteral := owner.(*ast.FuncLit)
	if sig, ok := o.body.Info.TypeOf(literal).(*types.Signature); ok && isLiteral {
		params, variadic = flow.Params(sig), sig.Variadic()
	} else if fn, ok := o.body.Objects[0].(*types.Func); ok {
		variadic = fn.Signature().Variadic()
	}
	index := slices.Index(params, v)
	_, isCollection := v.Type().Underlying().(interface{ Elem() types.Type })
	_, isPointer := v.Type().Underlying().(*types.Pointer)
	if index < 0 || isCollection && !isPointer && !(variadic && index == len(params)-1) {
		o.other = true
		return
	}
	// go func(p string) { ... }(dir) has no callers but this one.
	if call, ok := o.body.Parent(owner).(*ast.CallExpr); ok && call.Fun == owner && index < len(call.Args) {
		o.trace(call.Args[index])
		return
	}
	o.params = append(o.params, parameter{owner, index})
}
