package cli

import (
	"github.com/spf13/cobra"

	"github.com/destructlint/destructlint/internal/approve"
)

func (a *app) inferCommand() *cobra.Command {
	var flags editFlags
	cmd := &cobra.Command{
		Use:   "infer [packages]",
		Short: "Record which interface methods and dependencies destroy",
		Long: `Infer writes a [[sink]] with inferred = true for each interface method whose
implementation destroys, and for each such function of a dependency. go vet and
golangci-lint see one package at a time, and learn of these from the policy.

It replaces the inferred sinks that are there; a narrowed run removes none. The
sites that new sinks reveal are violations, for you to review.`,
		Example: `  destructlint infer
  destructlint infer --dry-run`,
		RunE: func(cmd *cobra.Command, patterns []string) error {
			_, err := a.edit(cmd, flags, patterns, approve.Infer)
			return err
		},
	}
	flags.register(cmd)
	return cmd
}
