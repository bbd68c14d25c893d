package diff

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/hidden"
	"github.com/destructlint/destructlint/internal/site"
)

// unreadCode looks for code that a change takes out of one module's census
// while it stays in the tree, where go can still build it.
type unreadCode struct {
	*module
	before, after hidden.Rules
	wasRead, read map[string]bool // package directories, as they lie in the work tree
}

// compareVisibility reports a new ignore directive, a directory that has become
// a link, and code that has moved to where the run does not look.
func (m *module) compareVisibility(base *site.Report) {
	u := unreadCode{
		module: m, before: hidden.In(m.Before.Dir), after: hidden.In(m.After.Dir),
		wasRead: make(map[string]bool), read: make(map[string]bool),
	}
	for _, p := range m.result.Head.Packages {
		u.read[p.Dir] = true
	}
	for _, p := range base.Packages {
		if p.Module == m.Before.Dir {
			u.wasRead[m.inHead(p.Dir)] = true
		}
	}
	lost := u.lostDeclarations()
	if len(lost) == 0 && slices.Equal(u.before.Ignored, u.after.Ignored) && !u.leavesOut(m.After.Dir) {
		return
	}
	// What cannot be read holds no code that go could build.
	_ = filepath.WalkDir(m.After.Dir, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type().IsRegular() || dir == m.After.Dir {
			return nil
		}
		if !u.visit(dir, lost) && entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
}

// visit reports what dir hides, and returns whether to look below it.
func (u unreadCode) visit(dir string, lost []declaration) bool {
	_, noRepository := os.Lstat(filepath.Join(dir, ".git"))
	if filepath.Base(dir) == ".git" || dir == filepath.Join(u.After.Dir, "vendor") || noRepository == nil {
		return false // these hold other projects, or other copies of this one
	}
	name := filepath.ToSlash(Move(dir, u.After.Dir, "."))
	why, wasVisible := u.after.Why(dir), u.before.Why(u.inBase(dir)) == ""
	switch {
	case u.after.Ignores(dir) && wasVisible && !IsModule(dir) && holdsGo(dir):
		u.report(filepath.Join(u.After.Dir, "go.mod"), 0, "go.mod now ignores %s, so its packages are judged only where they are imported", name)
		return false
	case why != "" && wasVisible && u.leavesOut(dir):
		u.report(filepath.Join(u.After.Dir, "go.mod"), 0, "%s, so this run no longer reads it", why)
		return false
	case why == "" && slices.ContainsFunc(u.result.Head.Coverage.NestedModules, func(root string) bool { return Within(dir, root) }):
		why = "it is in a module of its own"
	}
	if why == "" || u.read[dir] || len(lost) == 0 || !hasNewGoCode(dir, u.inBase(dir)) {
		return true
	}
	for _, now := range u.source.in(dir) {
		isSame := func(old declaration) bool {
			return old.name == now.name && (old.code == now.code || filepath.Base(old.file) == filepath.Base(now.file))
		}
		if slices.ContainsFunc(lost, isSame) && codeOf(u.source.in(u.inBase(dir)), now.name) == nil {
			u.report(now.file, now.start, "%s has moved to %s, which this run does not read: %s", now.name, name, why)
			break
		}
	}
	return true
}

// leavesOut reports whether a package in or below dir was read, and is still there unread.
func (u unreadCode) leavesOut(dir string) bool {
	for pkg := range u.wasRead {
		if Within(pkg, dir) && !u.read[pkg] && holdsGo(pkg) {
			return true
		}
	}
	return false
}

// lostDeclarations returns the base's declarations that may have moved: those of a
// package that is gone, and those that have lost a site.
func (u unreadCode) lostDeclarations() []declaration {
	var lost []declaration
	for dir := range u.wasRead {
		if !u.read[dir] {
			lost = append(lost, u.source.in(u.inBase(dir))...)
		}
	}
	for _, change := range u.result.Sites {
		if old := change.Before; change.Verb == Removed && old.Module == u.After.Dir {
			file := u.inBase(old.File)
			for _, d := range u.source.in(filepath.Dir(file)) {
				if d.file == file && d.start <= old.Line && old.Line <= d.end {
					lost = append(lost, d)
				}
			}
		}
	}
	return slices.DeleteFunc(lost, func(d declaration) bool { return d.name == importsName || strings.HasSuffix(d.file, "_test.go") })
}

func (u unreadCode) report(file string, line int, format string, args ...any) {
	u.result.Loosenings = append(u.result.Loosenings, Loosening{Kind: CodeUnread, Message: fmt.Sprintf(format, args...), File: file, Line: line})
}
