package argv

import (
	"slices"

	"github.com/destructlint/destructlint/internal/rules"
)

// A Finding is one destructive command.
type Finding struct {
	Rule rules.ID

	// Words are those that make it destructive: the deciding word first, and
	// the verb or the program last.
	Words []Word

	Texts  []string // the command from the program on; more than one if a script varies
	Inputs []Ref    // the origins of its unknown text

	// Meanings are Texts with one spelling for each option, in a fixed order, and
	// without those that only change what is printed. Operands are the origins of
	// their unknown text.
	Meanings []string
	Operands []Ref

	// Optional are the origins of the known words in Meanings that only some forms of
	// the command have, each with the word as it is spelled there.
	Optional []Piece

	Deciding []Word  // the deciding word, and those that may stand in its place
	Subject  Subject // zero if it destroys the files in Targets

	Dirs    []Word // what chooses its directory
	Targets []Word // the operands that it destroys

	Partial   bool // Dirs and Targets do not tell all that it destroys
	Remote    bool // its paths are not those of this machine
	Recursive bool
	Certain   bool

	verbAt      spot
	speculative bool
	isCustom    bool
}

// finish judges a command whose words have ended.
func (m *machine) finish(s state) {
	switch s.phase {
	case inCustom:
		c := m.custom[s.custom]
		v := verdict{rule: c.Rule, beyond: true}
		if s.customSeen == 1<<len(c.arguments())-1 && m.plausible(s, v) {
			m.add(m.newFinding(s, v))
		}
	case inCommand:
		if s.cmd.implied != nil {
			s.cmd = s.cmd.implied
		}
		if s.fed && s.cmd.subs == nil && len(s.cmd.verdicts) > 0 {
			var fed stateSet
			m.operand(&fed, s, Word{Pieces: []Piece{{Unknown: true}}, many: true}, unknownMark)
			s = fed.states[0]
		}
		if s.cmd.readsSQL {
			m.statements(s)
		}
		for _, v := range s.cmd.verdicts {
			if s.traits&v.needs == v.needs && s.traits&^s.doubted&(v.unless|harmless) == 0 && m.plausible(s, v) {
				m.add(m.newFinding(s, v))
			}
		}
	}
}

// plausible reports whether s looks enough like a command for the trust that it
// is run. A list of verbs does not, nor does a sentence that starts with one.
func (m *machine) plausible(s state, v verdict) bool {
	switch {
	case s.cmd != nil && s.cmd.ambiguous && !m.isSurelyCommand(s, v):
		return false
	case m.trust == Process:
		return true
	case s.prose:
		return false
	case s.assumed && (m.trust == Escapes || s.scripted):
		return s.idiomatic && (v.rule != rules.Restore || s.hasOption())
	}
	return m.trust == Runner || s.idiomatic || s.amongMore || s.isGit() || s.phase == inCustom && s.customSeen != 0
}

// isSurelyCommand tells a command whose name is an ordinary word, as in
// exec.Command("unlink", file), from a use of that word, as in Do("unlink", key).
func (m *machine) isSurelyCommand(s state, v verdict) bool {
	return v.needs&^operand != 0 || !s.assumed && (m.trust == Process || s.launched || s.amongMore || s.isGit() || s.traits&recursive != 0)
}

// isLater reports whether a rule came after policy version 1.
func isLater(id rules.ID) bool {
	rule, _ := rules.Lookup(id)
	return rule.Since > 1
}

func (s state) isGit() bool { return s.cmd != nil && s.cmd.root.is("git") }

// hasOption reports whether a word that gave s a trait is an option or a dot.
func (s state) hasOption() bool {
	return s.afterDashes || slices.ContainsFunc(s.deciders(^trait(0)), func(w Word) bool {
		text := w.spelling()
		return text == "." || len(text) > 1 && text[0] == '-'
	})
}

func (m *machine) newFinding(s state, v verdict) Finding {
	f := Finding{
		Rule:        v.rule,
		Words:       s.evidence(v),
		Dirs:        s.dirs,
		Targets:     s.targets,
		Partial:     s.partial || s.elsewhere || s.remote || s.fed || s.blurred || v.beyond || s.traits&elsewhere != 0,
		Remote:      s.remote,
		Recursive:   s.traits&recursive != 0,
		Certain:     !s.doubtful && !s.blurred && s.doubted&v.needs == 0,
		Deciding:    s.alternatives(v),
		verbAt:      s.verbAt,
		speculative: s.speculative,
		isCustom:    s.phase == inCustom,
	}
	f.Partial = f.Partial || v.rule.Family() == rules.Shell && s.phase == inCommand && len(s.targets) == 0
	m.describe(&f, s, v)
	m.omitted.cover(&f)
	return f
}

// add merges f with an earlier reading of the same command.
func (m *machine) add(f Finding) {
	key := findingKey{f.Rule, f.verbAt}
	switch i, known := m.places[key]; {
	case !known:
		m.places[key], m.findings = len(m.findings), append(m.findings, f)
	case f.speculative == m.findings[i].speculative:
		m.findings[i].Merge(f)
	case m.findings[i].speculative:
		m.findings[i] = f
	}
}

// A findingKey tells the commands of one Use apart.
type findingKey struct {
	rule rules.ID
	verb spot
}

func (s state) evidence(v verdict) []Word {
	deciders := slices.DeleteFunc(s.deciders(v.needs&^operand), func(w Word) bool { return len(w.Pieces) == 0 })
	return slices.Concat(deciders, s.subcommands(), []Word{s.verb})
}

// Merge adds to f another reading of the same command.
func (f *Finding) Merge(other Finding) {
	if isOwn, otherIsOwn := f.own(), other.own(); otherIsOwn && !isOwn || otherIsOwn == isOwn && other.Certain && !f.Certain {
		f.Words, f.Certain = other.Words, other.Certain
	}
	places := state{dirs: f.Dirs, targets: f.Targets, partial: f.Partial}
	places.absorb(state{dirs: other.Dirs, targets: other.Targets, partial: other.Partial})
	f.Dirs, f.Targets, f.Partial = places.dirs, places.targets, places.partial
	f.Remote, f.Recursive = f.Remote || other.Remote, f.Recursive || other.Recursive
	f.Texts, f.Inputs = union(f.Texts, other.Texts), union(f.Inputs, other.Inputs)
	f.Meanings, f.Operands = union(f.Meanings, other.Meanings), union(f.Operands, other.Operands)
	f.Optional = union(f.Optional, other.Optional)
	f.Deciding = append(slices.Clip(f.Deciding), other.Deciding...)
}

// own reports whether the function at hand wrote one of the words that count.
func (f *Finding) own() bool {
	return slices.ContainsFunc(f.Words, func(w Word) bool { return !w.foreign() })
}

func union[T comparable](list, more []T) []T {
	seen := make(map[T]bool, len(list))
	for _, v := range list {
		seen[v] = true
	}
	list = slices.Clip(list)
	for _, v := range more {
		if !seen[v] {
			list, seen[v] = append(list, v), true
		}
	}
	return list
}
