package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/destructlint/destructlint/internal/approve"
	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/scan"
)

func (a *app) initCommand() *cobra.Command {
	var flags editFlags
	var add bool
	var only filter
	cmd := &cobra.Command{
		Use:   "init [packages]",
		Short: "Adopt a codebase, with today's violations as debt",
		Long: `Init writes destructlint.toml beside each go.mod, with a [[debt]] entry for every
violation, so that the gate is green today and red for the next new site.

It keeps the settings of a policy that has no entries yet, and refuses one that
has. After you enable a rule, --add --rule inherits the sites of that rule.`,
		Example: `  destructlint init
  destructlint init --dry-run
  destructlint init --add --rule fs.overwrite`,
		RunE: func(cmd *cobra.Command, patterns []string) error {
			if add != (len(only.rules) > 0) {
				return errors.New("--add and --rule go together, as in: destructlint init --add --rule fs.overwrite")
			}
			if add {
				_, err := a.edit(cmd, flags, patterns, inheriting(only))
				return err
			}
			plan, err := a.edit(cmd, flags, patterns, approve.Init)
			if err != nil || flags.dryRun || flags.format == report.JSON {
				return err
			}
			return a.brief(plan.After)
		},
	}
	flags.register(cmd)
	cmd.Flags().BoolVar(&add, "add", false, "add debt to a policy that has entries; needs --rule")
	cmd.Flags().StringSliceVar(&only.rules, "rule", nil, "the `rules` or families whose violations --add inherits")
	return cmd
}

// inheriting is the planner of "init --add".
func inheriting(only filter) planner {
	return func(scanner approve.Scanner, v approve.View) (*approve.Plan, error) {
		r, err := scanner(func(o *scan.Options) { o.Infer = true })
		if err == nil {
			err = only.validate(r.Modules)
		}
		if err != nil {
			return nil, err
		}
		return approve.Inherit(r, scanner, only.rules, v)
	}
}
