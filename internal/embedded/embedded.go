// Package embedded finds what destroys data in the shell scripts and SQL files
// that a go:embed directive puts into a variable.
//
// Such a file mostly leaves for another module or another machine before it
// runs. So it counts as run unless its package only prints it.
package embedded

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/argv"
	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/sqltext"
	"github.com/destructlint/destructlint/internal/vocabulary"
	"github.com/destructlint/destructlint/internal/words"
)

// A Statement is a destructive command or SQL statement in an embedded file.
type Statement struct {
	effect.Effect // its Node is the name of the variable

	Span   site.Span // from its deciding word to the end of that line
	Source string    // that line
}

// Variables returns the declarations of p that may embed files. It loads no body.
func Variables(p *flow.Package) []*flow.Decl {
	if !slices.ContainsFunc(p.Types.Imports(), func(imported *types.Package) bool { return imported.Path() == "embed" }) {
		return nil
	}
	var found []*flow.Decl
	for _, d := range p.Decls {
		if d.Kind == token.VAR && len(d.Objects) == 1 && !slices.Contains(d.Text.Bytes(), '=') && canEmbed(d.Objects[0].Type()) {
			found = append(found, d)
		}
	}
	return found
}

func canEmbed(t types.Type) bool {
	list, isSlice := t.Underlying().(*types.Slice)
	return flow.IsString(t) || isSlice && flow.IsInteger(list.Elem()) || flow.TypeName(t) == "embed.FS"
}

// Find returns the destructive statements in the files that the variable d embeds.
// ruleOf gives the rule of an SQL statement.
func Find(d *flow.Decl, custom []argv.Custom, ruleOf func(sqltext.Statement) rules.ID) ([]Statement, error) {
	variable := d.Objects[0]
	files, err := filesOf(d.File.Path, variable.Name())
	if err != nil || len(files) == 0 || isOnlyShown(d) {
		return nil, err
	}
	var all []Statement
	for _, f := range files {
		switch f.language(variable.Name()) {
		case shell:
			all = append(all, f.commands(custom)...)
		case sql:
			all = append(all, f.statements(ruleOf)...)
		}
	}
	for i := range all {
		all[i].Node, all[i].Partial = d.Body().Syntax.(*ast.ValueSpec).Names[0], true
	}
	return all, nil
}

// SQL returns the text of the SQL files that the variable d embeds. Find reports
// those that cannot be read.
func SQL(d *flow.Decl) (texts []string) {
	name := d.Objects[0].Name()
	files, _ := filesOf(d.File.Path, name)
	for _, f := range files {
		if f.language(name) == sql {
			texts = append(texts, f.text)
		}
	}
	return texts
}

// isOnlyShown reports whether the variable d holds text for a reader: no other
// package can name it, and its own does nothing but print it.
//
//	fmt.Print(completionScript)
//	os.Stdout.Write(completionScript)
func isOnlyShown(d *flow.Decl) bool {
	variable := d.Objects[0]
	if variable.Exported() {
		return false
	}
	shown := false
	for _, user := range d.Package.Mentioning(variable.Name()) {
		b := user.Body()
		if b == nil || user.File.Test && !d.File.Test {
			continue
		}
		for n := range ast.Preorder(b.Syntax) {
			if use, ok := n.(*ast.Ident); ok && b.Info.Uses[use] == variable {
				if shown = isPrinted(b, use); !shown {
					return false
				}
			}
		}
	}
	return shown
}

func isPrinted(b *flow.Body, use ast.Expr) bool {
	call, ok := b.Parent(use).(*ast.CallExpr)
	if !ok {
		return false
	}
	if b.Info.Types[call.Fun].IsType() {
		return isPrinted(b, call)
	}
	callee := b.Callee(call)
	if callee == nil || strings.HasPrefix(callee.Name(), "Sprint") {
		return false
	}
	if writer := b.Arguments(call)[0]; strings.HasPrefix(callee.Name(), "Fprint") || strings.HasPrefix(callee.Name(), "Write") {
		return vocabulary.Mentions(flow.Quote(writer), "stdout stderr out")
	}
	return words.Speaks(callee.Name(), "")
}
