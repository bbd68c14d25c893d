package stores

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/calls"
	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
	"github.com/destructlint/destructlint/internal/sqltext"
)

// libraryEffects returns the calls of the packs' sinks, and the references to them.
func (f *Finder) libraryEffects(b *flow.Body) []effect.Effect {
	var effects []effect.Effect
	for n := range ast.Preorder(b.Syntax) {
		id, _ := n.(*ast.Ident)
		fn, isFunc := b.Info.Uses[id].(*types.Func)
		if !isFunc {
			continue
		}
		sinks := f.sinksOf(fn.Origin())
		if len(sinks) == 0 {
			continue
		}
		e := effect.Effect{Node: id, Callee: fn.Origin(), Partial: true, Via: []string{flow.ShortName(fn)}}
		if sel, ok := b.Parent(id).(*ast.SelectorExpr); ok && sel.Sel == id {
			e.Node = sel
		}
		if call, ok := b.Parent(e.Node).(*ast.CallExpr); ok && call.Fun == e.Node {
			e.Node, e.At = call, call
			if describeCall(b, &e, fn, sinks) {
				effects = append(effects, e)
			}
		} else if sink := sinks[len(sinks)-1]; sink.Reads != packs.RedisCommand {
			e.Rule, e.Subject = sink.Rule, &effect.Subject{Text: "whatever it is called with"}
			effects = append(effects, e)
		}
	}
	return effects
}

// describeCall fills in e by the first sink that applies, and reports whether
// the call destroys anything.
func describeCall(b *flow.Body, e *effect.Effect, fn *types.Func, sinks []*packs.Sink) bool {
	for _, sink := range sinks {
		applies, certain := calls.Applies(sink, b, fn, e.At)
		if !applies {
			continue
		}
		e.Rule, e.Certain, e.Subject = sink.Rule, certain, subjectOf(b, sink, fn, e.At)
		switch sink.Reads {
		case packs.Filters:
			return readChain(b, e, sink)
		case packs.RedisCommand:
			return readRedisCommand(b, e)
		}
		return true
	}
	return false
}

// subjectOf takes the sink's targets for the names, and every other argument but
// a context for a selector.
func subjectOf(b *flow.Body, sink *packs.Sink, fn *types.Func, call *ast.CallExpr) *effect.Subject {
	kind := cmp.Or(strings.Join(calls.Kinds(b, call), " or "), "resource")
	s := &effect.Subject{Text: strings.Replace(sink.Subject, "<kind>", kind, 1)}
	for _, target := range sink.Targets {
		if name := calls.Argument(b, fn, call, target); name != nil {
			s.Names = append(s.Names, name)
		}
	}
	if strings.Count(s.Text, sqltext.Hole) > len(s.Names) {
		s.Text = strings.ReplaceAll(s.Text, " "+sqltext.Hole, "")
		s.Names = nil
	}
	for _, arg := range call.Args {
		if t := b.Info.TypeOf(arg); t != nil && !isContext(t) && !slices.Contains(s.Names, arg) {
			s.Selectors = append(s.Selectors, arg)
		}
	}
	return s
}

// readRedisCommand reads conn.Do("DEL", key).
func readRedisCommand(b *flow.Body, e *effect.Effect) bool {
	if len(e.Subject.Selectors) == 0 {
		return false
	}
	command, _ := b.String(e.Subject.Selectors[0])
	e.Rule, e.Subject.Text = redisRule(command, e.At.Ellipsis.IsValid())
	e.Subject.Condition, e.Subject.Selectors = strings.ToUpper(command), e.Subject.Selectors[1:]
	return e.Rule != ""
}

// IsInMemory reports whether e works on a file system that b has made in memory.
//
//	fs := afero.NewMemMapFs()
//	fs.RemoveAll(dir)
func (f *Finder) IsInMemory(b *flow.Body, e effect.Effect) bool {
	fn, isFunc := e.Callee.(*types.Func)
	if !isFunc || e.At == nil || len(b.Arguments(e.At)) == 0 || len(f.packs.Sinks.Lookup(fn)) == 0 {
		return false
	}
	return !slices.ContainsFunc(calls.Values(b, b.Arguments(e.At)[0]), func(value ast.Expr) bool {
		call, isCall := ast.Unparen(value).(*ast.CallExpr)
		if !isCall {
			return true
		}
		constructor, isFunc := b.Callee(call).(*types.Func)
		return !isFunc || len(f.packs.Memory.Lookup(constructor)) == 0
	})
}
