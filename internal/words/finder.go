// Package words rebuilds command lines from the Go code that assembles them.
//
// An interpreter runs each body on terms, which describe texts, lists and
// structs with their unknown and optional parts. It notes each exit: a value
// that starts a process or leaves for code that may. Package argv then reads
// the lines within those values. Other functions are known only by their
// summaries, which are the same within a package and across packages.
package words

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/argv"
	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/rules"
)

// A Finder finds the destructive command lines of one package under its policy.
type Finder struct {
	world   *flow.World
	custom  []argv.Custom
	version int // of the policy

	fields    map[*types.Var]summary                   // see storedIn
	assigners map[string]map[types.Object][]*flow.Decl // see assigning
	callers   map[*flow.Decl][]*interpreter            // see callersOf
}

// NewFinder returns a Finder for pkg that also knows the custom commands.
func NewFinder(pkg *flow.Package, custom []argv.Custom, version int) *Finder {
	w := pkg.World
	if version >= 2 {
		workspaceOf(w).custom[pkg.Types] = custom
	}
	return &Finder{
		world: w, custom: custom, version: version, fields: make(map[*types.Var]summary),
		assigners: make(map[string]map[types.Object][]*flow.Decl), callers: make(map[*flow.Decl][]*interpreter),
	}
}

// Find returns the destructive command lines whose deciding word b supplies, in
// the order of the source.
func (f *Finder) Find(b *flow.Body) []effect.Effect {
	j := judge(interpret(b), f.custom)
	j.in.space.latest = j
	var effects []effect.Effect
	for _, found := range j.withoutUnrun() {
		if !j.isClaimed(found) {
			effects = append(effects, j.effect(found))
		}
	}
	if f.version >= 2 {
		effects = append(effects, f.indirect(j)...)
	}
	slices.SortStableFunc(effects, func(a, b effect.Effect) int { return cmp.Compare(a.Node.Pos(), b.Node.Pos()) })
	return effects
}

// indirect returns the further commands that the body of direct spells together
// with the words stored in fields, or with the methods behind interfaces. They
// are judged apart, so that those of direct keep their text.
func (f *Finder) indirect(direct *judgment) []effect.Effect {
	in := direct.in
	filler := &fieldFiller{Finder: f, in: in, stored: make(map[id]bool), values: make(map[fieldUse]*term)}
	exits := in.exitsThroughInterfaces()
	for _, e := range in.exits {
		if e.way >= prepared && e.value.has(hasField) && (e.value.has(hasVerb|hasDistinctive) || e.value.anyText(argv.Overrides)) {
			if filled, changed := filler.fill(e); changed {
				exits = append(exits, filled)
			}
		}
	}
	if len(exits) == 0 {
		return nil
	}
	type command struct {
		rule rules.ID
		word id
	}
	known := make(map[command]bool)
	for _, found := range direct.findings {
		known[command{"", found.literals[0].id}], known[command{found.Rule, found.literals[len(found.literals)-1].id}] = true, true
	}
	j := judgeExits(in, exits, f.custom)
	var effects []effect.Effect
	for _, found := range j.findings {
		isKnown := known[command{"", found.literals[0].id}] || known[command{found.Rule, found.literals[len(found.literals)-1].id}]
		isAllStored := !slices.ContainsFunc(found.literals, func(lit *term) bool { return !filler.stored[lit.id] }) // a site where it is stored
		if !isKnown && !isAllStored && slices.ContainsFunc(found.literals, isOwn) {
			effects = append(effects, j.effect(found))
		}
	}
	return effects
}

// Summarize computes what other code needs to know of a function or a
// package-level variable. It reports whether that includes a part of a
// destructive command, so that a user of obj may be a site without a clue of its own.
// If so it also returns a digest of the summary, which holds within this process.
func (f *Finder) Summarize(obj types.Object) (digest string, holdsCommand bool) {
	s := summaryOf(f.world, obj)
	holdsCommand = s.Opens || slices.ContainsFunc(s.Terms, func(t encodedTerm) bool {
		return t.Flags&hasVerb != 0 || t.Op == opLit && len(f.custom) > 0 && argv.CluesIn(t.Text, f.custom)&argv.Verb != 0
	})
	if obj.Exported() && len(s.Terms) > 0 {
		switchesOf(f.world, obj)
	}
	if !holdsCommand {
		return "", false
	}
	return fmt.Sprint(s.shape(), len(claimsOf(f.world, obj))), true
}
