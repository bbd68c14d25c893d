package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

// scanFlags are the flags of every command that takes a census.
type scanFlags struct {
	platforms, shortcuts string
	tests                bool
}

func (f *scanFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.platforms, "platforms", "all", "read the files of `all` platforms and build tags, or only of the host")
	cmd.Flags().BoolVar(&f.tests, "tests", true, "read test files; --tests=false leaves them out")
	cmd.Flags().StringVar(&f.shortcuts, "shortcuts", "auto", "skip bodies that can hold no site: on, off, or `auto` for large modules only")
}

// scanOptions turns flags and arguments into the options of a scan.
func (a *app) scanOptions(f scanFlags, patterns []string) (scan.Options, error) {
	if err := oneOf("--platforms", f.platforms, "all", "host"); err != nil {
		return scan.Options{}, err
	}
	if err := oneOf("--shortcuts", f.shortcuts, "auto", "on", "off"); err != nil {
		return scan.Options{}, err
	}
	return scan.Options{
		Dir: a.dir, Env: a.Env, Patterns: patterns,
		HostOnly: f.platforms == "host", NoTests: !f.tests, Whole: f.shortcuts == "off", Sift: f.shortcuts == "on",
	}, nil
}

// scan takes the census, showing progress if it takes long.
func (a *app) scan(ctx context.Context, f scanFlags, patterns []string) (*site.Report, error) {
	opts, err := a.scanOptions(f, patterns)
	if err != nil {
		return nil, err
	}
	progress := a.startProgress()
	defer progress.stop()
	opts.Progress = progress.set
	return scan.Run(ctx, opts)
}

func (a *app) reportOptions(format report.Format) report.Options {
	return report.Options{
		Format: format, Dir: a.dir, Root: report.RepositoryRoot(a.dir), Chdir: a.chdir,
		Color: a.useColor(), Version: version(),
	}
}
