package hazard

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/calls"
	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
	"github.com/destructlint/destructlint/internal/rules"
)

// dryRun finds a destruction that a dry run does not prevent.
//
//	if dryRun { log.Print("would remove ", p) }
//	os.Remove(p)
func dryRun(s *site) string {
	p := s.preview()
	if p.value == "" || s.deferred(s.At) || !p.trace.Surely(s.Node) || !s.runs(p.trace) || s.mayBeSpared(s.At) {
		return ""
	}
	if s.isLargerJob() && s.keepsHouse(s.At, s.Effect) || s.Command != nil && mayRehearse(s.Command.Text) || s.Guarded && s.givenDryRunOption() {
		return ""
	}
	if writes(s.Effect) && (s.onlyInPreview(s.At) || s.isReport(destination(s.Effect))) {
		return ""
	}
	s.because(p.read, "is true in a dry run")
	return previewMessage("This", p.value)
}

func previewMessage(what, value string) string {
	return fmt.Sprintf("%s runs even while %s is true, so a preview destroys what it should only list.", what, value)
}

// mayRehearse reports whether the command has a dry-run option of its own.
func mayRehearse(command string) bool {
	return strings.Contains(command, "[-n") || strings.Contains(command, "[--dry-run")
}

// givenDryRunOption reports whether a verb of the guard library is told to change nothing.
//
//	gitguard.Clean(ctx, dir, gitguard.DryRun())
func (s *site) givenDryRunOption() bool {
	return mentions(s.inputs(s.At.Args...), func(n ast.Node) bool {
		call, ok := n.(*ast.CallExpr)
		if !ok {
			return false
		}
		option, ok := s.b.Callee(call).(*types.Func)
		return ok && option.FullName() == calls.Library+"/gitguard.DryRun"
	})
}

// dryRunThroughHelpers is dryRun for the calls that destroy without being sites.
func dryRunThroughHelpers(fn *function) (found []Finding) {
	if !slices.ContainsFunc(fn.b.Text.Identifiers(), Triggers) && len(fn.effects) == 0 || fn.preview().value == "" {
		return nil
	}
	for _, call := range fn.calls {
		callee, ok := fn.b.Callee(call).(*types.Func)
		if _, isSite := fn.effectAt(call); !ok || isSite || !fn.dry.trace.Surely(call) || fn.deferred(call) {
			continue
		}
		d := fn.finder.destroysWithin(callee)
		e := effect.Effect{Rule: d.Rule, Node: call, At: call, Callee: callee, Partial: true, Certain: true, Via: d.Via}
		if d.Rule == "" || fn.mayBeSpared(call) || writes(e) && fn.onlyInPreview(call) || fn.givenOwnPath(call) || fn.keepsHouse(call, e) {
			continue
		}
		s := &site{function: fn, Effect: e}
		s.because(fn.dry.read, "is true in a dry run")
		found = append(found, s.finding(rules.DryRun, previewMessage(fmt.Sprintf("%s, which reaches %s,", callee.Name(), d.Via[len(d.Via)-1]), fn.dry.value)))
	}
	return found
}

// keepsHouse reports whether a helper's destruction is most likely the program's own
// bookkeeping: it saves a file, or it migrates one on the way to loading something.
func (fn *function) keepsHouse(call *ast.CallExpr, within effect.Effect) bool {
	results := sim.Results(fn.b, call)
	loads := len(results) > 0 && strings.HasPrefix(results[0].String(), "*")
	return fn.byStructure && (writes(within) || loads)
}

// A preview is the walk of a function in which every dry-run value is true.
type preview struct {
	value string // the first such value; empty if there is none
	read  ast.Expr
	trace sim.Trace
}

func (fn *function) preview() *preview {
	if fn.dry != nil {
		return fn.dry
	}
	fn.dry = new(preview)
	for n := range ast.Preorder(fn.b.Syntax) {
		if e, ok := n.(ast.Expr); ok && !fn.b.File.Test && fn.finder.isDryRun(fn.b, e) && fn.isRead(e) {
			fn.dry.value, fn.dry.read = flow.Quote(e), e
			fn.dry.trace = fn.session.Walk(fn.b, sim.Scenario{True: fn.finder.isDryRun})
			break
		}
	}
	return fn.dry
}

// isRead reports whether e is a parameter or is evaluated, and not merely set.
func (fn *function) isRead(e ast.Expr) bool {
	switch parent := fn.b.Parent(e).(type) {
	case *ast.KeyValueExpr:
		return parent.Key != e
	case *ast.AssignStmt:
		return !slices.Contains(parent.Lhs, e)
	case *ast.UnaryExpr:
		return parent.Op != token.AND
	case *ast.SelectorExpr, *ast.ValueSpec:
		return false
	case *ast.Field:
		id, _ := e.(*ast.Ident)
		v, ok := fn.b.Info.Defs[id].(*types.Var)
		return ok && slices.Contains(fn.b.Params(), v)
	}
	return true
}

// mayBeSpared reports whether code that the walk does not follow can keep the call
// from running: its callee, a function that gets it in a closure, or a predicate.
func (fn *function) mayBeSpared(call *ast.CallExpr) bool {
	if fn.passesOn(call) || fn.passesOn(fn.outcomeOf(call)) {
		return true
	}
	for parent, child := range fn.b.Ancestors(call) {
		literal, isLiteral := child.(*ast.FuncLit)
		if runner, ok := parent.(*ast.CallExpr); ok && isLiteral && runner.Fun != literal {
			others := slices.DeleteFunc(slices.Clone(runner.Args), func(arg ast.Expr) bool { return arg == literal })
			if fn.finder.heedsWithin(fn.b.Callee(runner)) || fn.mentionsDryRun(append(others, runner.Fun)) {
				return true
			}
		}
	}
	return mentions(fn.inputs(fn.guardsOf(call)...), func(n ast.Node) bool {
		test, ok := n.(*ast.CallExpr)
		return ok && flow.IsBool(fn.b.Info.TypeOf(test)) && !fn.finder.isDryRun(fn.b, test) && fn.finder.heeds(fn.b.Callee(test))
	})
}

// passesOn reports whether the callee can know of the dry run, or may have been
// swapped for a harmless one.
func (fn *function) passesOn(call *ast.CallExpr) bool {
	if fn.finder.heedsWithin(fn.b.Callee(call)) || fn.byStructure && slices.ContainsFunc(fn.b.Arguments(call), fn.carriesDryRun) {
		return true
	}
	given := slices.DeleteFunc(append([]ast.Expr{call.Fun}, call.Args...), func(e ast.Expr) bool { return fn.isPlainPath(e) })
	return mentions(fn.inputs(given...), func(n ast.Node) bool {
		if v := fn.variable(n); v != nil && slices.ContainsFunc(fn.b.Defs(v), func(def *flow.Def) bool {
			return !flow.Contains(def.Node, call) && def.Kind == flow.Assigned && fn.mentionsDryRun(fn.deciders(def.Node, call))
		}) {
			return true
		}
		e, ok := n.(ast.Expr)
		return ok && fn.finder.isDryRun(fn.b, e)
	})
}

// carriesDryRun reports whether e is a struct with a dry-run field, at any depth.
func (fn *function) carriesDryRun(e ast.Expr) bool {
	const depth = 2
	return hasDryRunField(fn.b.Info.TypeOf(e), depth)
}

func hasDryRunField(t types.Type, depth int) bool {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if t == nil || depth == 0 {
		return false
	}
	record, ok := t.Underlying().(*types.Struct)
	return ok && slices.ContainsFunc(slices.Collect(record.Fields()), func(field *types.Var) bool {
		return isDryRunName(field.Name()) || hasDryRunField(field.Type(), depth-1)
	})
}

// isPlainPath reports whether e is a string that has one value, dry run or not.
func (fn *function) isPlainPath(e ast.Expr) bool {
	v := fn.variable(e)
	return flow.IsString(fn.b.Info.TypeOf(e)) && (v == nil || len(fn.b.Defs(v)) <= 1)
}

func (fn *function) mentionsDryRun(exprs []ast.Expr) bool {
	return mentions(fn.inputs(exprs...), func(n ast.Node) bool {
		e, ok := n.(ast.Expr)
		return ok && fn.finder.isDryRun(fn.b, e)
	})
}

// onlyInPreview reports whether the call stands in a branch for the dry run, as
// the writing of a plan does.
func (fn *function) onlyInPreview(call *ast.CallExpr) bool {
	return slices.ContainsFunc(fn.enclosing(call, nil), func(cond ast.Expr) bool { return fn.finder.isDryRun(fn.b, cond) })
}

// isReport reports whether the file is named as output that a dry run writes too.
func (s *site) isReport(path ast.Expr) bool {
	return path != nil && (s.spells(path, "report log plan summary lock pid") || s.disposable(path))
}

// givenOwnPath reports whether the call is handed a temporary path.
func (fn *function) givenOwnPath(call *ast.CallExpr) bool {
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		return slices.ContainsFunc(pathsOf(fn.plain(), arg), func(p string) bool { return fn.session.Holds(p, sim.Made) })
	})
}
