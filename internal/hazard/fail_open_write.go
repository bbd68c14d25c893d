package hazard

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
	"github.com/destructlint/destructlint/internal/rules"
)

// writesBack reports whether the site replaces the file that the probe read with
// something made from its result.
func (s *site) writesBack(probe *ast.CallExpr) bool {
	if destination(s.Effect) == nil || !s.content()[probe] || !s.readsDestination(probe) || s.disposable(destination(s.Effect)) {
		return false
	}
	if sim.Fallible(s.b, probe) && !s.spells(lastName(probe.Fun), "read load open parse unmarshal decode scan atoi") && !(s.callsOwn(probe) && s.reads(probe)) {
		return false // it concerns a detail of the content, not the whole
	}
	trace := s.despite(probe, false)
	return trace != nil && !slices.ContainsFunc(s.calls, func(call *ast.CallExpr) bool {
		return call.Pos() > probe.End() && call.End() < s.At.Pos() && len(trace[call]) > 0 &&
			(s.spells(lastName(call.Fun), "backup rename copy quarantine") || s.callsOwn(call) && len(call.Args) > 0 && !s.content()[call] && s.samePath(call.Args[0], destination(s.Effect)))
	})
}

// content returns the nodes that the written bytes come from.
func (s *site) content() map[ast.Node]bool {
	if s.written == nil {
		var data []ast.Expr
		for _, call := range s.calls {
			e, _ := s.effectAt(call)
			if call == s.At || e.Rule == rules.Overwrite && moves(s.Effect) || sim.HasPrefix(s.b.Callee(call), "write", "encode", "fprint") && !sim.HasPrefix(s.b.Callee(call), "writefile") {
				data = append(data, slices.DeleteFunc(slices.Clone(call.Args), func(arg ast.Expr) bool { return slices.Contains(e.Targets, arg) })...)
			}
		}
		s.written = s.inputs(data...)
	}
	return s.written
}

func (s *site) readsDestination(probe *ast.CallExpr) bool {
	behind := s.inputs(probe)
	return destination(s.Effect) != nil && slices.ContainsFunc(s.calls, func(call *ast.CallExpr) bool { return behind[call] && s.reads(call) })
}

// reads reports whether the call reads the file that the site replaces.
func (s *site) reads(call *ast.CallExpr) bool {
	to, results := destination(s.Effect), sim.Results(s.b, call)
	givesContent := s.callsOwn(call) && len(results) > 0 && !flow.IsString(results[0]) && !flow.IsBool(results[0]) && !flow.IsError(results[0])
	if !givesContent && !s.spells(lastName(call.Fun), "read open load parse") {
		return false
	}
	if slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return s.samePath(arg, to) }) {
		return true
	}
	callee := s.b.Callee(call)
	if len(call.Args) > 0 || callee == nil || callee.Pkg() != s.b.Package.Types {
		return false
	}
	d := s.b.World().DeclOf(callee) // s.load() beside s.path
	return d != nil && slices.Contains(d.Text.Identifiers(), s.spelling(lastName(to)))
}

// savesMaskedLoad names a loader that hides its failures, if the site writes a
// parameter of the type that only this loader reads from a file.
func (s *site) savesMaskedLoad() string {
	if destination(s.Effect) == nil || moves(s.Effect) && len(s.Targets) < 2 {
		return ""
	}
	for _, call := range s.calls {
		if !sim.HasPrefix(s.b.Callee(call), "marshal") || len(call.Args) == 0 || !s.content()[call] || s.disposable(destination(s.Effect)) {
			continue
		}
		if v := s.variable(call.Args[0]); v != nil && slices.Contains(s.b.Params(), v) {
			return s.maskedLoader(flow.TypeName(v.Type()))
		}
	}
	return ""
}

func (s *site) maskedLoader(typeName string) (name string) {
	for _, d := range s.b.Package.Mentioning("Unmarshal") {
		fn, ok := d.Objects[0].(*types.Func)
		if !ok || d.File.Test || typeName == "" || fn.Signature().Results().Len() == 0 || flow.TypeName(fn.Signature().Results().At(0).Type()) != typeName {
			continue
		}
		if !slices.Contains(d.Text.Identifiers(), "ReadFile") || !sim.Masks(s.b.World(), fn) {
			return ""
		}
		name = fn.Name()
	}
	return name
}
