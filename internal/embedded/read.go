package embedded

import (
	"go/token"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/argv"
	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/sqltext"
)

// commands reads f as a shell script.
func (f file) commands(custom []argv.Custom) []Statement {
	const thisFile = argv.Ref(1)
	script := argv.Use{Line: argv.Text(argv.Piece{Text: f.text, Ref: thisFile}), Script: true, Trust: argv.Process}
	lines := f.lines()
	var all []Statement
	for _, found := range argv.Read(script, custom) {
		e := effect.Effect{Rule: found.Rule, Recursive: found.Recursive, Certain: found.Certain, Command: &effect.Command{
			Text: argv.JoinForms(found.Texts), Meaning: argv.JoinForms(found.Meanings),
		}}
		if found.Subject.Text != "" {
			e.Subject = &effect.Subject{Text: found.Subject.Text, Condition: found.Subject.Condition}
		}
		offset := 0
		for _, w := range slices.Backward(found.Words) {
			if i := slices.IndexFunc(w.Pieces, func(p argv.Piece) bool { return p.Ref == thisFile }); i >= 0 {
				offset = w.Pieces[i].Offset
			}
		}
		all = append(all, f.place(lines, offset, e))
	}
	return all
}

// statements reads f as SQL.
func (f file) statements(ruleOf func(sqltext.Statement) rules.ID) []Statement {
	lines := f.lines()
	var all []Statement
	for _, found := range sqltext.Read(strings.ReplaceAll(f.text, sqltext.Hole, "...")) { // both have three bytes
		meaning := strings.TrimSpace(found.Subject + " " + found.Condition)
		all = append(all, f.place(lines, found.Offset, effect.Effect{
			Rule: ruleOf(found), Certain: found.Certain, Command: &effect.Command{Text: meaning, Meaning: meaning},
			Subject: &effect.Subject{Text: strings.ReplaceAll(found.Subject, sqltext.Hole, "?"), Condition: found.Condition},
		}))
	}
	return all
}

func (f file) lines() *token.File {
	lines := token.NewFileSet().AddFile(f.path, -1, len(f.text))
	lines.SetLinesForContent([]byte(f.text))
	return lines
}

func (f file) place(lines *token.File, offset int, e effect.Effect) Statement {
	at := lines.Position(lines.Pos(offset))
	source, _, _ := strings.Cut(f.text[offset-(at.Column-1):], "\n")
	return Statement{e, site.Span{File: f.path, Line: at.Line, Column: at.Column, EndLine: at.Line, EndColumn: len(source) + 1}, source}
}
