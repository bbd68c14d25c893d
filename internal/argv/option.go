package argv

import (
	"slices"
	"strings"
)

// argument reads a word that follows the name of s.cmd.
func (m *machine) argument(next *stateSet, s state, w Word, text string) {
	switch {
	case s.pending != noValue:
		kind := s.pending
		s.pending = noValue
		m.value(next, s, kind, w)
	case s.afterDashes || len(text) < 2 || text[0] != '-':
		m.operand(next, s, w, text)
	case s.cmd.implied != nil:
		s.cmd = s.cmd.implied
		m.argument(next, s, w, text)
	case text == "--" || text == "--end-of-options":
		s.afterDashes, s.idiomatic = true, true
		if s.cmd == gitCheckout && text == "--" {
			s.gain(dashes, w, false)
		}
		next.add(s)
	default:
		s.idiomatic = true
		s.afterOption = s.cmd.operands == leadingTargets && s.operands > 0
		if text[1] == '-' || s.cmd.singleDash {
			m.longOption(next, s, w, text)
		} else {
			m.cluster(next, s, w, text)
		}
	}
}

func (m *machine) longOption(next *stateSet, s state, w Word, text string) {
	name, _, glued := strings.Cut(text, "=")
	if known, _, open := strings.Cut(name, unknownMark); open {
		m.anyOption(next, s, w, known, glued)
		return
	}
	o, found := s.cmd.long(name)
	if positive, negated := strings.CutPrefix(name, "--no-"); !found && negated {
		o, _ = s.cmd.long("--" + positive)
		o = option{clears: o.sets}
	}
	if glued {
		m.apply(next, s, o, w, len(name)+1)
	} else {
		m.apply(next, s, o, w, 0)
	}
}

// anyOption reads an option whose name starts with known and then goes on in
// unknown text.
func (m *machine) anyOption(next *stateSet, s state, w Word, known string, glued bool) {
	if o, found := s.cmd.option(known); found && o.value == gluedValue {
		m.apply(next, s, o, w, len(known))
		return
	}
	next.add(s)
	const benign = harmless | staged | creates | operand
	candidates := slices.DeleteFunc(s.cmd.completions(known), func(o option) bool {
		return o.sets&^benign == 0 || glued && o.value == noValue
	})
	if likely := slices.DeleteFunc(slices.Clone(candidates), func(o option) bool { return !w.mayName(o, known) }); len(likely) > 0 {
		candidates = likely
	}
	for _, o := range candidates {
		guessed := s
		guessed.gain(o.sets&^benign|o.sets&creates, w, true)
		next.add(guessed)
	}
}

// mayName reports whether a constant of the type of w's unknown text completes
// known to a name of o.
func (w Word) mayName(o option, known string) bool {
	for _, p := range w.Pieces {
		for constant := range strings.FieldsSeq(p.Among) {
			if listed(o.names, known+constant) {
				return true
			}
		}
	}
	return false
}

// cluster reads one or more short options, as in "-xdf".
func (m *machine) cluster(next *stateSet, s state, w Word, text string) {
	for i := 1; i < len(text); i++ {
		if text[i:i+1] == unknownMark {
			m.anyOption(next, s, w, "-", false)
			return
		}
		o, _ := s.cmd.option("-" + text[i:i+1])
		if o.value != noValue {
			m.apply(next, s, o, w, (i+1)%len(text))
			return
		}
		s.take(o, w)
	}
	next.add(s)
}

// apply takes the option o. Its value starts at valueAt in w, or else is zero.
func (m *machine) apply(next *stateSet, s state, o option, w Word, valueAt int) {
	s.take(o, w)
	switch {
	case o.value == commandValue:
		next.add(s) // goes on to read the command's words as tests, which they are not
		inner := s.inner()
		inner.fed, inner.inFind, inner.elsewhere = true, true, true
		next.add(inner)
	case valueAt > 0:
		m.value(next, s, o.value, wordOf(w.cut(valueAt, len(w.spelling()))))
	case o.value == gluedValue:
		next.add(s)
	default:
		s.pending = o.value
		next.add(s)
	}
}

func (s *state) take(o option, w Word) {
	if s.blurred {
		s.gain(o.sets&^(harmless|staged), w, false)
		return
	}
	s.lose(o.clears)
	s.gain(o.sets, w, false)
}

// value reads the value of an option.
func (m *machine) value(next *stateSet, s state, kind valueKind, w Word) {
	switch kind {
	case dirValue:
		s.addDir(w)
	case targetValue:
		s.targets = s.remember(s.targets, w)
	case scriptValue:
		m.script(s.inner(), w)
	case configValue:
		key, value, _ := strings.Cut(strings.ToLower(w.spelling()), "=")
		if key == "clean.requireforce" {
			s.lose(unforced)
			if !listed("true yes on 1", value) && strings.Contains(w.spelling(), "=") {
				s.gain(unforced, w, strings.Contains(value, unknownMark))
			}
		} else if key == "core.worktree" {
			s.gain(elsewhere, w, false)
		}
	}
	next.add(s)
}
