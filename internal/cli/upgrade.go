package cli

import (
	"github.com/spf13/cobra"

	"github.com/destructlint/destructlint/internal/approve"
)

func (a *app) upgradeCommand() *cobra.Command {
	var flags editFlags
	cmd := &cobra.Command{
		Use:   "upgrade [packages]",
		Short: "Take the policy from version 1 to version 2",
		Long: `Upgrade gives each entry a version 2 pin, and keeps its reason, owner, expiry and
comments. It lists the entries that are no longer needed and drops them. Sites
that only version 2 knows become debt.

The gate must be green first. A policy of version 2 is left as it is.`,
		Example: `  destructlint upgrade --dry-run
  destructlint upgrade`,
		RunE: func(cmd *cobra.Command, patterns []string) error {
			_, err := a.edit(cmd, flags, patterns, approve.Upgrade)
			return err
		},
	}
	flags.register(cmd)
	return cmd
}
