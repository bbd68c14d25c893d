package diff

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// compareModules looks for code that the run has stopped reading. A go.mod
// dropped into a directory, or a line taken out of go.work, hides more than any
// key of the policy can.
func (r *Result) compareModules(base Base, governed bool) {
	unread := func(dir, format string) {
		r.Loosenings = append(r.Loosenings, Loosening{
			Kind: ModuleUnread, Message: fmt.Sprintf(format, base.show(dir)), File: filepath.Join(dir, "go.mod"),
		})
	}
	for _, dir := range r.Head.Coverage.NestedModules {
		switch old := base.counterpart(dir); {
		case IsModule(old) || !Within(dir, base.WorkTree):
		case governed && holdsGo(old):
			unread(dir, "%s has become a module of its own, so this run no longer reads it")
		default:
			r.Notes = append(r.Notes, base.show(dir)+" is a new module that this run does not read; it needs a run of its own")
		}
	}
	for _, old := range base.Census.Modules {
		dir := Move(old.Dir, base.Root, base.WorkTree)
		judged := slices.ContainsFunc(base.Pairs, func(p Pair) bool { return p.Before.Dir == old.Dir })
		switch {
		case judged || !Within(old.Dir, base.Root):
		case IsModule(dir) && holdsGo(dir):
			unread(dir, "the module in %s has left the workspace, so this run no longer reads it")
		default:
			m := module{Pair: Pair{Before: old}, old: sitesOf(base.Census, old.Dir), result: r}
			m.After.Dir = dir
			m.compareSites(false)
		}
	}
}

// counterpart returns the base's place for a directory of the work tree,
// following the innermost module around it if that has moved.
func (b Base) counterpart(dir string) string {
	around := Pair{}
	around.Before.Dir, around.After.Dir = b.Root, b.WorkTree
	for _, p := range b.Pairs {
		if Within(dir, p.After.Dir) && Within(p.After.Dir, around.After.Dir) {
			around = p
		}
	}
	return around.inBase(dir)
}

func (b Base) show(dir string) string { return filepath.ToSlash(Move(dir, b.WorkTree, ".")) }

// IsModule reports whether dir holds a go.mod.
func IsModule(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "go.mod"))
	return err == nil
}

// isPackageDir reports whether the pattern "./..." would enter dir.
func isPackageDir(dir string) bool {
	name := filepath.Base(dir)
	return !isIgnored(name) && name != "testdata" && name != "vendor" && !IsModule(dir)
}

func holdsGo(dir string) bool {
	files, _ := os.ReadDir(dir) // one that does not exist holds nothing
	return slices.ContainsFunc(files, func(file os.DirEntry) bool {
		if path := filepath.Join(dir, file.Name()); file.IsDir() {
			return isPackageDir(path) && holdsGo(path)
		}
		return isGoFile(file.Name())
	})
}
