package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/destructlint/destructlint/internal/census"
	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/source"
)

// scanFlags are the flags of every command that takes a census.
type scanFlags struct {
	platforms, shortcuts string
	tests                bool
	detail               census.Detail // no flag
}

func (f *scanFlags) register(cmd *cobra.Command) {
	f.platforms, f.shortcuts = "all", "auto"
	choiceVar(cmd.Flags(), &f.platforms, "platforms", "read the files of all platforms and build tags, or only of the host", "all", "host")
	cmd.Flags().BoolVar(&f.tests, "tests", true, "read test files; --tests=false leaves them out")
	choiceVar(cmd.Flags(), &f.shortcuts, "shortcuts", "skip bodies that can hold no site; auto does so in large modules", "auto", "on", "off")
}

// scanOptions turns flags and arguments into the options of a scan.
func (a *app) scanOptions(f scanFlags, patterns []string) scan.Options {
	return scan.Options{
		Dir: a.dir, Env: a.Env, Patterns: patterns,
		HostOnly: f.platforms == "host", NoTests: !f.tests, Whole: f.shortcuts == "off", Shortcuts: f.shortcuts == "on", Detail: f.detail,
	}
}

// scan takes the census, showing progress if it takes long.
func (a *app) scan(ctx context.Context, f scanFlags, patterns []string) (*site.Report, error) {
	opts := a.scanOptions(f, patterns)
	progress := a.startProgress()
	defer progress.stop()
	opts.Progress = progress.set
	return scan.Run(ctx, opts)
}

func (a *app) reportOptions(format report.Format) report.Options {
	return report.Options{
		Format: format, Dir: a.dir, Root: report.RepositoryRoot(a.dir), Chdir: a.chdir,
		Color: a.useColor(), Width: a.width(), Version: version(), Source: source.Files{}.Lines,
	}
}
