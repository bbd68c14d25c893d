package cli

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/destructlint/destructlint/internal/census"
	"github.com/destructlint/destructlint/internal/diff"
	"github.com/destructlint/destructlint/internal/diff/base"
	"github.com/destructlint/destructlint/internal/report"
)

func (a *app) diffCommand() *cobra.Command {
	var flags scanFlags
	var format report.Format
	var ref string
	var accept bool
	cmd := &cobra.Command{
		Use:   "diff --base REF [packages]",
		Short: "Show what a change does to the census and the policy",
		Long: `Diff is the gate for a pull request. It compares the work tree with the merge base
of REF and HEAD, and shows new, changed and removed sites, approvals to review,
and changes inside the guard. It changes nothing in the repository.

It exits 1 when check would, and when the change adds debt or loosens the policy.
A new [[allow]] entry passes, and so does a module's first policy.`,
		Example: `  destructlint diff --base origin/main
  destructlint diff --base origin/main --format markdown >> "$GITHUB_STEP_SUMMARY"
  destructlint diff --base origin/main --accept-loosening`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, patterns []string) error {
			if ref == "" {
				return errors.New("diff needs the branch that the change will merge into, as in: destructlint diff --base origin/main")
			}
			if format != report.JSON {
				flags.detail = census.Enforced
			}
			d, err := a.compare(cmd.Context(), ref, flags, patterns)
			if err != nil {
				return err
			}
			d.Accepted = accept
			a.outcome = d.Outcome()
			return report.Diff(a.Stdout, d, a.reportOptions(format))
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&ref, "base", "", "the `ref` that the change will merge into")
	cmd.Flags().BoolVar(&accept, "accept-loosening", false, "pass new debt and a looser policy; violations still fail")
	cmd.Flags().Var(&format, "format", "text, json, sarif, github, gitlab or markdown")
	return cmd
}

func (a *app) compare(ctx context.Context, ref string, f scanFlags, patterns []string) (_ *diff.Result, err error) {
	// Git resolves links in the paths that it gives, so ours must match.
	if a.dir, err = filepath.EvalSymlinks(a.dir); err != nil {
		return nil, err
	}
	opts := a.scanOptions(f, patterns)
	progress := a.startProgress()
	defer progress.stop()
	opts.Progress = progress.set
	return base.Compare(ctx, ref, opts)
}
