package site

import (
	"cmp"
	"slices"
	"time"

	"github.com/destructlint/destructlint/allowlist"
)

// A Report is the outcome of one run.
type Report struct {
	Sites    []Site // the whole census, in the order of Compare
	Problems []Problem
	Notes    []Problem // what could be tidied in a policy; they do not fail the gate
	Modules  []Module  // those judged
	Packages []Package // those with code outside tests that some build has read, by path
	Coverage Coverage

	// Dependencies are the inferred sinks of third-party code, by the directory of the
	// module that calls them. It is nil unless that code has been read.
	Dependencies map[string][]allowlist.Sink
	Now          time.Time // by which debt expires

	// Untouched is the code that the change under review cannot reach. Only diff knows any.
	Untouched map[Part]bool
}

// A Part is the code of a package that is in test files, or the rest of it.
type Part struct {
	Package string // import path
	Tests   bool
}

// A Module is a first-party module with the policy that judged it.
type Module struct {
	Path, Dir string
	Policy    *allowlist.Policy // the zero Policy if there is no file
	Text      []byte            // the file as it was read; nil if there is none
	View      View

	// Inferred are the inferred sinks that a version 2 policy must hold, given
	// the code that the run has read and the sinks that the policy has now.
	Inferred []allowlist.Sink
}

// A View says what a run could see of a module. An entry is stale only if the run
// would have seen its site. The zero View sees nothing.
type View struct {
	Everything bool            // every file of the module was read, under every build
	Read       map[string]bool // the files that were read
	AllBuilds  bool            // each of those was read under every build that matters to it
}

// A Package is a first-party package.
type Package struct {
	Path, Name, Dir string
	Module          string // directory of go.mod
}

// Coverage says what a run has read.
type Coverage struct {
	Packages, Files int
	Builds          []string // such as "linux/amd64" and "windows/amd64,enterprise"
	Narrowed        bool     // by patterns, --platforms host or --tests=false
	NestedModules   []string // directories that were left out
	Excluded        []string // files whose errors the policy excuses
}

// A ProblemKind classifies a Problem.
type ProblemKind string

// Problems that fail the gate.
const (
	StaleEntry     ProblemKind = "stale-entry"
	ExpiredDebt    ProblemKind = "expired-debt"
	MissingGuard   ProblemKind = "missing-guard"
	WrongRouting   ProblemKind = "wrong-routing"
	ForbiddenEntry ProblemKind = "forbidden-entry"
	TestImport     ProblemKind = "test-import"

	MissingSink       ProblemKind = "missing-sink" // or one that differs from what the code calls for
	ChangedDisposable ProblemKind = "changed-disposable"
)

// The kinds of note.
const (
	NeedlessEntry ProblemKind = "needless-entry"
	RenamedEntry  ProblemKind = "renamed-entry"
	NeedlessSink  ProblemKind = "needless-sink"
)

// Problems that leave the verdict unknown.
const (
	LoadError     ProblemKind = "load-error"
	UnbuiltFile   ProblemKind = "unbuilt-file"
	PolicyError   ProblemKind = "policy-error"
	InternalError ProblemKind = "internal-error"
)

// IsError reports whether the run could not do its job, as opposed to having
// found something.
func (k ProblemKind) IsError() bool {
	return k == LoadError || k == UnbuiltFile || k == PolicyError || k == InternalError
}

// A Problem is a fault that is not a site.
type Problem struct {
	Kind    ProblemKind
	File    string // absolute; empty if there is none
	Line    int
	Message string
	Entry   *allowlist.Entry // the entry at fault, if any; it points into a Module's Policy

	Disposable *allowlist.Disposable // likewise
}

// Compare orders problems by place.
func (p Problem) Compare(other Problem) int {
	return cmp.Or(cmp.Compare(p.File, other.File), cmp.Compare(p.Line, other.Line), cmp.Compare(p.Message, other.Message))
}

// An Outcome is the verdict of a run. Its value is the exit code.
type Outcome int

// The outcomes.
const (
	Clean    Outcome = 0
	Findings Outcome = 1
	Failed   Outcome = 2
)

// Outcome returns the verdict of the gate.
func (r *Report) Outcome() Outcome {
	switch {
	case slices.ContainsFunc(r.Problems, func(p Problem) bool { return p.Kind.IsError() }):
		return Failed
	case len(r.Problems) > 0 || r.Count(Violation) > 0:
		return Findings
	}
	return Clean
}

// Count returns the number of sites with the status.
func (r *Report) Count(status Status) int {
	n := 0
	for i := range r.Sites {
		if r.Sites[i].Status == status {
			n++
		}
	}
	return n
}
