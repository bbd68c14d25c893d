// Package scan is destructlint's own driver: it loads a workspace, takes the
// census under each build configuration, and judges it.
package scan

import (
	"context"
	"slices"
	"time"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/census"
	"github.com/destructlint/destructlint/internal/load"
	"github.com/destructlint/destructlint/internal/policyfile"
	"github.com/destructlint/destructlint/internal/site"
)

// Options say what to scan.
type Options struct {
	Dir      string   // the working directory, absolute
	Env      []string // for the go command; nil means the process's own
	Patterns []string // "./..." if empty
	HostOnly bool     // only the build that the go command would make here
	NoTests  bool
	Now      time.Time // for expiry; zero means the clock

	// Whole takes no shortcut: every body is checked and analysed. That is also
	// done for a small workspace, unless Shortcuts is set.
	Whole, Shortcuts bool

	// Overlay adds or replaces files, policies too, by absolute path.
	Overlay map[string][]byte

	// Adopt judges a module without a policy as version 2, which its first will have.
	Adopt bool

	// Infer is set by the commands that write inferred sinks, which can spend more on finding them.
	Infer bool

	// Dependencies, if set, is site.Report.Dependencies of an earlier scan of the same
	// code, and saves Infer from reading them again.
	Dependencies map[string][]allowlist.Sink

	// Detail is what is worked out about each site that no Change can reach.
	Detail census.Detail

	// Change, if set, is given the modules and their Go files, and says how they differ from
	// another version. The sites that this can reach get their influences. If it returns nil, all do.
	Change func(modules []site.Module, files []string) *Change

	// Cache, if set, is shared with other scans, one at a time.
	Cache *load.Cache

	// Other, if set, is for the scan of that version, with the same options. It has the first
	// scan's census with the paths spelt as here, and lends the sites that are untouched.
	Other *Revision

	// Progress, if set, is told what is being done.
	Progress func(step string)
}

// smallWorkspace is the size of first-party source, in bytes, up to which the
// shortcuts save too little to be worth the type errors that they hide.
const smallWorkspace = 1 << 20

// A run is one scan.
type run struct {
	Options
	workspace *load.Workspace
	modules   map[string]site.Module // by directory
	report    site.Report

	sites   map[siteKey]site.Site
	read    map[string]bool      // files
	built   map[*load.Unit]bool  // those with code outside tests that a configuration builds
	callers map[string]site.Span // of the guard, by import path
}

// Run scans. Code that does not load is a problem in the report; an error means
// that there is no report, as for a policy that does not parse.
func Run(ctx context.Context, opts Options) (*site.Report, error) {
	r, err := open(ctx, opts)
	if err != nil {
		return nil, err
	}
	for _, module := range r.report.Modules {
		r.report.Problems = append(r.report.Problems, resolve(ctx, r.workspace, module)...)
	}
	if err := r.takeCensus(ctx); err != nil {
		return nil, err
	}
	if err := r.inferDependencies(ctx); err != nil {
		return nil, err
	}
	r.judge()
	r.judgeTestImports()
	r.keepApprovals()
	r.reportCause()
	slices.SortFunc(r.report.Problems, site.Problem.Compare)
	r.report.Problems = slices.Compact(r.report.Problems)
	return &r.report, ctx.Err()
}

func open(ctx context.Context, opts Options) (*run, error) {
	r := &run{
		Options: opts, modules: make(map[string]site.Module),
		sites: make(map[siteKey]site.Site), read: make(map[string]bool), callers: make(map[string]site.Span),
		built: make(map[*load.Unit]bool),
	}
	if r.Now.IsZero() {
		r.Now = time.Now()
	}
	if r.Progress == nil {
		r.Progress = func(string) {}
	}
	r.Progress("listing packages")
	var err error
	r.workspace, err = load.Open(ctx, load.Options{
		Dir: opts.Dir, Env: opts.Env, Patterns: opts.Patterns,
		HostOnly: opts.HostOnly, NoTests: opts.NoTests, Whole: opts.Whole, Overlay: opts.Overlay, Cache: opts.Cache, ReadAhead: true,
	})
	if err != nil {
		return nil, err
	}
	if !r.Shortcuts && r.workspace.Size() <= smallWorkspace {
		r.Whole = true
		r.workspace.SetWhole()
	}
	for _, m := range r.workspace.Modules() {
		module, err := r.readModule(m)
		if err != nil {
			return nil, err
		}
		r.modules[m.Dir] = r.withTestSupport(module)
		if slices.ContainsFunc(r.workspace.Units(), func(u *load.Unit) bool { return u.Selected && u.Module == m }) {
			r.report.Modules = append(r.report.Modules, module)
		}
	}
	return r, nil
}

func (r *run) readModule(m load.Module) (module site.Module, err error) {
	module = site.Module{Path: m.Path, Dir: m.Dir}
	if text, ok := r.Overlay[policyfile.Path(m.Dir)]; ok {
		module.Text = text
		module.Policy, err = policyfile.Parse(policyfile.Path(m.Dir), text)
	} else {
		module.Policy, module.Text, err = policyfile.Read(m.Dir)
	}
	if err == nil && module.Text == nil && r.Adopt {
		module.Policy.Version = 2
	}
	return module, err
}
