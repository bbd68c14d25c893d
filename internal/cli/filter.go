package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

// A filter picks sites. An empty list picks all.
type filter struct{ statuses, rules, risks []string }

func (f *filter) register(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&f.statuses, "status", nil, "only sites with these `statuses`, such as debt,violation")
	cmd.Flags().StringSliceVar(&f.rules, "rule", nil, "only sites of these `rules` or families, such as 'git.*'")
	cmd.Flags().StringSliceVar(&f.risks, "risk", nil, "only sites with these `risks`: high, medium or low")
}

func (f filter) rejects(s site.Site) bool {
	return len(f.statuses) > 0 && !slices.Contains(f.statuses, string(s.Status)) ||
		len(f.risks) > 0 && !slices.Contains(f.risks, string(s.Risk)) ||
		len(f.rules) > 0 && !slices.ContainsFunc(f.rules, s.Rule.Matches)
}

// validateWords refuses what is wrong under any policy, so that no scan is wasted on it.
func (f filter) validateWords() error {
	return errors.Join(allOf("status", f.statuses, site.Statuses()), allOf("risk", f.risks, site.Risks()))
}

// validate refuses a rule that is neither built in nor defined by a policy.
func (f filter) validate(modules []site.Module) error {
	known := append(ruleNames(), string(rules.Custom)+".*")
	for _, m := range modules {
		for _, sink := range m.Policy.Sinks {
			known = append(known, sink.Rule.Text)
		}
		for _, command := range m.Policy.Commands {
			known = append(known, command.Rule.Text)
		}
	}
	return allOf("rule", f.rules, known)
}

// allOf is oneOf for each of the values.
func allOf[T ~string](what string, values []string, choices []T) error {
	words := make([]string, len(choices))
	for i, c := range choices {
		words[i] = string(c)
	}
	for _, value := range values {
		if err := oneOf(what, value, words...); err != nil {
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
