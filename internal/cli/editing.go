package cli

import (
	"fmt"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/syntax"

	"github.com/destructlint/destructlint/internal/approve"
	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

// editFlags are the flags of every command that edits the policy.
type editFlags struct {
	scanFlags
	dryRun bool
	format report.Format
}

func (f *editFlags) register(cmd *cobra.Command) {
	f.scanFlags.register(cmd)
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "print the edit as a unified diff, and write nothing")
	cmd.Flags().Var(&f.format, "format", "text or json")
}

// A planner decides on an edit.
type planner func(approve.Scanner, approve.View) (*approve.Plan, error)

// fromCensus is the planner for an edit that needs only the census as it stands.
func fromCensus(planFor func(*site.Report, approve.View) (*approve.Plan, error)) planner {
	return func(scanner approve.Scanner, v approve.View) (*approve.Plan, error) {
		r, err := scanner(func(*scan.Options) {})
		if err != nil {
			return nil, err
		}
		return planFor(r, v)
	}
}

// edit makes the planned edit and says what it was.
func (a *app) edit(cmd *cobra.Command, f editFlags, patterns []string, planFor planner) (*approve.Plan, error) {
	if err := textOrJSON(cmd, f.format); err != nil {
		return nil, err
	}
	view := a.view()
	view.DryRun = f.dryRun
	progress := a.startProgress()
	plan, err := planFor(func(adjust func(*scan.Options)) (*site.Report, error) {
		opts := a.scanOptions(f.scanFlags, patterns)
		opts.Progress = progress.set
		adjust(&opts)
		return scan.Run(cmd.Context(), opts)
	}, view)
	progress.stop()
	if err == nil {
		err = cmd.Context().Err() // an interrupted command writes nothing
	}
	if err == nil && !f.dryRun {
		err = plan.Write()
	}
	if err != nil {
		return nil, err
	}
	return plan, a.showPlan(plan, view, f.format)
}

func (a *app) view() approve.View {
	view := approve.View{Dir: a.dir, Command: "destructlint"}
	if dir, err := syntax.Quote(a.chdir, syntax.LangBash); err == nil && a.chdir != "" {
		view.Command += " -C " + dir
	}
	return view
}

func (a *app) showPlan(plan *approve.Plan, view approve.View, format report.Format) (err error) {
	switch {
	case format == report.JSON:
		err = plan.WriteJSON(a.Stdout, view)
	case view.DryRun:
		// Standard output holds only the diff, so that patch can read it.
		_, err = fmt.Fprint(a.Stdout, plan.Diff(view))
		fmt.Fprint(a.Stderr, plan.Summary(view))
	default:
		_, err = fmt.Fprint(a.Stdout, plan.Summary(view))
	}
	return err
}
