package hazard

import (
	"bytes"
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
)

// fillOf returns the first later call that puts content at the target and can fail.
func (s *site) fillOf(target ast.Expr) *ast.CallExpr {
	within := func(arg ast.Expr) bool {
		return flow.IsString(s.b.Info.TypeOf(arg)) && s.relate(arg, target, sim.Within)
	}
	own := s.outcomeOf(s.At)
	for _, call := range s.calls {
		if call.Pos() < own.End() || !s.follows(call) {
			continue
		}
		if e, ok := s.effectAt(call); ok {
			if to := destination(e); to != nil && within(to) {
				return call
			}
			continue
		}
		if s.runsIn(call, within) || sim.Fallible(s.b, s.outcomeOf(call)) && slices.ContainsFunc(call.Args, within) && s.mayFill(call) {
			return call
		}
	}
	return nil
}

// follows reports whether the call can come after the site has succeeded.
func (s *site) follows(call *ast.CallExpr) bool {
	if _, failed := s.failedBefore(call); failed || s.deferred(call) {
		return false
	}
	for parent := range s.b.Ancestors(s.At) {
		if _, ok := parent.(*ast.FuncLit); ok && !flow.Contains(parent, call) {
			return false
		}
		if list := flow.Statements(parent); len(list) > 0 && !flow.Contains(parent, call) {
			if _, leaves := list[len(list)-1].(*ast.BranchStmt); leaves {
				return false
			}
		}
	}
	return s.b.MayPrecede(s.At, call, nil)
}

// runsIn reports whether the call runs a command whose Dir has the property.
func (s *site) runsIn(call *ast.CallExpr, property func(ast.Expr) bool) bool {
	args := s.b.Arguments(call)
	return len(args) == 1 && flow.TypeName(s.b.Info.TypeOf(args[0])) == "os/exec.Cmd" && sim.Fallible(s.b, call) &&
		slices.ContainsFunc(s.fills()[s.variable(args[0])], property)
}

func (s *site) onlyMakesDirectories(callee types.Object) bool {
	d := s.b.World().DeclOf(callee)
	if callee.Pkg() != s.b.Package.Types || d == nil || !bytes.Contains(d.Text.Bytes(), []byte("Mkdir")) {
		return false
	}
	b := d.Body()
	return !slices.ContainsFunc(callsIn(b.Syntax), func(call *ast.CallExpr) bool {
		return sim.Fallible(b, call) && !sim.HasPrefix(b.Callee(call), "mkdir", "chmod", "stat", "errorf")
	})
}

// mayFill reports whether the callee is not known to leave a directory empty.
func (s *site) mayFill(call *ast.CallExpr) bool {
	callee := s.b.Callee(call)
	if callee == nil {
		return true
	}
	if callee.Pkg() != nil {
		switch flow.ImportPath(callee.Pkg()) {
		case "fmt", "errors", "path/filepath", "log", "io", "io/fs":
			return false
		case "os":
			return sim.HasPrefix(callee, "copyfs", "create", "writefile", "link", "symlink")
		}
	}
	const other = "mkdir mkdirs stat lstat exists remove delete rm prune unregister forget drop purge clean cleanup clear release unlock " +
		"chmod chown sync fsync log notify emit record report audit error errorf wrap wrapf check verify read list mark stage unstage"
	if s.onlyMakesDirectories(callee) {
		return false
	}
	if name := words(callee.Name()); len(name) > 0 && says(name[0], "ensure make create") && says(callee.Name(), "dir directory") {
		return false
	}
	runsOther := slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { word, _ := s.b.String(arg); return says(word, other) })
	if flow.Name(callee) == "os/exec.Command" || flow.Name(callee) == "os/exec.CommandContext" || says(callee.Name(), "git run") {
		return !runsOther
	}
	// What gets only the path, and gives a value or lies behind an interface, more often
	// reads the directory or is told of it than fills it.
	_, isFunc := callee.(*types.Func)
	onlyAsks := isFunc && len(call.Args) == 1 && (len(sim.Results(s.b, call)) > 1 || !s.core.IsFirstParty(call))
	if s.callsOwn(call) && (runsOther || onlyAsks) {
		return false
	}
	return !says(callee.Name(), other)
}
