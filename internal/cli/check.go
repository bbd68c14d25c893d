package cli

import (
	"github.com/spf13/cobra"

	"github.com/destructlint/destructlint/internal/census"
	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/site"
)

func (a *app) checkCommand() *cobra.Command {
	var flags scanFlags
	var format report.Format
	var mend fixFlags
	cmd := &cobra.Command{
		Use:   "check [packages]",
		Short: "Fail if any site is a violation",
		Long: `Check is the gate. It exits 1 while any site is a violation, or the policy has a
stale or expired entry. It exits 2 if some code or the policy cannot be read.`,
		Example: `  destructlint check
  destructlint check --platforms host ./internal/...
  destructlint check --format sarif > destructlint.sarif
  destructlint check --fix --dry-run`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, patterns []string) error {
			if err := mend.validate(format); err != nil {
				return err
			}
			if format != report.JSON {
				flags.detail = census.Brief
			}
			r, err := a.scan(cmd.Context(), flags, patterns)
			if err != nil {
				return err
			}
			if mend.fix && r.Outcome() != site.Failed {
				changed, err := a.fix(cmd.Context(), r, mend, a.scanOptions(flags, patterns))
				if err == nil && changed {
					r, err = a.scan(cmd.Context(), flags, patterns)
				}
				if err != nil {
					return err
				}
				if mend.dryRun {
					a.outcome = r.Outcome()
					return nil
				}
			}
			a.outcome = r.Outcome()
			return report.Check(a.Stdout, r, a.reportOptions(format))
		},
	}
	flags.register(cmd)
	mend.register(cmd)
	cmd.Flags().Var(&format, "format", "text, json, sarif, github, gitlab or markdown")
	return cmd
}
