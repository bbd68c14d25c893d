package argv

import (
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/sqltext"
)

// ReadsSQL reports whether a program runs its standard input as SQL.
func ReadsSQL(program string) bool {
	cmd := grammarOf(baseName(program))
	return cmd != nil && cmd.readsSQL
}

// statements reports the destructive statements that a database client gets in
// its arguments or on its standard input.
func (m *machine) statements(s state) {
	if s.traits&^s.doubted&harmless != 0 || s.prose {
		return
	}
	for _, query := range slices.Concat(s.queries, m.stdin) {
		text := strings.NewReplacer(sqltext.Hole, "...", unknownMark, sqltext.Hole).Replace(query.spelling())
		// sqltext's mark for unknown text is longer than ours.
		from := func(offset int) Word {
			offset -= strings.Count(text[:offset], sqltext.Hole) * (len(sqltext.Hole) - len(unknownMark))
			return Word{Pieces: query.cut(offset, offset+1)}
		}
		for _, statement := range sqltext.Read(text) {
			f := m.newFinding(s, verdict{rule: statement.Rule, beyond: true})
			verb := from(statement.Offset)
			f.Words, f.Deciding, f.verbAt = []Word{verb, s.verb}, []Word{verb}, verb.spot()
			f.Certain = f.Certain && statement.Certain
			f.Subject = statementSubject(statement, from)
			for i := range f.Meanings {
				f.Meanings[i] = strings.TrimSpace(f.Meanings[i] + " " + string(f.Rule) + " " + f.Subject.Text + " " + f.Subject.Condition)
			}
			f.Operands = slices.Concat(f.Operands, f.Subject.Names, f.Subject.Selectors)
			f.Texts, f.Inputs = f.Meanings, f.Operands
			m.add(f)
		}
	}
}

// statementSubject describes a statement. at returns the text at one of its offsets.
func statementSubject(statement sqltext.Statement, at func(offset int) Word) Subject {
	subject := Subject{Condition: statement.Condition}
	known := strings.Split(statement.Subject, sqltext.Hole)
	for i, text := range known {
		subject.Text += text
		if i < len(known)-1 && i < len(statement.SubjectHoles) {
			subject.Text += subject.name(at(statement.SubjectHoles[i]).node())
		}
	}
	for _, offset := range statement.ConditionHoles {
		for _, p := range at(offset).Pieces {
			if p.Ref != 0 {
				subject.Selectors = append(subject.Selectors, p.Ref)
			} else {
				subject.Condition += " " + p.Shown
			}
		}
	}
	return subject
}
