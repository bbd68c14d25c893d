package analyzers

import (
	"fmt"
	"go/token"
	"os"
	"path/filepath"

	"golang.org/x/tools/go/analysis"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/site"
)

// diagnostics reports sites and problems at positions in the user's Go files.
type diagnostics struct {
	pass  *analysis.Pass
	unit  unit
	files map[string]*token.File
}

func newDiagnostics(pass *analysis.Pass, u unit) *diagnostics {
	d := &diagnostics{pass: pass, unit: u, files: make(map[string]*token.File)}
	for _, f := range u.files {
		// Drivers follow //line comments, which may lead to a file that is not
		// Go or does not exist. Such a file gets a plain twin in tokenFile.
		if !hasLineComment(f) {
			d.files[f.Path] = pass.Fset.File(f.syntax.FileStart)
		}
	}
	return d
}

func hasLineComment(f file) bool {
	for _, group := range f.syntax.Comments {
		for _, c := range group.List {
			if len(c.Text) > 7 && c.Text[2:7] == "line " {
				return true
			}
		}
	}
	return false
}

func (d *diagnostics) tokenFile(path string) (*token.File, error) {
	if d.files[path] == nil {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		d.files[path] = d.pass.Fset.AddFile(path, -1, len(content))
		d.files[path].SetLinesForContent(content)
	}
	return d.files[path], nil
}

func rangeIn(f *token.File, s site.Span) (start, end token.Pos) {
	at := func(line, column int) token.Pos {
		if line > f.LineCount() {
			return f.Pos(f.Size())
		}
		return f.LineStart(max(line, 1)) + token.Pos(max(column, 1)-1)
	}
	return at(s.Line, s.Column), at(s.EndLine, s.EndColumn)
}

func (d *diagnostics) violation(s site.Site) error {
	message := report.Message(s)
	if s.EmbeddedAt.File != "" { // golangci-lint drops a diagnostic that is in no Go file
		name, _ := filepath.Rel(filepath.Dir(s.EmbeddedAt.File), s.File) // one lies below the other
		message = fmt.Sprintf("%s:%d: %s", filepath.ToSlash(name), s.Line, message)
		s.Span, s.From = s.EmbeddedAt, []site.Step{{File: s.File, Line: s.Line, Column: s.Column, Note: "the embedded statement"}}
	}
	f, err := d.tokenFile(s.File)
	if err != nil {
		return err
	}
	diagnostic := analysis.Diagnostic{Category: string(s.Rule), Message: message}
	diagnostic.Pos, diagnostic.End = rangeIn(f, s.Span)
	diagnostic.Related = d.related(s.From)
	if s.Fix != nil {
		suggestion := analysis.SuggestedFix{Message: s.Fix.Message}
		for _, edit := range s.Fix.Edits {
			start, end := rangeIn(f, edit.Span)
			suggestion.TextEdits = append(suggestion.TextEdits, analysis.TextEdit{Pos: start, End: end, NewText: []byte(edit.Text)})
		}
		diagnostic.SuggestedFixes = []analysis.SuggestedFix{suggestion}
	}
	d.pass.Report(diagnostic)
	return nil
}

// related points at the steps from the origin of a target to its site. They only
// explain, so a step is left out if its file cannot be read, as may happen to an
// import's in a sandboxed build.
func (d *diagnostics) related(steps []site.Step) []analysis.RelatedInformation {
	var all []analysis.RelatedInformation
	for _, step := range steps {
		if f, err := d.tokenFile(step.File); err == nil {
			pos, _ := rangeIn(f, site.Span{Line: step.Line, Column: step.Column})
			all = append(all, analysis.RelatedInformation{Pos: pos, End: pos, Message: report.StepMessage(step)})
		}
	}
	return all
}

// problem anchors a problem of the policy at the package clause, because
// golangci-lint drops a diagnostic that is in no Go file.
func (d *diagnostics) problem(p site.Problem) error {
	path, line, message := p.File, p.Line, fmt.Sprintf("%s: %s", p.Kind, p.Message)
	if filepath.Ext(path) != ".go" {
		anchor := d.unit.files[0]
		path, line = anchor.Path, d.pass.Fset.PositionFor(anchor.syntax.Package, anchor.Rewritten).Line
		if p.Line > 0 {
			message = fmt.Sprintf("%s: %s:%d: %s", p.Kind, allowlist.FileName, p.Line, p.Message)
		}
	}
	f, err := d.tokenFile(path)
	if err != nil {
		return err
	}
	pos, _ := rangeIn(f, site.Span{Line: line})
	d.pass.Report(analysis.Diagnostic{Pos: pos, Category: string(p.Kind), Message: message})
	return nil
}
