package hazard

import (
	"cmp"
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/hazard/sim"
)

// sharedRoot finds a recursive delete of a directory that is not the program's.
//
//	os.RemoveAll(os.TempDir())
func sharedRoot(s *site) string {
	const message = "This deletes %s, with all that others keep there."
	for _, word := range s.scripted() {
		if what := s.sharedInScript(word); what != "" {
			return fmt.Sprintf(message, what)
		}
	}
	for _, target := range s.trees() {
		if s.sharedAmong(s.shaped(), target) == "" {
			continue
		}
		if trace := s.walk(sim.Scenario{Roots: true}); s.runs(trace) {
			if what := s.sharedAmong(trace, target); what != "" {
				return fmt.Sprintf(message, what)
			}
		}
	}
	return ""
}

func (s *site) sharedAmong(trace sim.Trace, target ast.Expr) string {
	for _, v := range values(trace, target) {
		if v.Kind != sim.Text || v.Text == "" || v.Blank != "" {
			continue
		}
		dir, last := sim.Split(v.Text)
		if s.isInWorkingDirectory(v.Text) && s.entersOwnDirectory() {
			continue
		}
		if what := s.shared(sim.Clean(v.Text)); what != "" {
			return what
		}
		if s.session.OriginOf(last) == sim.Listed && !s.selects(last) {
			if what := cmp.Or(s.shared(dir), s.sharedByCaller(dir)); what != "" {
				return "every entry of " + what
			}
		}
		if last == ".git" && (dir == "" || s.shared(dir) != "" || !s.b.File.Test && !s.session.Holds(dir, sim.Made) && !s.clonesFirst()) {
			return "a repository's .git directory"
		}
	}
	return ""
}

func (s *site) sharedInScript(word operand) string {
	path := strings.TrimSuffix(word.rest, "/*")
	switch {
	case word.base != nil && (path == "" || path == "/"):
		return s.sharedAmong(s.walk(sim.Scenario{Roots: true}), word.base)
	case word.base != nil || word.rest == "":
		return ""
	case path == "~" || path == "~/":
		return sim.Home
	case path == ".git":
		return "a repository's .git directory"
	case path == "" || strings.HasPrefix(path, "/"):
		return s.shared(sim.Clean("/" + path))
	}
	return ""
}

// shared names the clean path if it is a directory that many programs use.
func (fn *function) shared(path string) string {
	first, rest, _ := strings.Cut(path, "/")
	if symbol, _ := fn.session.Symbol(first); symbol.Origin == sim.Root {
		switch {
		case rest == "":
			return symbol.Label
		case symbol.Label == sim.Home && slices.Contains([]string{
			".config", ".cache", ".local", ".local/share", ".local/state", ".local/bin", ".ssh", "Desktop", "Documents", "Downloads",
			"Library", "Library/Caches", "Library/Application Support", "AppData", "AppData/Local", "AppData/Roaming",
		}, rest):
			return "~/" + rest
		}
	}
	switch path {
	case ".":
		return "the working directory"
	case "/", "/tmp", "/var/tmp", "/home", "/Users", "/root", "/etc", "/opt", "/usr", "/usr/local", "/var", "/var/lib", "/var/cache", "/var/log":
		return path
	}
	return ""
}

// sharedByCaller names the shared directory that a caller passes, if the path is
// a parameter.
func (s *site) sharedByCaller(path string) string {
	symbol, _ := s.session.Symbol(path)
	if symbol.Origin != sim.Param {
		return ""
	}
	args, _ := s.arguments(symbol.Index)
	for _, a := range args {
		for _, v := range values(a.walk(sim.Scenario{Roots: true}), a.expr) {
			if what := a.caller.shared(sim.Clean(v.Text)); what != "" && v.Text != "" && v.Blank == "" {
				return what
			}
		}
	}
	return ""
}

// selects reports whether a condition chooses among the listed entries.
func (s *site) selects(entry string) bool {
	symbol, _ := s.session.Symbol(entry)
	name, ok := symbol.Node.(*ast.CallExpr)
	if !ok || len(s.b.Arguments(name)) != 1 || s.b.Callee(name).Name() != "Name" {
		return true
	}
	listed := s.variable(s.b.Arguments(name)[0])
	return listed == nil || mentions(s.inputs(s.guards()...), func(n ast.Node) bool { return s.variable(n) == listed })
}

// clonesFirst reports whether the function has just fetched or copied the
// repository whose history it drops.
func (s *site) clonesFirst() bool {
	return slices.ContainsFunc(s.calls, func(call *ast.CallExpr) bool {
		return call.End() < s.At.Pos() && (s.spells(call, "clone copy fetch download") || s.callsOwn(call) && slices.Contains(s.core.Succeeded(s.At), call))
	})
}

func (s *site) isInWorkingDirectory(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	symbol, _ := s.session.Symbol(first)
	return symbol.Label == sim.Working || first != "" && !sim.HasSymbol(first)
}

// entersOwnDirectory reports whether the function has changed to a temporary directory.
func (s *site) entersOwnDirectory() bool {
	return slices.ContainsFunc(s.calls, func(call *ast.CallExpr) bool {
		return call.End() < s.At.Pos() && sim.HasPrefix(s.b.Callee(call), "chdir") && s.givenOwnPath(call)
	})
}
