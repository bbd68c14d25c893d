package census

import (
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/calls"
	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/proof"
	"github.com/destructlint/destructlint/internal/provenance"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

// A scope applies a policy to functions and effects.
type scope struct {
	core       *provenance.Analysis
	importPath string
	policy     *allowlist.Policy
	functions  map[string]bool // of the guard, by canonical name
}

func newScope(policy *allowlist.Policy, importPath string, core *provenance.Analysis) scope {
	s := scope{importPath: importPath, core: core, policy: policy, functions: make(map[string]bool)}
	for _, name := range policy.Guard.Functions {
		s.functions[flow.Canonical(name.Text)] = true
	}
	return s
}

// identifierOf returns the name by which code calls a function of the policy.
func identifierOf(function allowlist.Name) string {
	return function.Text[strings.LastIndex(function.Text, ".")+1:]
}

func covers(patterns []allowlist.Name, importPath string) bool {
	return slices.ContainsFunc(patterns, func(n allowlist.Name) bool { return n.Covers(importPath) })
}

func (s scope) isGuardPackage(pkg *types.Package) bool {
	path := flow.ImportPath(pkg)
	return covers(s.policy.Guard.Packages, path) || path == calls.Library || path == calls.Library+"/gitguard"
}

// IsGuard reports whether the declaration of obj belongs to the guard.
func (s scope) IsGuard(obj types.Object) bool {
	return obj.Pkg() != nil && (s.isGuardPackage(obj.Pkg()) || len(s.functions) > 0 && s.functions[flow.Canonical(flow.Name(obj))])
}

// Settles reports whether e is proven or routed.
func (s scope) Settles(b *flow.Body, e effect.Effect) bool {
	status, _ := s.settle(b, e)
	return status != site.Violation
}

// settle returns proven or routed with the proof, or else violation with the doubt.
func (s scope) settle(b *flow.Body, e effect.Effect) (site.Status, string) {
	why, proven := proof.Prove(s.core.Of(b), e)
	if proven && !s.policy.Rules.NoProofs {
		return site.Proven, why
	} else if proven {
		why = "the policy turns proofs off"
	}
	if len(s.policy.Guard.Checks) == 0 {
		return site.Violation, why
	}
	checks, routed := proof.Route(s.core.Of(b), e, func(fn types.Object) bool { return s.isCheck(fn, e.Rule) })
	if !routed {
		return site.Violation, why
	}
	var names []string
	for _, check := range checks {
		names = append(names, flow.ShortName(check))
	}
	return site.Routed, "checked by " + strings.Join(names, " and ")
}

// isCheck reports whether fn is a check for the rule, or for any if rule is "".
func (s scope) isCheck(fn types.Object, rule rules.ID) bool {
	return slices.ContainsFunc(s.policy.Guard.Checks, func(c allowlist.Check) bool {
		return flow.Canonical(c.Func.Text) == flow.Canonical(flow.Name(fn)) &&
			(rule == "" || slices.ContainsFunc(c.Rules, func(n allowlist.Name) bool { return rule.Matches(n.Text) }))
	})
}

// isTest reports whether b is test code that the policy leaves alone.
func (s scope) isTest(b *flow.Body) bool {
	return !s.policy.Rules.Tests && (b.File.Test || covers(s.policy.Rules.TestPackages, s.importPath))
}

// IsEnforced reports whether the rule is on for b.
func (s scope) IsEnforced(b *flow.Body, rule rules.ID) bool {
	family := rule.Family()
	sparesTests := family == rules.FS || family == rules.Git || family == rules.Shell || family.IsStore() || family == rules.Hazard && s.policy.Version >= 2
	return s.policy.Enforces(string(rule)) && !(s.isTest(b) && sparesTests)
}

// onlyAdvises reports whether the findings of a hazard rule need no entry.
func (s scope) onlyAdvises(id rules.ID) bool {
	rule, _ := rules.Lookup(id)
	return rule.Advice && s.policy.Version >= 2 && !slices.ContainsFunc(s.policy.Rules.Enable, func(n allowlist.Name) bool { return id.Matches(n.Text) })
}

// status decides all that does not depend on entries.
func (s scope) status(b *flow.Body, e effect.Effect) (status site.Status, why string) {
	switch family := e.Rule.Family(); {
	case family != rules.Hazard && s.IsGuard(b.Objects[0]):
		return site.Guard, ""
	case !s.IsEnforced(b, e.Rule):
		return site.Off, ""
	case s.onlyAdvises(e.Rule):
		return site.Advice, ""
	case family == rules.Hazard || family == rules.Guard:
		return site.Violation, ""
	}
	return s.settle(b, e)
}
