package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/destructlint/destructlint/internal/approve"
	"github.com/destructlint/destructlint/internal/site"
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
			return a.edit(cmd, flags, patterns, func(r *site.Report, v approve.View) (*approve.Plan, error) {
				if !add {
					return approve.Init(r, v)
				}
				if err := only.validate(r.Modules); err != nil {
					return nil, err
				}
				return approve.Inherit(r, only.rules, v)
			})
		},
	}
	flags.register(cmd)
	cmd.Flags().BoolVar(&add, "add", false, "add debt to a policy that has entries; needs --rule")
	cmd.Flags().StringSliceVar(&only.rules, "rule", nil, "the `rules` or families whose violations --add inherits")
	return cmd
}
