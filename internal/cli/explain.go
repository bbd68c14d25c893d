package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/destructlint/destructlint/internal/approve"
	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

func (a *app) explainCommand() *cobra.Command {
	var flags scanFlags
	var format report.Format
	cmd := &cobra.Command{
		Use:   "explain [RULE | FILE:LINE[:COL] [packages]]",
		Short: "Explain a site or a rule, or list all rules",
		Long: `Given a place, explain shows what the site there destroys, where that comes from,
which callers decide it, what an approval covers, and the ways to settle it.
Given a rule, it describes the rule with an example.`,
		Example: `  destructlint explain store/gc.go:41
  destructlint explain git.reset-hard
  destructlint explain 'hazard.*' --format json
  destructlint explain`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := textOrJSON(cmd, format); err != nil {
				return err
			}
			if len(args) == 0 {
				return a.explainRules(nil, format)
			}
			switch place, isPlace := approve.ParsePlace(args[0]); {
			case isPlace:
				r, err := a.scan(cmd.Context(), flags, args[1:])
				if err != nil {
					return err
				}
				return a.explainPlace(r, place, format)
			case strings.Contains(args[0], ".go"):
				return fmt.Errorf("%q is not a place; write FILE:LINE or FILE:LINE:COL", args[0])
			case len(args) > 1:
				return errors.New("explain takes one rule or family at a time")
			}
			return a.explainRules(args, format)
		},
	}
	flags.register(cmd)
	cmd.Flags().Var(&format, "format", "text or json")
	return cmd
}

func (a *app) explainPlace(r *site.Report, place approve.Place, format report.Format) error {
	sites, err := approve.SitesAt(r, place, approve.View{Dir: a.dir})
	if r.Outcome() == site.Failed {
		a.outcome = site.Failed
		if err != nil {
			err = fmt.Errorf("%w\nsome code could not be read; \"destructlint check\" says why", err)
		}
	}
	if err != nil {
		return err
	}
	return report.Explain(a.Stdout, r, sites, a.reportOptions(format))
}

func (a *app) explainRules(args []string, format report.Format) error {
	chosen, err := chooseRules(args)
	switch {
	case err != nil:
	case format == report.JSON:
		err = a.explainJSON(chosen)
	case len(chosen) == 1:
		_, err = fmt.Fprint(a.Stdout, chosen[0].Text())
	default:
		_, err = fmt.Fprint(a.Stdout, rules.Index(chosen))
	}
	return err
}

func chooseRules(args []string) ([]rules.Rule, error) {
	if len(args) == 0 {
		return rules.All(), nil
	}
	if rule, ok := rules.Lookup(rules.ID(args[0])); ok {
		return []rules.Rule{rule}, nil
	}
	chosen := slices.DeleteFunc(rules.All(), func(r rules.Rule) bool { return !r.ID.Matches(args[0]) })
	return chosen, oneOf("rule", args[0], ruleNames()...)
}

func (a *app) explainJSON(chosen []rules.Rule) error {
	type described struct {
		Rule    rules.ID `json:"rule"`
		Default bool     `json:"default"`
		Since   int      `json:"since"`
		Summary string   `json:"summary"`
		Detail  string   `json:"detail"`
		Bad     string   `json:"bad"`
		Good    string   `json:"good"`
		Remedy  string   `json:"remedy"`
	}
	out := struct {
		Version int         `json:"version"`
		Rules   []described `json:"rules"`
	}{Version: 1}
	for _, r := range chosen {
		out.Rules = append(out.Rules, described{r.ID, !r.OptIn, max(r.Since, 1), r.Summary, r.Detail, r.Bad, r.Good, r.Remedy})
	}
	encoder := json.NewEncoder(a.Stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(out)
}
