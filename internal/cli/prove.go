package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/selftest"
	"github.com/destructlint/destructlint/internal/site"
)

func (a *app) proveCommand() *cobra.Command {
	var flags scanFlags
	var format report.Format
	cmd := &cobra.Command{
		Use:   "prove [packages]",
		Short: "Show that the gate can fail in this repository",
		Long: `Prove checks that the gate is green, then plants a violation of every enforced rule
and one in every package outside the guard, and drops each entry in turn. Under
version 2 it also approves some planted callers, and changes what they decide. It
exits 1 unless each of those turns the gate red. All of it happens in memory.`,
		Example: `  destructlint prove
  destructlint prove --format json`,
		RunE: func(cmd *cobra.Command, patterns []string) error {
			if err := textOrJSON(cmd, format); err != nil {
				return err
			}
			opts := a.scanOptions(flags, patterns)
			progress := a.startProgress()
			opts.Progress = progress.set
			result, err := selftest.Run(cmd.Context(), opts, scan.Run)
			progress.stop()
			if err != nil {
				return err
			}
			a.outcome = result.Outcome()
			if format.String() == "json" {
				return result.WriteJSON(a.Stdout)
			}
			if result.Tree.Outcome() != site.Clean {
				if err := report.Check(a.Stdout, result.Tree, a.reportOptions(format)); err != nil {
					return err
				}
			}
			_, err = fmt.Fprint(a.Stdout, result.Text())
			return err
		},
	}
	flags.register(cmd)
	cmd.Flags().Var(&format, "format", "text or json")
	return cmd
}
