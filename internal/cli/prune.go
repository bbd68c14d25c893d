package cli

import (
	"github.com/spf13/cobra"

	"github.com/destructlint/destructlint/internal/approve"
)

func (a *app) pruneCommand() *cobra.Command {
	var flags editFlags
	cmd := &cobra.Command{
		Use:   "prune [packages]",
		Short: "Remove stale entries from the policy",
		Long: `Prune removes the entries that check calls stale, and never adds one. A narrowed
run removes no entry whose code it did not read.

The entry of a site that has changed is stale too. To keep its reason, run
"destructlint allow FILE:LINE --repin" first.`,
		Example: `  destructlint prune
  destructlint prune --dry-run`,
		RunE: func(cmd *cobra.Command, patterns []string) error {
			return a.edit(cmd, flags, patterns, approve.Prune)
		},
	}
	flags.register(cmd)
	return cmd
}
