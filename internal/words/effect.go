package words

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/argv"
	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/rules"
)

func (j *judgment) effect(f *finding) effect.Effect {
	e := effect.Effect{
		Rule: f.Rule, Node: f.node, At: f.at, Recursive: f.Recursive, Certain: f.Certain, Via: splitVia(f.via),
		Command: j.command(f),
	}
	if f.Subject.Text != "" {
		e.Subject = &effect.Subject{Text: f.Subject.Text, Names: j.exprs(f.Subject.Names), Condition: f.Subject.Condition, Selectors: j.exprs(f.Subject.Selectors)}
	}
	if family := f.Rule.Family(); family != rules.Shell && family != rules.Git && family != rules.FS && family != rules.Custom {
		e.Partial = true // what a store loses has nothing to do with a directory
		return e
	}
	places := f.Targets
	if f.Rule.Family() != rules.Shell {
		places = f.Dirs
	}
	e.Partial = f.Partial || len(places) == 0 || f.Rule.Family() != rules.Shell && len(places) > 1
	if f.Remote {
		return e
	}
	// Below another directory, a relative operand is not the path that it spells.
	relative := f.Rule.Family() == rules.Shell && len(f.Dirs) > 0
	for _, w := range places {
		target := j.origins[w.Whole].expr
		if _, isConstant := j.in.String(target); target == nil || relative && isConstant || !j.isPath(target) {
			e.Partial = true
		} else {
			e.Targets = append(e.Targets, target)
		}
	}
	e.Partial = e.Partial || relative
	return e
}

func (j *judgment) command(f *finding) *effect.Command {
	c := &effect.Command{
		Text: argv.JoinForms(f.Texts), Inputs: j.inputs(f), Dirs: j.dirs(f),
		Meaning: argv.JoinForms(f.Meanings), Operands: j.exprs(f.Operands), Optional: j.optional(f),
	}
	var deciding []*term
	for _, w := range f.Deciding {
		if literals := j.literalsOf(w); len(literals) > 0 {
			deciding = append(deciding, decider(literals))
		}
	}
	if len(deciding) == 0 {
		deciding = f.literals
	}
	for i, lit := range deciding {
		c.Deciding = appendNew(c.Deciding, lit.expr)
		here := switchesOn(j.in.Body, lit)
		if i == 0 {
			c.Switches = slices.Clone(here)
		}
		c.Switches = slices.DeleteFunc(c.Switches, func(s effect.Switch) bool { return !slices.Contains(here, s) })
	}
	c.Switches = append(c.Switches, j.sparing(f)...)
	return c
}

func (j *judgment) exprs(refs []argv.Ref) []ast.Expr {
	var exprs []ast.Expr
	for _, ref := range refs {
		exprs = append(exprs, j.origins[ref].expr)
	}
	return exprs
}

func (j *judgment) isPath(e ast.Expr) bool {
	t := j.in.Info.TypeOf(e)
	return flow.IsString(t) || isWordList(t)
}

// inputs returns the expressions that fill the command's unknown text, and then
// the conditions that are passed along with its deciding word.
func (j *judgment) inputs(f *finding) []ast.Expr {
	var inputs []ast.Expr
	for _, ref := range f.Inputs {
		inputs = appendNew(inputs, j.origins[ref].expr)
	}
	if call, ok := f.node.(*ast.CallExpr); ok {
		for _, arg := range call.Args {
			if flow.IsBool(j.in.Info.TypeOf(arg)) {
				inputs = appendNew(inputs, arg)
			}
		}
	}
	return inputs
}

func (j *judgment) dirs(f *finding) []ast.Expr {
	var dirs []ast.Expr
	for _, w := range f.Dirs {
		dirs = appendNew(dirs, j.sources(w)...)
	}
	for _, other := range f.exit.others {
		dirs = appendNew(dirs, other)
	}
	if len(dirs) > 0 || f.at == nil || strings.Contains(f.via, "os/exec.") {
		return dirs
	}
	// The runner is out of sight, so any other string may be the directory.
	for _, arg := range f.at.Args {
		_, isConstant := j.in.String(arg)
		isInput := slices.ContainsFunc(f.Inputs, func(ref argv.Ref) bool { return flow.Contains(arg, j.origins[ref].expr) })
		if flow.IsString(j.in.Info.TypeOf(arg)) && !isConstant && !isInput && !flow.Contains(arg, f.node) {
			dirs = appendNew(dirs, arg)
		}
	}
	return dirs
}

// sources returns the expressions of the body that a word is made of.
func (j *judgment) sources(w argv.Word) []ast.Expr {
	if w.Whole != 0 {
		return []ast.Expr{j.origins[w.Whole].expr}
	}
	var exprs []ast.Expr
	for _, p := range w.Pieces {
		if !p.Foreign {
			exprs = appendNew(exprs, j.origins[p.Ref].expr)
		}
	}
	return exprs
}

func appendNew(list []ast.Expr, exprs ...ast.Expr) []ast.Expr {
	for _, e := range exprs {
		if e != nil && !slices.Contains(list, e) {
			list = append(list, e)
		}
	}
	return list
}
