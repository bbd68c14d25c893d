package base

import (
	"context"
	"slices"

	"github.com/destructlint/destructlint/internal/approve"
	"github.com/destructlint/destructlint/internal/diff"
	"github.com/destructlint/destructlint/internal/judge"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

func isUpgrade(p diff.Pair) bool {
	return p.Before.Text != nil && p.Before.Policy.Version < p.After.Policy.Version
}

// upgrade does to the base, in memory, what "destructlint upgrade" would have
// done. Whatever still differs from the head is then no part of the upgrade, and
// is shown like any other change. It updates pairs, and returns the new census.
func (c *checkout) upgrade(census *site.Report, pairs []diff.Pair, scanner approve.Scanner) *site.Report {
	if !slices.ContainsFunc(pairs, isUpgrade) {
		return census
	}
	wanted := func(m site.Module) bool {
		return slices.ContainsFunc(pairs, func(p diff.Pair) bool { return isUpgrade(p) && p.Before.Dir == m.Dir })
	}
	plan, err := approve.UpgradeFrom(census, wanted, scanner, approve.View{Dir: c.copyOf(c.root)})
	if err != nil {
		c.note("the base cannot be upgraded, so its entries are compared one by one (%s)", c.firstLine(err.Error()))
		return census
	}
	for i, p := range pairs {
		if j := slices.IndexFunc(plan.After.Modules, func(m site.Module) bool { return m.Dir == p.Before.Dir }); j >= 0 && isUpgrade(p) {
			pairs[i].Before, pairs[i].Upgraded = plan.After.Modules[j], true
		}
	}
	return plan.After
}

// rereadHead takes the head's census again, with its dependencies read, if a policy
// has lost an inferred sink that only they can vouch for.
func rereadHead(ctx context.Context, head *site.Report, pairs []diff.Pair, opts scan.Options) (*site.Report, error) {
	lost := false
	for _, p := range pairs {
		_, removed := judge.InferredChanges(p.Before.Policy.Sinks, p.After.Policy.Sinks)
		for _, s := range removed {
			lost = lost || !judge.IsFirstParty(s, head.Modules)
		}
	}
	if !lost {
		return head, nil
	}
	opts.Infer = true
	head, err := scan.Run(ctx, opts)
	if err != nil {
		return nil, err
	}
	for i, p := range pairs {
		if j := slices.IndexFunc(head.Modules, func(m site.Module) bool { return m.Dir == p.After.Dir }); j >= 0 {
			pairs[i].After = head.Modules[j]
		}
	}
	return head, nil
}
