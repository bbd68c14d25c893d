package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

func (a *app) listCommand() *cobra.Command {
	var flags scanFlags
	var format report.Format
	var only filter
	cmd := &cobra.Command{
		Use:   "list [packages]",
		Short: "Show every site with its status",
		Long:  "List prints the whole census. It exits 0 even with violations, and 2 if some code\ncannot be read.",
		Example: `  destructlint list --status debt
  destructlint list --rule 'git.*' --format json`,
		RunE: func(cmd *cobra.Command, patterns []string) error {
			if err := textOrJSON(cmd, format); err != nil {
				return err
			}
			r, err := a.scan(cmd.Context(), flags, patterns)
			if err != nil {
				return err
			}
			if err := only.validate(r.Modules); err != nil {
				return err
			}
			if r.Outcome() == site.Failed {
				a.outcome = site.Failed
			}
			r.Sites = slices.DeleteFunc(r.Sites, only.rejects)
			return report.List(a.Stdout, r, a.reportOptions(format))
		},
	}
	flags.register(cmd)
	cmd.Flags().Var(&format, "format", "text or json")
	cmd.Flags().StringSliceVar(&only.statuses, "status", nil, "only sites with these `statuses`")
	cmd.Flags().StringSliceVar(&only.rules, "rule", nil, "only sites of these `rules` or families")
	return cmd
}

func textOrJSON(cmd *cobra.Command, format report.Format) error {
	if name := format.String(); name != "text" && name != "json" {
		return fmt.Errorf("%s has no %s format; use text or json", cmd.Name(), name)
	}
	return nil
}

// A filter picks sites. An empty list picks all.
type filter struct{ statuses, rules []string }

func (f filter) rejects(s site.Site) bool {
	return len(f.statuses) > 0 && !slices.Contains(f.statuses, string(s.Status)) ||
		len(f.rules) > 0 && !slices.ContainsFunc(f.rules, s.Rule.Matches)
}

func (f filter) validate(modules []site.Module) error {
	var statuses []string
	for _, status := range site.Statuses() {
		statuses = append(statuses, string(status))
	}
	for _, status := range f.statuses {
		if err := oneOf("status", status, statuses...); err != nil {
			return err
		}
	}
	known := append(ruleNames(), string(rules.Custom)+".*")
	for _, m := range modules {
		for _, sink := range m.Policy.Sinks {
			known = append(known, sink.Rule.Text)
		}
		for _, command := range m.Policy.Commands {
			known = append(known, command.Rule.Text)
		}
	}
	for _, rule := range f.rules {
		if err := oneOf("rule", rule, known...); err != nil {
			return err
		}
	}
	return nil
}

// ruleNames returns the built-in rules and their families.
func ruleNames() []string {
	var names []string
	for _, rule := range rules.All() {
		names = append(names, string(rule.ID), string(rule.ID.Family())+".*")
	}
	return names
}
