package cli

import (
	"fmt"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/syntax"

	"github.com/destructlint/destructlint/internal/approve"
	"github.com/destructlint/destructlint/internal/report"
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

// A planner decides on the edit for a census.
type planner func(*site.Report, approve.View) (*approve.Plan, error)

// edit takes the census, makes the planned edit and says what it was.
func (a *app) edit(cmd *cobra.Command, f editFlags, patterns []string, planFor planner) error {
	if err := textOrJSON(cmd, f.format); err != nil {
		return err
	}
	r, err := a.scan(cmd.Context(), f.scanFlags, patterns)
	if err != nil {
		return err
	}
	view := approve.View{Dir: a.dir, Command: "destructlint", DryRun: f.dryRun}
	if dir, err := syntax.Quote(a.chdir, syntax.LangBash); err == nil && a.chdir != "" {
		view.Command += " -C " + dir
	}
	plan, err := planFor(r, view)
	if err == nil {
		err = cmd.Context().Err() // an interrupted command writes nothing
	}
	if err == nil && !f.dryRun {
		err = plan.Write()
	}
	if err != nil {
		return err
	}
	return a.showPlan(plan, view, f.format)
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
