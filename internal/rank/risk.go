package rank

import (
	"slices"

	"github.com/destructlint/destructlint/internal/decision"
	"github.com/destructlint/destructlint/internal/provenance"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/shape"
	"github.com/destructlint/destructlint/internal/site"
)

// An assessment is the risk of losing one alternative of a target.
type assessment struct {
	risk   site.Risk
	why    string
	weight int
}

func (a assessment) outranks(other assessment) bool {
	return a.risk.Rank() > other.risk.Rank() || a.risk == other.risk && a.weight > other.weight
}

func assess(d *decision.Decision, p shape.Path, origin site.Origin) assessment {
	switch family := d.Rule.Family(); {
	case d.Proven || origin == site.Own && d.IsOnFiles():
		return assessment{site.Low, "this run made it", 0}
	case d.Inner != nil && d.IsBulk() && d.IsRollback():
		return assessment{site.Medium, "it undoes a step that has failed, and takes more only if something was there before", 40}
	case family == rules.Git:
		return assessVersionControl(d.Rule, origin)
	case d.Rule == rules.SQLDeleteMany:
		return assessment{site.Medium, "it takes the rows that match a condition", 35}
	case family.IsStore() && d.IsBulk():
		return assessment{site.High, "it can take many records at once", 50}
	case family.IsStore():
		return assessment{site.Medium, "it takes one record", 10}
	case !d.IsOnFiles():
		return assessment{site.Medium, "only the policy knows what it destroys", 20}
	case d.At != nil && d.Function.Timing(d.At) == provenance.Deferred && origin == site.Keyed && !d.IsRollback() && !d.HasOwnTest():
		return assessment{site.Low, "it always goes when its function ends, as scratch space does", 10}
	case d.IsBulk():
		return assessTree(p, origin)
	}
	return assessFile(d, p, origin)
}

func assessVersionControl(rule rules.ID, origin site.Origin) assessment {
	switch {
	case origin == site.Own:
		return assessment{site.Low, "this run made it", 0}
	case slices.Contains([]rules.ID{rules.StashPush, rules.Abort, rules.BranchReset, rules.GitRm}, rule):
		return assessment{site.Medium, "git keeps most of it for a while", 30}
	case slices.Contains([]rules.ID{rules.ResetHard, rules.Clean, rules.CheckoutForce, rules.Restore, rules.WorktreeRemove}, rule):
		return assessment{site.High, "git has no copy of uncommitted work", 70}
	}
	if rule == rules.SparseCheckout {
		return assessment{site.Medium, "it takes only files that git ignores", 25}
	}
	return assessment{site.High, "it can take commits that exist nowhere else", 40}
}

func assessTree(p shape.Path, origin site.Origin) assessment {
	switch {
	case decision.IsRegenerable(p):
		return assessment{site.Medium, "it is a tree, but named as a cache or as scratch space", 20}
	case origin == site.Outside || origin == site.Unknown:
		return assessment{site.High, "it is a whole tree, at a path that the program does not choose", 60}
	}
	return assessment{site.High, "it is a whole tree", 55}
}

func assessFile(d *decision.Decision, p shape.Path, origin site.Origin) assessment {
	_, name, _ := p.Split()
	has := func(flags shape.Flags, parts []shape.Part) bool {
		return slices.ContainsFunc(parts, func(part shape.Part) bool { return part.Flags.Has(flags) })
	}
	inUserDirectory := len(p.Parts) > 0 && p.Parts[0].Flags.Has(shape.FromUser)
	switch {
	case decision.IsTransient(p):
		return assessment{site.Low, "it is named as a file that a program makes anew", 0}
	case decision.IsRegenerable(p) || decision.HasWord(name, "log", "marker", "stamp"):
		return assessment{site.Low, "it is named as a cache, a log or scratch space", 5}
	case origin == site.Outside && inUserDirectory:
		return assessment{site.High, "the user named the file", 30}
	case inUserDirectory && has(shape.Repeated, name.Parts):
		return assessment{site.High, "it takes many files of a directory that the user named", 35}
	case inUserDirectory && len(p.Parts) == 2:
		return assessment{site.High, "it lies in a directory that the user named", 20}
	case has(shape.Repeated, name.Parts):
		return assessment{site.Medium, "it takes many files, one by one", 30}
	case d.Rule == rules.Rename || d.Rule == rules.Overwrite:
		return assessment{site.Medium, "it replaces one file", 10}
	}
	return assessment{site.Medium, "it takes one file", 15}
}

// weightOfCall puts first the sites where a reviewer learns most: the operation itself,
// a call that always forces, and one that nothing guards.
func weightOfCall(d *decision.Decision) (weight int) {
	if d.Inner == nil {
		weight += 15
	}
	if slices.ContainsFunc(d.Switches, provenance.Operand.IsTrue) {
		weight += 10
	}
	if d.IsRollback() {
		weight -= 5
	}
	if !d.Certain {
		weight -= 20
	}
	return weight
}
