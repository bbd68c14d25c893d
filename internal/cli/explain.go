package cli

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/rules"
)

func (a *app) explainCommand() *cobra.Command {
	var format report.Format
	cmd := &cobra.Command{
		Use:   "explain [RULE]",
		Short: "Describe a rule, or list all rules",
		Example: `  destructlint explain
  destructlint explain git.reset-hard
  destructlint explain 'hazard.*' --format json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := textOrJSON(cmd, format); err != nil {
				return err
			}
			chosen, err := chooseRules(args)
			switch {
			case err != nil:
				return err
			case format.String() == "json":
				return a.explainJSON(chosen)
			case len(chosen) == 1:
				_, err = fmt.Fprint(a.Stdout, chosen[0].Text())
			default:
				_, err = fmt.Fprint(a.Stdout, rules.Index(chosen))
			}
			return err
		},
	}
	cmd.Flags().Var(&format, "format", "text or json")
	return cmd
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
