package hazard

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/rules"
)

// forcedFallback finds a refusal that is answered with force.
//
//	if git("worktree", "remove", dir) != nil { os.RemoveAll(dir) }
func forcedFallback(s *site) string {
	careful := s.refused()
	if careful == nil || s.checksAfter(careful) {
		return ""
	}
	if e, ok := s.effectAt(careful); ok && !e.Guarded && (e.Recursive || e.Rule.Family() == rules.Git) {
		if e.Rule != rules.WorktreeRemove || s.Rule.Family() == rules.Git {
			return "" // it was no more careful than this
		}
		s.wider = true
		s.because(careful, "fails")
		return "Even with --force, git refuses a worktree that is locked, the main one, or a directory that is no worktree. This deletes it by hand all the same."
	}
	s.because(careful, "refuses")
	return fmt.Sprintf("When %s refuses, this forces the matter, and what the refusal protected is lost.", flow.Quote(careful))
}

// refused returns the gentler attempt at the same thing whose failure leads to
// the site, or nil.
func (s *site) refused() *ast.CallExpr {
	if !s.Recursive && s.Rule.Family() != rules.Git && s.Rule != rules.Remove || s.Guarded {
		return nil
	}
	failed, _ := s.failedBefore(s.At)
	if s.Node != s.At && len(failed) == 0 {
		failed, _ = s.failedBefore(s.Node)
	}
	for _, call := range failed {
		if call.Pos() < s.At.Pos() && (s.attemptsByGit(call) || s.attemptsOnFile(call)) {
			return call
		}
	}
	return nil
}

// gentlerGit returns the git commands that refuse where the rule's command does not.
func gentlerGit(rule rules.ID) []string {
	switch rule {
	case rules.RemoveAll, rules.Rm, rules.WorktreeRemove:
		return []string{"worktree remove"}
	case rules.ResetHard, rules.Clean, rules.Restore:
		return []string{"pull", "merge --ff-only", "checkout", "switch", "reset --keep", "reset --merge", "stash"}
	case rules.CheckoutForce:
		return []string{"checkout", "switch"}
	case rules.BranchDelete, rules.RefDelete:
		return []string{"branch -d", "branch --delete"}
	case rules.BranchReset:
		return []string{"worktree add -b", "checkout -b", "switch -c", "branch"}
	case rules.PushForce:
		return []string{"push"}
	case rules.GitRm:
		return []string{"rm"}
	case rules.StashDrop:
		return []string{"stash pop", "stash apply"}
	}
	return nil
}

func (s *site) attemptsByGit(call *ast.CallExpr) bool {
	said := s.constantsOf(call, shortHelperBytes)
	forced := slices.Contains(said, "--force") || slices.Contains(said, "-f")
	if _, isSite := s.effectAt(call); forced && !isSite {
		return false
	}
	return slices.ContainsFunc(gentlerGit(s.Rule), func(command string) bool {
		return !slices.ContainsFunc(strings.Fields(command), func(word string) bool { return !slices.Contains(said, word) })
	})
}

// shortHelperBytes is the length up to which a helper is taken to run one command.
const shortHelperBytes = 800

// constantsOf returns the words of the strings that the call is given, and those
// of a helper of the same package that it calls, if that is short enough.
func (fn *function) constantsOf(call *ast.CallExpr, helperBytes int) (said []string) {
	for n := range fn.inputs(call) {
		if e, ok := n.(ast.Expr); ok {
			if word, ok := fn.b.String(e); ok && (!strings.Contains(word, " ") || strings.HasPrefix(word, "git ")) {
				said = append(said, strings.Fields(word)...)
			}
		}
	}
	if callee := fn.b.Callee(call); callee != nil && callee.Pkg() == fn.b.Package.Types {
		if d := fn.b.World().DeclOf(callee); d != nil && len(d.Text.Bytes()) < helperBytes {
			said = append(said, d.Text.Strings()...)
		}
	}
	return said
}

// attemptsOnFile reports whether the call removes, makes or replaces the target
// in a way that fails if something is in the way.
func (s *site) attemptsOnFile(call *ast.CallExpr) bool {
	if s.Rule.Family() == rules.Git {
		return false
	}
	isTarget := func(e ast.Expr) bool {
		return slices.ContainsFunc(s.Targets, func(target ast.Expr) bool { return s.samePath(e, target) })
	}
	e, destroys := s.effectAt(call)
	switch {
	case destroys && e.Guarded && !writes(e):
		return slices.ContainsFunc(e.Targets, func(name ast.Expr) bool {
			return slices.ContainsFunc(s.Targets, func(target ast.Expr) bool {
				return s.relate(name, target, func(p, q string) bool { return isSubject(p, []string{q}) })
			})
		})
	case !s.Recursive:
		return false
	case destroys && moves(e):
		return destination(e) != nil && len(e.Targets) == 2 && isTarget(destination(e)) && !s.disposable(destination(e)) && !s.restores(destination(e), e.Targets[0])
	case destroys:
		return !writes(e) && slices.ContainsFunc(e.Targets, isTarget)
	}
	name := flow.Name(s.b.Callee(call))
	removes := s.spells(lastName(call.Fun), "remove delete rmdir")
	return (removes || name == "os.Mkdir" || name == "os.Symlink") && slices.ContainsFunc(call.Args, isTarget) && !s.disposable(s.Targets[0])
}

// checksAfter reports whether anything but the failure itself decides on the
// site, or the user asked for force.
func (s *site) checksAfter(careful *ast.CallExpr) bool {
	first, _ := s.effectAt(careful)
	asksForForce := func(n ast.Node) bool {
		return says(s.spelling(n), "force forced") && (first.Rule != rules.WorktreeRemove || !flow.Contains(careful, n))
	}
	return slices.ContainsFunc(s.guards(), func(guard ast.Expr) bool {
		if slices.ContainsFunc(slices.Collect(ast.Preorder(guard)), asksForForce) {
			return true
		}
		if guard.End() < careful.Pos() {
			return false
		}
		own := s.inputs(careful)
		return !s.testsOnlyFailure(guard) || slices.ContainsFunc(s.callsBehind(guard), func(call *ast.CallExpr) bool {
			_, destroys := s.effectAt(call)
			return !own[call] && call != guard && call.Pos() > careful.End() && !destroys
		})
	})
}
