// Package hazard finds known data-loss bugs among the destructive operations of
// a declaration. Each check is one function in a file of its own, which returns
// a message, or "" if the site does not have the bug.
//
// A hazard is a claim of a bug, so where a check cannot tell, it stays silent.
// The site itself is still in the census.
package hazard

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/decision"
	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/provenance"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/shape"
)

// A Finding is an effect whose Rule is the hazard that it has.
type Finding struct {
	effect.Effect
	Message string // what would be lost

	// Steps lead from the cause to the site.
	Steps []shape.Step

	// Wider says that the rule of policy version 1 did not cover this kind of finding.
	Wider bool
}

// A Finder applies the hazard rules to the declarations of one World.
type Finder struct {
	world     *flow.World
	decisions *decision.Analysis
	effectsOf func(*flow.Decl) []effect.Effect
	flags     map[*flow.Package][]*types.Var // bound to a dry-run flag
	fillers   flow.Summaries[fill]
	loaders   flow.Summaries[shape.Shape]
}

// NewFinder returns a Finder. effectsOf gives the effects of any declaration.
func NewFinder(w *flow.World, decisions *decision.Analysis, effectsOf func(*flow.Decl) []effect.Effect) *Finder {
	return &Finder{
		world: w, decisions: decisions, effectsOf: effectsOf, flags: make(map[*flow.Package][]*types.Var),
		fillers: flow.Summaries[fill]{World: w, Lattice: flow.Lattice[fill]{
			Equal: func(a, b fill) bool { return a == b },
		}},
		loaders: flow.Summaries[shape.Shape]{World: w, Lattice: provenance.Shapes()},
	}
}

// A check finds one kind of bug. A rule may have several.
type check struct {
	rule  rules.ID
	apply func(*site) string
}

// directChecks need an effect that names its targets itself.
func directChecks() []check {
	return []check{
		{rules.SharedRoot, sharedRoot},
		{rules.ParentDir, parentDir},
		{rules.UncheckedName, uncheckedName},
		{rules.EmptyBase, emptyBase},
		{rules.LexicalContainment, lexicalContainment},
		{rules.BarePrefix, barePrefix},
		{rules.FollowsLink, replacesDanglingLink},
		{rules.FollowsLink, deletesLinkTarget},
		{rules.FollowsLink, descendsByStat},
		{rules.DestroyFirst, destroyFirst},
		{rules.ForeignCleanup, foreignCleanup},
		{rules.ForcedFallback, forcedFallback},
		{rules.FailOpen, writesBack},
		{rules.FailOpen, failOpen},
		{rules.DryRun, dryRun},
		{rules.FalseReport, falseReport},
	}
}

// decisionChecks came with policy version 2. They also apply to a call that destroys
// some calls below.
func decisionChecks() []check {
	return []check{
		{rules.UncheckedName, uncheckedArgument},
		{rules.FailOpen, indirectly(failOpen)},
		{rules.ForcedFallback, indirectly(forcedFallback)},
		{rules.DestroyFirst, deletedBeforeRefill},
		{rules.DestroyFirst, emptiedInPlace},
		{rules.DestroyFirst, sourceDeletedEarly},
		{rules.ForeignCleanup, cleanupOfExisting},
		{rules.IgnoredCheck, ignoredCheck},
		{rules.UnreadSwitch, unreadForce},
		{rules.UnreadSwitch, unreadDryRunFlag},
		{rules.UntrackedReset, untrackedReset},
		{rules.OpenPrefix, openPrefix},
		{rules.EmptyFilter, emptyFilter},
		{rules.SharedFlush, sharedFlush},
		{rules.AllNamespaces, allNamespaces},
	}
}

// indirectly applies a direct check to the calls that it has not seen.
func indirectly(apply func(*site) string) func(*site) string {
	return func(s *site) string {
		if isDirect(s.Effect) {
			return ""
		}
		return apply(s)
	}
}

// A Policy is what the user's policy says of the hazard rules.
type Policy struct {
	Version int
	Wants   func(rules.ID) bool // the rule is applied
	Advises func(rules.ID) bool // its findings need no entry
}

// Find returns the hazards of b: at most one of each rule for each node, and from
// version 2 on one for each cause.
func (f *Finder) Find(b *flow.Body, policy Policy) []Finding {
	version, effects := policy.Version, f.effectsOf(b.Decl)
	mayWriteBack := version >= 2 && MayWriteBack(b.Text)
	saves := version >= 2 && f.callsSaver(b)
	if len(effects) == 0 && !mayWriteBack && !saves && !slices.ContainsFunc(b.Text.Identifiers(), Triggers) || b.IR() == nil {
		return nil
	}
	if version >= 2 && !b.File.Test && helpsTests(b) {
		return nil
	}
	fn := f.function(b, effects)
	fn.strict = version >= 2
	var found []Finding
	for _, e := range effects {
		// A delete of all rows is uncertain if a key may be zero, which is itself a hazard.
		if e.Proven || e.At == nil || !e.Certain && e.Rule != rules.SQLDeleteAll {
			continue
		}
		s := &site{function: fn, Effect: e}
		if isDirect(e) && e.Certain {
			found = s.apply(directChecks(), policy, false, found)
		}
		found = s.apply(decisionChecks(), policy, true, found)
	}
	if policy.Wants(rules.DryRun) {
		found = append(found, dryRunThroughHelpers(fn)...)
	}
	found = slices.DeleteFunc(found, func(finding Finding) bool { return fn.core.IsRuledOutByCallers(finding.At) })
	if version < 2 {
		return found
	}
	if mayWriteBack {
		found = append(found, writesBackThroughHelpers(fn)...)
	}
	if saves {
		found = append(found, savesAfterFailedLoad(fn)...)
	}
	return onePerCause(found)
}

// helpsTests reports whether b's file imports testify, although it is no test itself.
func helpsTests(b *flow.Body) bool {
	return slices.ContainsFunc(b.Imports, func(spec *ast.ImportSpec) bool { return strings.Contains(spec.Path.Value, "stretchr/testify") })
}

func isDirect(e effect.Effect) bool { return e.Inner == nil || len(e.Targets) > 0 }

// apply adds the findings of the checks to those that there are.
func (s *site) apply(checks []check, policy Policy, wider bool, found []Finding) []Finding {
	for _, c := range checks {
		if !policy.Wants(c.rule) || slices.ContainsFunc(found, func(told Finding) bool { return told.Node == s.Node && told.Rule == c.rule }) {
			continue
		}
		s.witness, s.isAdvice = witness{wider: wider}, policy.Advises(c.rule)
		if message := c.apply(s); message != "" {
			found = append(found, s.finding(c.rule, message))
		}
	}
	return found
}

// onePerCause keeps the first of the findings that one change would mend: those of
// a rule that have the same cause or the same message.
func onePerCause(found []Finding) (kept []Finding) {
	for _, f := range found {
		if !slices.ContainsFunc(kept, func(first Finding) bool {
			return first.Rule == f.Rule && (first.Steps[0] == f.Steps[0] || first.Message == f.Message)
		}) {
			kept = append(kept, f)
		}
	}
	return kept
}

// Summarize computes every summary of obj that another package may ask for.
func (f *Finder) Summarize(obj types.Object) {
	if !obj.Exported() {
		return
	}
	f.decisions.ExportTrials(obj)
	f.summarizeDryRun(obj)
	if fn, ok := obj.(*types.Func); ok {
		f.isLinkAware(fn)
		f.loadedBy(fn)
		f.decodersOf(fn)
		f.isSaver(fn)
		f.escapesOf(fn)
		f.gitWordsOf(fn)
		for i, param := range flow.Params(fn.Signature()) {
			if flow.IsString(param.Type()) {
				f.fillOfParameter(fn, i)
			}
		}
	}
}

// Triggers reports whether a declaration that mentions the identifier may have
// a hazard even though it has no effect of its own.
func Triggers(identifier string) bool { return isDryRunName(identifier) || isFlagReader(identifier) }
