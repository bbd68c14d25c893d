package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/spf13/cobra"

	"github.com/destructlint/destructlint/internal/approve"
	"github.com/destructlint/destructlint/internal/fix"
	"github.com/destructlint/destructlint/internal/policyfile"
	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

// fixFlags are the flags with which check edits code.
type fixFlags struct{ fix, debt, dryRun bool }

func (f *fixFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.fix, "fix", false, "route violations to the guard as [guard.replace] says, then check")
	cmd.Flags().BoolVar(&f.debt, "include-debt", false, "with --fix, route debt too and remove its entries")
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "with --fix, print the edit and write nothing")
}

func (f fixFlags) validate(format report.Format) error {
	switch {
	case f.dryRun && !f.fix:
		return errors.New("--dry-run goes with --fix; check alone writes nothing")
	case f.debt && !f.fix:
		return errors.New("--include-debt goes with --fix")
	case f.dryRun && format.String() != "text":
		return errors.New("--fix --dry-run prints a diff, and has no other format")
	}
	return nil
}

// fix makes the edits, or prints them as a unified diff. Its messages go to
// standard error, which leaves standard output to the diff or the format.
func (a *app) fix(ctx context.Context, r *site.Report, f fixFlags, opts scan.Options) (changed bool, err error) {
	plan, err := fix.NewPlan(ctx, r, fix.Options{Dir: a.dir, Env: a.Env, Debt: f.debt})
	if err != nil {
		return false, err
	}
	for _, left := range plan.Refusals {
		fmt.Fprintf(a.Stderr, "not fixed: %s:%d: %v\n", a.relative(left.Site.File), left.Site.Line, left.Reason)
	}
	view, pruning := approve.View{Dir: a.dir, Command: "destructlint", DryRun: f.dryRun}, &approve.Plan{After: r}
	if f.debt && len(plan.Changes) > 0 {
		opts.Overlay = plan.Overlay()
		if pruning, err = pruneRoutedDebt(ctx, r, opts, view); err != nil {
			return false, err
		}
	}
	if f.dryRun {
		return false, a.previewFixes(plan, pruning.Diff(view))
	}
	if err := ctx.Err(); err != nil { // an interrupted command writes nothing
		return false, err
	}
	for _, c := range plan.Changes {
		if err := c.Write(); err != nil {
			return false, fmt.Errorf("cannot fix %s: %w", a.relative(c.Path), err)
		}
		fmt.Fprintf(a.Stderr, "fixed %s (%d routed to the guard)\n", a.relative(c.Path), len(c.Sites))
	}
	if err := pruning.Write(); err != nil {
		return false, err
	}
	for _, file := range pruning.Files {
		fmt.Fprintf(a.Stderr, "pruned %s (%d no longer debt)\n", a.relative(file.Path()), len(file.Steps))
	}
	return len(plan.Changes) > 0, nil
}

// pruneRoutedDebt plans the removal of the debt whose sites the overlay takes
// away. Those are the calls that it routes, and the calls of their wrappers.
func pruneRoutedDebt(ctx context.Context, before *site.Report, opts scan.Options, view approve.View) (*approve.Plan, error) {
	after, err := scan.Run(ctx, opts)
	if err != nil {
		return nil, err
	}
	type place struct {
		module string
		line   int
	}
	needed := make(map[place]bool)
	for _, s := range after.Sites {
		if e := cmp.Or(s.Entry, s.Former); e != nil {
			needed[place{s.Module, e.Line}] = true
		}
	}
	gone := &site.Report{Modules: before.Modules}
	for _, s := range before.Sites {
		if s.Status == site.Debt && !needed[place{s.Module, s.Entry.Line}] {
			gone.Problems = append(gone.Problems, site.Problem{Kind: site.StaleEntry, File: policyfile.Path(s.Module), Entry: s.Entry})
		}
	}
	if after.Outcome() == site.Failed {
		gone.Problems = after.Problems // which Prune refuses, naming them
	}
	return approve.Prune(gone, view)
}

func (a *app) previewFixes(plan *fix.Plan, policyDiff string) error {
	var out strings.Builder
	for _, c := range plan.Changes {
		name := a.relative(c.Path)
		_, unified, _ := bytes.Cut(diff.Diff("a/"+name, c.Old, "b/"+name, c.New), []byte("\n"))
		out.Write(unified)
	}
	if len(plan.Changes) == 0 {
		fmt.Fprintln(a.Stderr, "No violation has a fix; see [guard.replace].")
	}
	_, err := fmt.Fprint(a.Stdout, out.String(), policyDiff)
	return err
}

func (a *app) relative(path string) string {
	if name, err := filepath.Rel(a.dir, path); err == nil {
		path = name
	}
	return filepath.ToSlash(path)
}
