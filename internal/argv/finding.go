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

	Dirs    []Word // what chooses its directory
	Targets []Word // the operands that it destroys

	Partial   bool // Dirs and Targets do not tell all that it destroys
	Remote    bool // its paths are not those of this machine
	Recursive bool
	Certain   bool

	verbAt spot
}

// finish judges a command whose words have ended.
func (m *machine) finish(s state) {
	switch s.phase {
	case inCustom:
		c := m.custom[s.custom]
		if s.customSeen == 1<<len(c.arguments())-1 && m.plausible(s) {
			m.report(s, verdict{rule: c.Rule, beyond: true})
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
		for _, v := range s.cmd.verdicts {
			if s.traits&v.needs == v.needs && s.traits&^s.doubted&(v.unless|harmless) == 0 && m.plausible(s) {
				m.report(s, v)
			}
		}
	}
}

// plausible reports whether s looks enough like a command for the trust that it
// is run. A list of verbs does not, nor does a sentence that starts with one.
func (m *machine) plausible(s state) bool {
	switch {
	case m.trust == Process:
		return true
	case s.prose:
		return false
	case s.assumed && (m.trust == Escapes || s.scripted):
		return s.idiomatic && (s.cmd != gitRestore && s.cmd != gitCheckout || s.hasOption())
	}
	return m.trust == Runner || s.idiomatic || s.amongMore || s.isGit || s.phase == inCustom && s.customSeen != 0
}

// hasOption reports whether a word that gave s a trait is an option or a dot.
func (s state) hasOption() bool {
	return s.afterDashes || slices.ContainsFunc(s.deciders(^trait(0)), func(w Word) bool {
		text := w.spelling()
		return text == "." || len(text) > 1 && text[0] == '-'
	})
}

func (m *machine) report(s state, v verdict) {
	f := Finding{
		Rule:      v.rule,
		Words:     s.evidence(v),
		Dirs:      s.dirs,
		Targets:   s.targets,
		Partial:   s.partial || s.elsewhere || s.remote || s.fed || s.blurred || v.beyond || s.traits&elsewhere != 0,
		Remote:    s.remote,
		Recursive: s.traits&recursive != 0,
		Certain:   !s.doubtful && !s.blurred && s.doubted&v.needs == 0,
		verbAt:    s.verbAt,
	}
	if s.fed && !s.remote {
		f.Texts, f.Inputs = describeFed(m.feeder, m.current)
	} else {
		f.Texts, f.Inputs = describe(m.current, s.verb, m.heading(s))
	}
	i := slices.IndexFunc(m.findings, func(other Finding) bool { return other.Rule == f.Rule && other.verbAt == f.verbAt })
	if i < 0 {
		m.findings = append(m.findings, f)
	} else {
		m.findings[i].Merge(f)
	}
}

func (s state) evidence(v verdict) []Word {
	words := s.deciders(v.needs &^ operand)
	for w := s.witnesses; w != nil; w = w.next {
		if w.traits == 0 { // a subcommand, or a word of a custom command
			words = append(words, w.word)
		}
	}
	return append(words, s.verb)
}

// heading returns the words of a command's text up to and with its verb.
func (m *machine) heading(s state) string {
	verb := s.verb.spelling()
	switch {
	case s.phase == inCustom:
		if program := baseName(m.custom[s.custom].Words[0]); baseName(verb) != program && baseName(verb) != "" {
			return program + " " + verb
		}
		return baseName(m.custom[s.custom].Words[0])
	case s.isGit:
		return "git " + verb
	}
	for _, name := range []string{"rm", "mv", "find", "rsync"} {
		if programs[name] == s.cmd {
			return name
		}
	}
	return verb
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
