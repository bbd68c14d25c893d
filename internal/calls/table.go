// Package calls finds the destructive function calls: those of a table of known
// functions, of file-system interfaces, of a policy's sinks, and of the thin
// wrappers and variables that lead to any of them.
package calls

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/rules"
)

// A row lists destructive functions and methods. Their targets are their string
// parameters.
type row struct {
	packages string // import paths without a major version, separated by spaces
	names    string // "F" is a function or any method; "T.M" is one method
	rule     rules.ID
	when     condition // nil if every call is destructive
	guarded  bool      // a verb of the guard library: no site, but hazards apply
}

const (
	afero  = "github.com/spf13/afero"
	billy  = "github.com/go-git/go-billy gopkg.in/src-d/go-billy"
	billyX = "github.com/go-git/go-billy/util github.com/go-git/go-billy/osfs github.com/go-git/go-billy/helper/chroot gopkg.in/src-d/go-billy/util"
	sftp   = "github.com/pkg/sftp"
	goGit  = "github.com/go-git/go-git gopkg.in/src-d/go-git"
	kernel = "syscall golang.org/x/sys/unix golang.org/x/sys/windows golang.org/x/sys/plan9"

	fileSystems = "os " + afero + " " + billy + " " + billyX + " " + sftp

	// Library is the import path of the guard library.
	Library = "github.com/destructlint/destructlint/guard"

	gitguard = Library + "/gitguard"
)

func table() []row {
	return []row{
		{packages: fileSystems, names: "RemoveAll", rule: rules.RemoveAll},
		{packages: fileSystems, names: "Remove", rule: rules.Remove},
		{packages: fileSystems, names: "Rename PosixRename", rule: rules.Rename},
		{packages: fileSystems + " io/ioutil", names: "WriteFile WriteReader Create Truncate", rule: rules.Overwrite},
		{packages: fileSystems, names: "OpenFile", rule: rules.Overwrite, when: mayHaveFlag("O_TRUNC")},

		{packages: kernel, names: "Unlink Remove DeleteFile", rule: rules.Remove},
		{packages: kernel, names: "Unlinkat", rule: rules.Remove, when: lacksFlag("AT_REMOVEDIR")},
		{packages: kernel, names: "Rename Renameat", rule: rules.Rename},
		{packages: kernel, names: "Renameat2", rule: rules.Rename, when: lacksFlag("RENAME_NOREPLACE")},
		{packages: kernel, names: "RenamexNp RenameatxNp", rule: rules.Rename, when: lacksFlag("RENAME_EXCL")},
		{packages: kernel, names: "MoveFileEx", rule: rules.Rename, when: mayHaveFlag("MOVEFILE_REPLACE_EXISTING")},
		{packages: kernel, names: "Truncate Ftruncate Creat", rule: rules.Overwrite},
		{packages: kernel, names: "Open Openat", rule: rules.Overwrite, when: mayHaveFlag("O_TRUNC")},

		{packages: "github.com/google/renameio github.com/google/renameio/maybe", names: "WriteFile Symlink CloseAtomicallyReplace", rule: rules.Rename},
		{packages: "github.com/natefinch/atomic", names: "WriteFile ReplaceFile", rule: rules.Rename},
		{packages: "github.com/moby/sys/atomicwriter tailscale.com/atomicfile github.com/creachadair/atomicfile", names: "New WriteFile WriteData WriteAll Rename", rule: rules.Rename},
		{packages: "github.com/docker/docker/pkg/ioutils", names: "AtomicWriteFile NewAtomicFileWriter", rule: rules.Rename},
		{packages: "github.com/rogpeppe/go-internal/robustio", names: "RemoveAll", rule: rules.RemoveAll},
		{packages: "github.com/rogpeppe/go-internal/robustio", names: "Rename", rule: rules.Rename},
		{packages: "github.com/magefile/mage/sh", names: "Rm", rule: rules.RemoveAll},

		{packages: goGit, names: "Worktree.Reset Worktree.ResetSparsely", rule: rules.ResetHard, when: mayHaveOption("Mode", "HardReset")},
		{packages: goGit, names: "Worktree.Clean", rule: rules.Clean},
		{packages: goGit, names: "Worktree.Checkout", rule: rules.CheckoutForce, when: mayHaveOption("Force", "")},
		{packages: goGit, names: "Worktree.Restore", rule: rules.Restore, when: mayHaveOption("Worktree", "")},
		{packages: goGit, names: "Worktree.Remove Worktree.RemoveGlob", rule: rules.GitRm},
		{packages: goGit, names: "Push PushContext", rule: rules.PushForce, when: anyOf(mayHaveOption("Force", ""), mayHaveOption("ForceWithLease", ""), hasRefSpec("+"))},
		{packages: goGit, names: "Push PushContext", rule: rules.PushDelete, when: anyOf(mayHaveOption("Prune", ""), hasRefSpec(":"))},
		{packages: "github.com/go-git/go-git/plumbing/storer github.com/go-git/go-git/storage/filesystem", names: "RemoveReference", rule: rules.RefDelete},

		{packages: Library + " " + gitguard, names: "UnprovenForce UnprovenMarker UnprovenName", rule: rules.Unproven},
		{packages: Library, names: "Root.Remove Trash.Quarantine Trash.Sweep", rule: rules.RemoveAll, guarded: true},
		{packages: Library, names: "Root.RemoveEmptyDir Root.RemoveLink Trash.Purge", rule: rules.Remove, guarded: true},
		{packages: Library, names: "Root.Move Root.Swap", rule: rules.Rename, guarded: true},
		{packages: Library, names: "Root.Replace Root.ReplaceLink Root.ReplacePrivate", rule: rules.Overwrite, guarded: true},
		{packages: gitguard, names: "Reset", rule: rules.ResetHard, guarded: true},
		{packages: gitguard, names: "RemoveBranch", rule: rules.BranchDelete, guarded: true},
		{packages: gitguard, names: "RemoveWorktree", rule: rules.WorktreeRemove, guarded: true},
	}
}

// A Table is an index of the known functions.
type Table struct {
	rows         map[string]map[string][]row // by package, then by name
	majorVersion *regexp.Regexp
}

// NewTable indexes the known functions.
func NewTable() *Table {
	t := &Table{rows: make(map[string]map[string][]row), majorVersion: regexp.MustCompile(`[/.]v[0-9]+(/|$)`)}
	for _, r := range table() {
		for path := range strings.FieldsSeq(r.packages) {
			if t.rows[path] == nil {
				t.rows[path] = make(map[string][]row)
			}
			for name := range strings.FieldsSeq(r.names) {
				t.rows[path][name] = append(t.rows[path][name], r)
			}
		}
	}
	return t
}

func (t *Table) rowsOf(pkg *types.Package) map[string][]row {
	path := flow.ImportPath(pkg)
	if strings.Contains(path, "/v") || strings.Contains(path, ".v") {
		path = t.majorVersion.ReplaceAllString(path, "$1")
	}
	return t.rows[path]
}

// Names returns the identifiers by which the known functions of pkg are called.
func (t *Table) Names(pkg *types.Package) []string {
	var names []string
	for name := range t.rowsOf(pkg) {
		name = name[strings.LastIndex(name, ".")+1:]
		names = append(names, name)
	}
	return names
}

func (t *Table) lookup(fn *types.Func) []row {
	if fn.Pkg() == nil {
		return nil
	}
	rows := t.rowsOf(fn.Pkg())
	if rows == nil {
		return nil
	}
	local := flow.Canonical(flow.LocalName(fn))
	if strings.HasPrefix(local, "MemMapFs.") {
		return nil
	}
	if local == fn.Name() {
		return rows[local]
	}
	return slices.Concat(rows[local], rows[fn.Name()])
}

// HasName reports whether a known function of any package has the name.
func (t *Table) HasName(name string) bool {
	for _, rows := range t.rows {
		if rows[name] != nil || rows["Worktree."+name] != nil {
			return true
		}
	}
	return false
}
