package calls

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/rules"
)

// A Sink is a further destructive function, named as flow.Name does.
type Sink struct {
	Func string
	Rule rules.ID
}

// A Judge answers what the Finder must know to follow thin wrappers.
type Judge interface {
	// IsGuard reports whether the function belongs to the guard.
	IsGuard(fn types.Object) bool
	// Settles reports whether the effect is proven or routed.
	Settles(b *flow.Body, e effect.Effect) bool
	// Created reports whether one target of the effect is this code's own.
	Created(b *flow.Body, e effect.Effect, target ast.Expr) bool
}

// A Finder finds the destructive calls of one package.
type Finder struct {
	pkg   *flow.Package
	table *Table
	sinks map[string][]row // by canonical name
	judge Judge

	// learnt holds what this package does to functions, variables and fields,
	// its own or not. What its tests do is kept apart, out of sight of the rest.
	learnt, learntInTests map[holder]destroyer
}

// NewFinder returns a Finder for pkg, whose imports must have been learnt.
func NewFinder(pkg *flow.Package, table *Table, sinks []Sink, judge Judge) *Finder {
	f := &Finder{
		pkg: pkg, table: table, judge: judge, sinks: make(map[string][]row),
		learnt: make(map[holder]destroyer), learntInTests: make(map[holder]destroyer),
	}
	for _, s := range sinks {
		name := flow.Canonical(s.Func)
		f.sinks[name] = append(f.sinks[name], row{rule: s.Rule})
	}
	return f
}

// Find returns the effects of b, once Learn has nothing more to learn.
func (f *Finder) Find(b *flow.Body) []effect.Effect {
	var effects []effect.Effect
	called := make(map[*ast.Ident]bool)
	for n := range ast.Preorder(b.Syntax) {
		switch n := n.(type) {
		case *ast.CallExpr:
			if id := nameOf(n.Fun); id != nil {
				called[id] = true
				for _, a := range f.actions(b, id, n) {
					if e, ok := a.at(b, id, n); ok {
						effects = append(effects, e)
					}
				}
			}
		case *ast.Ident:
			if fn, ok := b.Info.Uses[n].(*types.Func); ok && !called[n] {
				effects = append(effects, f.references(b, n, fn)...)
			}
		}
	}
	return effects
}

func (f *Finder) references(b *flow.Body, id *ast.Ident, fn *types.Func) []effect.Effect {
	var effects []effect.Effect
	for _, a := range f.actions(b, id, nil) {
		if !a.Guarded {
			effects = append(effects, effect.Effect{
				Rule: a.Rule, Node: qualified(b, id), Callee: fn.Origin(),
				Partial: true, Recursive: a.Rule == rules.RemoveAll, Certain: a.Certain, Via: a.Via,
			})
		}
	}
	return effects
}

// actions returns what calling the thing that id names would destroy. call is
// nil if the arguments are unknown.
func (f *Finder) actions(b *flow.Body, id *ast.Ident, call *ast.CallExpr) destroyer {
	obj := flow.Origin(b.Info.Uses[id])
	fn, isFunc := obj.(*types.Func)
	var rows []row
	if obj != nil && len(f.sinks) > 0 {
		rows = f.sinks[flow.Canonical(flow.Name(obj))]
	}
	if isFunc {
		known := f.table.lookup(fn)
		if known == nil {
			known = interfaceRows(b.Package, fn, ownerOf(b, id))
		}
		rows = slices.Concat(known, rows, f.promotedSinks(b, id, fn))
	}
	found := f.known(b, holder{obj, itself})
	for _, r := range rows {
		a := action{Rule: r.rule, Certain: true, Guarded: r.guarded}
		if r.when != nil && call == nil {
			a.Certain = false
		} else if r.when != nil {
			verdict := r.when(b, fn, call)
			if verdict == no {
				continue
			}
			a.Certain = verdict == yes
		}
		a.aim(obj, r)
		found, _ = found.with(a)
	}
	return found
}

// at returns the effect of the action at a call, or false if the call gives it
// nothing to destroy.
func (a action) at(b *flow.Body, id *ast.Ident, call *ast.CallExpr) (effect.Effect, bool) {
	e := effect.Effect{
		Rule: a.Rule, Node: call, At: call, Callee: flow.Origin(b.Info.Uses[id]),
		Partial: a.Partial, Normalized: a.Normalized, Recursive: a.Rule == rules.RemoveAll,
		Certain: a.Certain, Via: a.Via, Guarded: a.Guarded,
	}
	args := b.Arguments(call)
	sig, _ := underlying(b.Info.TypeOf(call.Fun)).(*types.Signature)
	if len(call.Args) == 1 {
		if _, spread := b.Info.TypeOf(call.Args[0]).(*types.Tuple); spread {
			e.Partial = true
			return e, true
		}
	}
	for _, i := range a.Params {
		variadic := sig != nil && sig.Variadic() && i == len(args)-len(call.Args)+sig.Params().Len()-1
		switch {
		case variadic:
			e.Targets = append(e.Targets, args[min(i, len(args)):]...)
		case i < len(args):
			e.Targets = append(e.Targets, args[i])
		default:
			e.Partial = true
		}
	}
	return e, len(e.Targets) > 0 || e.Partial
}

// nameOf returns the identifier that names the function, variable or field in
// e. An element of a map or slice is known by its container.
func nameOf(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.IndexExpr:
		return nameOf(e.X)
	case *ast.IndexListExpr:
		return nameOf(e.X)
	case *ast.StarExpr:
		return nameOf(e.X)
	}
	return nil
}

// qualified returns the selector expression that id ends, or id.
func qualified(b *flow.Body, id *ast.Ident) ast.Expr {
	if sel, ok := b.Parent(id).(*ast.SelectorExpr); ok && sel.Sel == id {
		return sel
	}
	return id
}

// ownerOf returns the type that a method is selected from, or nil.
func ownerOf(b *flow.Body, id *ast.Ident) types.Type {
	if sel, ok := qualified(b, id).(*ast.SelectorExpr); ok && b.Info.Selections[sel] != nil {
		return b.Info.Selections[sel].Recv()
	}
	return nil
}

func underlying(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	return t.Underlying()
}
