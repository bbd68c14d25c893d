package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/triage"
)

// listFlags say which sites list shows, and how.
type listFlags struct {
	filter
	format, sort string
	groupBy      triage.Key
	all          bool
}

func (a *app) listCommand() *cobra.Command {
	var flags scanFlags
	var list listFlags
	cmd := &cobra.Command{
		Use:   "list [packages]",
		Short: "Show every site with its status",
		Long: `List prints the census. On a terminal the gravest sites come first, and those that
are off or proven are left out. Piped text and JSON hold every site, in the order
of the source.

It exits 0 even with violations, and 2 if some code cannot be read.`,
		Example: `  destructlint list --risk high --status debt
  destructlint list --group-by target
  destructlint list --rule 'git.*' --format json
  destructlint list --format html > sites.html`,
		RunE: func(cmd *cobra.Command, patterns []string) error {
			terminal := a.isTerminal(a.Stdout)
			if err := cmp.Or(list.validateFormat(terminal), list.validateWords()); err != nil {
				return err
			}
			r, err := a.scan(cmd.Context(), flags, patterns)
			if err != nil {
				return err
			}
			if err := list.validate(r.Modules); err != nil {
				return err
			}
			if r.Outcome() == site.Failed {
				a.outcome = site.Failed
			}
			r.Sites = slices.DeleteFunc(r.Sites, list.rejects)
			return report.List(a.Stdout, r, list.layout(terminal), a.reportOptions(report.Format(list.format)))
		},
	}
	flags.register(cmd)
	list.register(cmd)
	cmd.Flags().StringVar(&list.format, "format", string(report.Text), "the `format`: text, json or html")
	cmd.Flags().BoolVar(&list.all, "all", false, "on a terminal, also show the sites that are off or proven")
	choiceVar(cmd.Flags(), &list.sort, "sort", "put the gravest sites first, or keep the order of the source", "risk", "file")
	choiceVar(cmd.Flags(), &list.groupBy, "group-by", "put together the sites that have this in common",
		string(triage.ByTarget), string(triage.ByPackage), string(triage.ByRule))
	return cmd
}

func (f listFlags) validateFormat(terminal bool) error {
	switch format := report.Format(f.format); {
	case format == report.Text || format == report.JSON:
		return nil
	case format != report.HTML:
		return fmt.Errorf("list has no %s format; use text or json, or html for a page", format)
	case f.sort != "" || f.groupBy != "":
		return errors.New("the page has its own order and groups, so --format html goes with neither --sort nor --group-by")
	case terminal:
		return errors.New("the page is for a browser; save it, as in: destructlint list --format html > sites.html")
	}
	return nil
}

func (f listFlags) layout(terminal bool) report.Layout {
	forPeople := terminal && report.Format(f.format) == report.Text
	return report.Layout{
		GravestFirst: f.sort == "risk" || f.sort == "" && (forPeople || f.groupBy != ""),
		GroupBy:      f.groupBy,
		OmitQuiet:    forPeople && !f.all && len(f.statuses) == 0,
	}
}

func textOrJSON(cmd *cobra.Command, format report.Format) error {
	if name := format.String(); name != "text" && name != "json" {
		return fmt.Errorf("%s has no %s format; use text or json", cmd.Name(), name)
	}
	return nil
}
