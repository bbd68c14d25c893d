package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/judge"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

// comparePolicies finds the loosenings outside the entries. It goes by what the
// policies mean, so that a respelling, such as a family for its rules, is none.
func (m *module) comparePolicies() {
	m.compareVersions()
	m.compareRules()
	m.compareScope()
	m.compareGuard()
	m.compareChecks()
	m.compareRouting()
	m.compareDefinitions()
	m.compareInferred()
	m.compareDisposables()
}

func (m *module) loosen(kind LooseningKind, line int, format string, args ...any) {
	m.result.Loosenings = append(m.result.Loosenings, Loosening{
		Kind: kind, Message: fmt.Sprintf(format, args...), File: m.policyFile(), Line: line,
	})
}

func (m *module) note(format string, args ...any) {
	m.result.Notes = append(m.result.Notes, fmt.Sprintf(format, args...))
}

func (m *module) compareVersions() {
	if m.After.Policy.Version < m.Before.Policy.Version {
		m.loosen(VersionLowered, 0, "the policy goes back to version 1, which has fewer rules and does not judge the callers that decide")
	}
}

func (m *module) compareRules() {
	before, after := *m.Before.Policy, *m.After.Policy
	before.Version = min(before.Version, after.Version) // a lower version is told once, and not rule by rule
	off := slices.DeleteFunc(ruleNames(m.Before.Policy), func(rule string) bool {
		// A custom rule that is gone altogether is told as a removed sink or command.
		return !before.Enforces(rule) || after.Enforces(rule) || !slices.Contains(ruleNames(m.After.Policy), rule)
	})
	for _, name := range after.Rules.Disable {
		n := len(off)
		if off = slices.DeleteFunc(off, func(rule string) bool { return rules.ID(rule).Matches(name.Text) }); len(off) < n {
			m.loosen(RuleDisabled, name.Line, "%s is disabled%s", name.Text,
				m.freed(func(s *site.Site) bool { return s.Rule.Matches(name.Text) && !after.Enforces(string(s.Rule)) }))
		}
	}
	for _, rule := range off {
		m.loosen(RuleDisabled, 0, "%s is no longer enabled", rule)
	}
	if before.Rules.NoProofs && !after.Rules.NoProofs {
		m.loosen(ProofsEnabled, 0, "rules.proofs is on again, so a proven site needs no entry")
	}
}

// freed is a clause that counts the sites which needed an entry in the base
// and are now spared.
func (m *module) freed(spared func(*site.Site) bool) string {
	n := 0
	for _, s := range m.old {
		if s.Status.Rank() >= site.Allowed.Rank() && spared(s) {
			n++
		}
	}
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(", which takes %d of the existing sites out of the gate", n)
}

// ruleNames returns the built-in rules and those that p defines.
func ruleNames(p *allowlist.Policy) []string {
	var names []string
	for _, rule := range rules.All() {
		names = append(names, string(rule.ID))
	}
	for _, sink := range p.Sinks {
		names = append(names, sink.Rule.Text)
	}
	for _, command := range p.Commands {
		names = append(names, command.Rule.Text)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (m *module) compareScope() {
	before, after := m.Before.Policy, m.After.Policy
	if before.Rules.Tests && !after.Rules.Tests {
		m.loosen(TestsExempted, 0, "rules.tests is turned off, so tests may destroy without an entry")
	}
	for _, name := range beyond(after.Rules.TestPackages, m.respelt(before.Rules.TestPackages)) {
		m.loosen(TestsExempted, name.Line, "%s now counts as test code", name.Text)
	}
	for _, now := range after.Exclude {
		if !slices.ContainsFunc(before.Exclude, func(old allowlist.Exclusion) bool { return old.File.Text == now.File.Text }) {
			m.loosen(FileExcluded, now.File.Line, "%s is excluded from the census, because: %s", now.File.Text, now.Reason)
		}
	}
}

func (m *module) compareGuard() {
	before, after := m.Before.Policy.Guard, m.After.Policy.Guard
	packages := m.respelt(before.Packages)
	for _, name := range beyond(after.Packages, packages) {
		m.loosen(GuardGrown, name.Line, "%s joins the guard, where code may destroy without an entry", name.Text)
	}
	for _, name := range after.Functions {
		named := func(old allowlist.Name) bool { return sameFunc(old.Text, name.Text) }
		if pkg, _ := splitFunc(name.Text); !covers(packages, pkg) && !slices.ContainsFunc(m.respelt(before.Functions), named) {
			m.loosen(GuardGrown, name.Line, "%s joins the guard, where code may destroy without an entry", name.Text)
		}
	}
	for _, name := range beyond(m.respelt(before.Never), after.Never) {
		m.loosen(NeverShrunk, 0, "guard.never no longer holds all of %s, so entries may approve sites there", name.Text)
	}
}

func (m *module) compareChecks() {
	before := slices.Clone(m.Before.Policy.Guard.Checks)
	for i := range before {
		before[i].Func.Text = m.respell(before[i].Func.Text)
	}
	for _, check := range m.After.Policy.Guard.Checks {
		var wider []string
		for _, pattern := range check.Rules {
			if !trusts(before, check.Func.Text, pattern.Text) {
				wider = append(wider, pattern.Text)
			}
		}
		if len(wider) > 0 {
			m.loosen(CheckTrusted, check.Func.Line, "passing %s now clears a site of %s", check.Func.Text, strings.Join(wider, ", "))
		}
	}
}

// trusts reports whether the checks let function clear a rule or a whole family.
func trusts(checks []allowlist.Check, function, pattern string) bool {
	return slices.ContainsFunc(checks, func(c allowlist.Check) bool {
		return sameFunc(c.Func.Text, function) &&
			slices.ContainsFunc(c.Rules, func(n allowlist.Name) bool { return rules.ID(pattern).Matches(n.Text) })
	})
}

func (m *module) compareRouting() {
	before, after := m.Before.Policy.Guard.Routed, m.After.Policy.Guard.Routed
	switch {
	case before == nil:
	case after == nil:
		m.loosen(RoutedShrunk, 0, "guard.routed is removed, so any package may start or stop calling the guard")
	default:
		for _, name := range beyond(m.respelt(before.Packages), after.Packages) {
			m.loosen(RoutedShrunk, after.Line, "guard.routed no longer holds %s, which may stop calling the guard", name.Text)
		}
		for _, name := range beyond(after.Packages, m.respelt(before.Packages)) {
			m.note("%s joins guard.routed: it now calls the guard", name.Text)
		}
	}
}

func (m *module) compareDefinitions() {
	for _, old := range m.Before.Policy.Sinks {
		old.Func.Text = m.respell(old.Func.Text)
		// One that is marked as inferred would be the next "infer"'s to remove.
		kept := slices.DeleteFunc(slices.Clone(m.After.Policy.Sinks), func(now allowlist.Sink) bool { return now.Inferred || !sameSink(old, now) })
		switch {
		case old.Inferred:
		case len(kept) == 0:
			m.loosen(SinkRemoved, 0, "%s is no longer a sink of %s", old.Func.Text, old.Rule.Text)
		case !slices.ContainsFunc(kept, func(now allowlist.Sink) bool {
			return judge.SinkCovers(now, old) && (old.Targets != "" || now.Targets == "")
		}):
			m.loosen(SinkRemoved, kept[0].Func.Line, "%s is a sink of %s for fewer calls or arguments", old.Func.Text, old.Rule.Text)
		}
	}
	for _, old := range m.Before.Policy.Commands {
		// Fewer words match every command line that more words did.
		if !slices.ContainsFunc(m.After.Policy.Commands, func(now allowlist.Command) bool {
			return now.Rule.Text == old.Rule.Text && slices.Equal(now.Words, old.Words[:min(len(now.Words), len(old.Words))])
		}) {
			m.loosen(CommandRemoved, 0, "%q is no longer a command of %s", strings.Join(old.Words, " "), old.Rule.Text)
		}
	}
}
