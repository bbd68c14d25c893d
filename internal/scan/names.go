package scan

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/judge"
	"github.com/destructlint/destructlint/internal/load"
	"github.com/destructlint/destructlint/internal/policyfile"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/spell"
)

// PolicyProblems returns the problems of a module's policy that belong to no
// package: names that resolve to nothing, and entries whose package is gone. It
// is for the drivers that see one package at a time.
func PolicyProblems(ctx context.Context, module site.Module) ([]site.Problem, error) {
	if module.Text == nil {
		return nil, nil
	}
	workspace, err := load.Open(ctx, load.Options{Dir: module.Dir, HostOnly: true, NoTests: true})
	if err != nil {
		return nil, err
	}
	return append(resolve(ctx, workspace, module), judge.Orphans(module)...), nil
}

// A resolver checks that the names of one policy stand for something.
type resolver struct {
	workspace *load.Workspace
	module    site.Module
	problems  []site.Problem
}

// resolve reports each name that stands for nothing. A near miss is a typo, and
// so an error. A guard or routed package with no near miss has been deleted,
// which is a finding.
func resolve(ctx context.Context, workspace *load.Workspace, module site.Module) []site.Problem {
	r := resolver{workspace: workspace, module: module}
	policy := module.Policy
	r.packages(ctx, "guard.packages", site.MissingGuard, policy.Guard.Packages)
	r.packages(ctx, "guard.never", site.PolicyError, policy.Guard.Never)
	r.packages(ctx, "rules.test_packages", site.PolicyError, policy.Rules.TestPackages)
	if policy.Guard.Routed != nil {
		r.packages(ctx, "guard.routed", site.WrongRouting, policy.Guard.Routed.Packages)
	}
	for _, name := range policy.Guard.Functions {
		r.function(ctx, "guard.functions", site.MissingGuard, name)
	}
	for _, check := range policy.Guard.Checks {
		r.function(ctx, "guard.check", site.PolicyError, check.Func)
	}
	for _, replacement := range policy.Guard.Replace {
		r.function(ctx, "guard.replace", site.PolicyError, replacement.From)
		r.function(ctx, "guard.replace", site.PolicyError, replacement.To)
	}
	for _, sink := range policy.Sinks {
		if !sink.Inferred { // one whose function is gone must not stop "infer", which removes it
			r.member(ctx, "sink", site.PolicyError, sink.Func, func(path, local string) []string {
				typeName, _, _ := strings.Cut(local, ".")
				return workspace.Promoted(ctx, path, typeName)
			})
		}
	}
	for _, x := range policy.Disposables {
		if x.Under.Text != "" {
			r.member(ctx, "disposable", site.PolicyError, x.Under, func(path, _ string) []string { return workspace.Fields(ctx, path) })
		}
	}
	for _, exclusion := range policy.Exclude {
		r.file(exclusion.File)
	}
	return r.problems
}

func (r *resolver) report(key string, gone site.ProblemKind, name allowlist.Name, what, nearest string) {
	problem := site.Problem{
		Kind: gone, File: policyfile.Path(r.module.Dir), Line: name.Line,
		Message: fmt.Sprintf("%s names %q, but there is no such %s", key, name.Text, what),
	}
	if nearest != "" {
		problem.Kind = site.PolicyError
		problem.Message += fmt.Sprintf("; did you mean %q?", nearest)
	}
	r.problems = append(r.problems, problem)
}

func (r *resolver) packages(ctx context.Context, key string, gone site.ProblemKind, names []allowlist.Name) {
	for _, name := range names {
		root, subtree := strings.CutSuffix(name.Text, "/...")
		if slices.ContainsFunc(r.workspace.Units(), func(u *load.Unit) bool { return name.Covers(u.Path) }) {
			continue
		}
		if _, ok := r.workspace.Declared(ctx, root); ok {
			continue
		}
		nearest := r.nearestPackage(root)
		if nearest != "" && subtree {
			nearest += "/..."
		}
		kind := gone
		if root != r.module.Path && !strings.HasPrefix(root, r.module.Path+"/") {
			kind = site.PolicyError // it can never have been a package of this module
		}
		r.report(key, kind, name, "package", nearest)
	}
}

// nearestPackage compares paths below the module, since the part that all share
// would make any two look alike.
func (r *resolver) nearestPackage(path string) string {
	prefix := r.module.Path + "/"
	var whole, below []string
	for _, u := range r.workspace.Units() {
		whole, below = append(whole, u.Path), append(below, strings.TrimPrefix(u.Path, prefix))
	}
	word, inside := strings.CutPrefix(strings.TrimPrefix(path, "./"), prefix)
	if nearest, ok := spell.Nearest(word, below); ok {
		return whole[slices.Index(below, nearest)]
	}
	if nearest, ok := spell.Nearest(path, whole); ok && !inside {
		return nearest
	}
	return ""
}

func (r *resolver) function(ctx context.Context, key string, gone site.ProblemKind, name allowlist.Name) {
	r.member(ctx, key, gone, name, func(_, _ string) []string { return nil })
}

// member is function for a key that also takes the names which more finds in a package.
func (r *resolver) member(ctx context.Context, key string, gone site.ProblemKind, name allowlist.Name, more func(path, local string) []string) {
	what := "function"
	if key == "disposable" {
		what = "function, field or variable"
	}
	text := flow.Canonical(name.Text)
	// The last element of an import path may hold dots, and so may a method.
	var path, local string
	for end := len(text); strings.Count(text[end:], ".") < 2; {
		if end = strings.LastIndex(text[:end], "."); end <= strings.LastIndex(text, "/") {
			break
		}
		path, local = text[:end], text[end+1:]
		declared, ok := r.workspace.Declared(ctx, path)
		if !ok {
			continue
		}
		known := slices.AppendSeq(more(path, local), maps.Keys(declared))
		slices.Sort(known)
		canonical := make([]string, len(known))
		for i := range known {
			canonical[i] = flow.Canonical(known[i])
		}
		if nearest, ok := spell.Nearest(local, canonical); ok && !slices.Contains(canonical, local) {
			r.report(key, gone, name, what, path+"."+known[slices.Index(canonical, nearest)])
		} else if !slices.Contains(canonical, local) {
			r.report(key, gone, name, what, "")
		}
		return
	}
	nearest := r.nearestPackage(path)
	if nearest != "" {
		nearest += strings.TrimPrefix(name.Text, path)
	}
	r.report(key, gone, name, "package", nearest)
}

func (r *resolver) file(name allowlist.Name) {
	path := filepath.Join(r.module.Dir, filepath.FromSlash(name.Text))
	var known []string
	for _, u := range r.workspace.Units() {
		for _, file := range u.Files {
			if file.Path == path {
				return
			}
			if u.Dir == filepath.Dir(path) {
				known = append(known, strings.TrimSuffix(name.Text, filepath.Base(path))+filepath.Base(file.Path))
			}
		}
	}
	nearest, _ := spell.Nearest(name.Text, known)
	r.report("exclude", site.PolicyError, name, "Go file in a package of this module", nearest)
}
