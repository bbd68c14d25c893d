package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/review"
	"github.com/destructlint/destructlint/internal/site"
)

func (a *app) reviewCommand() *cobra.Command {
	var flags scanFlags
	var only filter
	cmd := &cobra.Command{
		Use:   "review [packages]",
		Short: "Go through the debt and the violations, the gravest first",
		Long: `Review shows one unreviewed site at a time, with what it destroys and where that
comes from. One key approves it with a reason, reuses the last reason, declares
its directory disposable, opens your editor, or skips it. Each decision is saved
at once, so you can stop at any time.

It needs a terminal. In a script, use "destructlint allow".`,
		Example: `  destructlint review
  destructlint review --risk high
  destructlint review --status violation ./internal/store`,
		RunE: func(cmd *cobra.Command, patterns []string) error {
			if err := only.validateWords(); err != nil {
				return err
			}
			out, _ := a.Stdout.(*os.File)
			if !term.IsTerminal(int(a.Stdin.Fd())) || !term.IsTerminal(int(out.Fd())) {
				return errors.New(`review needs a terminal; without one, approve a site with: destructlint allow FILE:LINE --reason "…"`)
			}
			return review.Run(cmd.Context(), review.Options{
				In: a.Stdin, Out: out, Env: a.Env, Getenv: a.getenv, View: a.view(), Style: a.reportOptions(report.Text),
				Wanted: func(s *site.Site) bool { return !only.rejects(*s) },
				Scan: func() (*site.Report, error) {
					r, err := a.scan(cmd.Context(), flags, patterns)
					if err != nil {
						return nil, err
					}
					return r, only.validate(r.Modules)
				},
			})
		},
	}
	flags.register(cmd)
	only.register(cmd)
	return cmd
}
