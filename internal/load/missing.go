package load

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// A missingError is the go command's reason for finding no directory for a package.
type missingError struct{ path, reason string }

func newMissingError(path, reason string) error {
	return &missingError{path, strings.Join(strings.Fields(reason), " ")}
}

func (e *missingError) Error() string { return e.reason }

// A Missing is an import that fails because another module is not at hand.
type Missing struct {
	Import
	Package string // the one that go did not find: Path, or one that Path needs
	Reason  string // in the words of the go command
}

// Missing returns such imports among all that have been loaded, by place.
func (w *Workspace) Missing() []Missing {
	w.loading.Lock()
	defer w.loading.Unlock()
	slices.SortFunc(w.missing, func(a, b Missing) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return slices.Compact(slices.Clone(w.missing))
}

// noteMissing records the imports of n's files that lack a module. A path within
// a first-party module or the standard library is a fault of the source, and not of go.mod.
func (b *Build) noteMissing(n *node) {
	for _, s := range slices.Concat(n.files, n.tests) {
		for _, imp := range s.imports {
			imported := n.imports[imp.path]
			cause, ok := errors.AsType[*missingError](cmp.Or(imported.err, imported.broken))
			if ok && b.Owns(s.File) && !isStandard(cause.path) && !b.w.wouldBeFirstParty(cause.path) {
				b.w.missing = append(b.w.missing, Missing{Import{imp.path, s.Path, imp.line}, cause.path, cause.reason})
			}
		}
	}
}

func (w *Workspace) wouldBeFirstParty(importPath string) bool {
	return w.treeOf(w.dirOf(importPath)) != nil
}
