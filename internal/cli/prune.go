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
		Long: `Prune removes the entries and declarations that check calls stale or no longer
needed, and never adds one. A narrowed run removes no entry whose code it did
not read.

The entry of a site that has changed is stale too. To keep its reason, run
"destructlint allow FILE:LINE --repin" first.`,
		Example: `  destructlint prune
  destructlint prune --dry-run`,
		RunE: func(cmd *cobra.Command, patterns []string) error {
			_, err := a.edit(cmd, flags, patterns, fromCensus(approve.Prune))
			return err
		},
	}
	flags.register(cmd)
	return cmd
}
