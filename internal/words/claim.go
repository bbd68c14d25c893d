package words

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/rules"
)

// claims lists the literals in a declaration's summary that are part of a site
// there, or in a callee. A caller that adds nothing to them is not a site again.
//
// They need no Widen method: each round of a cycle only adds claims, and where one is
// missing the caller is reported too.
type claims []claim

type claim struct {
	ID   id
	Rule rules.ID
}

func claimsOf(w *flow.World, obj types.Object) claims {
	var j *judgment // the same in each round of a cycle
	var literals []*term
	return flow.Summarize(w, obj, func(d *flow.Decl) claims {
		if j == nil {
			j = judged(d)
			_, literals = summarize(j.in, obj)
		}
		var all claims
		for _, f := range j.withoutUnrun() {
			for _, lit := range slices.Concat(f.literals, f.variants) {
				all = append(all, claim{lit.id, f.Rule})
			}
		}
		for _, lit := range literals {
			if lit.from == nil {
				continue
			}
			for _, c := range claimsOf(w, lit.from.obj) {
				if inherited := (claim{lit.id, c.Rule}); c.ID == lit.from.id && !slices.Contains(all, inherited) {
					all = append(all, inherited)
				}
			}
		}
		return all
	})
}

// isClaimed reports whether f is a site of a callee's, and so not one here.
func (j *judgment) isClaimed(f *finding) bool {
	return !slices.ContainsFunc(f.literals, func(lit *term) bool {
		if lit.from == nil {
			return true
		}
		if f.Rule.Family() != rules.Custom {
			return !slices.Contains(claimsOf(j.in.World(), lit.from.obj), claim{lit.from.id, f.Rule})
		}
		// Claims cannot depend on a policy. One function that supplies all the
		// words of a custom command is its site, unless it seemed only to print.
		_, isFunc := underlying(lit.from.obj.Type()).(*types.Signature)
		return !isFunc || lit.expr != f.literals[0].expr || isQuietName(lit.from.obj.Name()) && !f.isIn(lit.expr)
	})
}

// isIn reports whether the command leaves within the call e.
func (f *finding) isIn(e ast.Expr) bool { return f.exit.at != nil && ast.Expr(f.exit.at) == e }

// withoutUnrun returns the findings, but for words that are only returned and that
// no caller runs.
func (j *judgment) withoutUnrun() []*finding {
	if j.run != nil {
		return j.run
	}
	var callers []*judgment
	asked, allInSight := false, false
	j.run = slices.DeleteFunc(slices.Clone(j.findings), func(f *finding) bool {
		if f.exit.way != returned {
			return false
		}
		obj := j.in.Objects[0]
		if isQuietName(obj.Name()) && f.via == "" {
			return true
		}
		if !asked {
			callers, allInSight = j.callers(obj)
			asked = true
		}
		for _, caller := range callers {
			if run := caller.running(obj, f); run != nil {
				f.via = cmp.Or(f.via, run.via)
				return false
			}
		}
		return allInSight
	})
	return j.run
}

// callers judges the callers of an unexported function. They are not all in
// sight if there are none, or if it is used as a value or through an interface.
func (j *judgment) callers(obj types.Object) (callers []*judgment, allInSight bool) {
	if obj.Exported() {
		return nil, false
	}
	for _, d := range j.in.Package.Mentioning(obj.Name()) {
		if d == j.in.Decl || d.Body() == nil || d.File.Test && !j.in.File.Test {
			continue
		}
		calls, others := usesOf(d.Body(), obj)
		if others || calls && (d.Body().Func() == nil || d.File.Constrained) {
			return nil, false
		}
		if calls {
			callers = append(callers, judge(interpretFor(d.Body(), obj), j.custom))
		}
	}
	return callers, len(callers) > 0
}

func usesOf(b *flow.Body, obj types.Object) (calls, others bool) {
	for n := range ast.Preorder(b.Syntax) {
		name, ok := n.(*ast.Ident)
		if !ok || name.Name != obj.Name() {
			continue
		}
		if used := flow.Origin(b.Info.Uses[name]); used != obj {
			others = others || flow.IsInterfaceMethod(used)
			continue
		}
		var fun ast.Node = name
		if sel, ok := b.Parent(name).(*ast.SelectorExpr); ok && sel.Sel == name {
			fun = sel
		}
		call, ok := b.Parent(fun).(*ast.CallExpr)
		isCall := ok && call.Fun == fun
		calls, others = calls || isCall, others || !isCall
	}
	return calls, others
}

// running returns j's finding for the command that obj returns as f, or nil.
func (j *judgment) running(obj types.Object, f *finding) *finding {
	isDecider := func(lit *term) bool { return lit.from != nil && *lit.from == origin{obj, f.literals[0].id} }
	for _, mine := range j.findings {
		if mine.Rule == f.Rule && slices.ContainsFunc(mine.literals, isDecider) {
			return mine
		}
	}
	return nil
}
