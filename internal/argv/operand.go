package argv

import "strings"

// operand reads a word that is neither an option nor an option's value.
func (m *machine) operand(next *stateSet, s state, w Word, text string) {
	if s.cmd.subs != nil {
		m.subcommand(next, s, w, text)
		return
	}
	switch s.cmd.operands {
	case commandOperands, joinedOperands:
		m.launch(next, s, w, text)
		return
	case shellOperands:
		m.shellOperand(next, s, w)
		return
	case targetOperands:
		s.addTarget(w)
	case leadingTargets:
		if !s.afterOption {
			s.addTarget(w)
		}
	case lastIsTarget:
		s.targets, s.partial = nil, s.partial || w.many
		s.addTarget(w)
	case checkoutOperands:
		s.checkoutOperand(w, text)
	case sqlOperands:
		if s.operands >= s.cmd.skip || s.uncounted {
			s.addQueries(w)
		}
	}
	if w.isListing() {
		s.gain(s.cmd.asked&bulk, Word{}, false)
	}
	for _, p := range s.cmd.patterns {
		s.match(p, w, text)
	}
	s.gain(operand, Word{}, false)
	if m.trust != Process {
		s.idiomatic = s.idiomatic || strings.ContainsAny(text, "/.*"+unknownMark)
		s.prose = s.prose || isEnglish(text) && s.cmd.operands != sqlOperands
	}
	if w.many {
		s.uncounted = len(s.cmd.patterns) > 0 || s.cmd.operands == sqlOperands
	} else {
		s.operands = min(s.operands+1, maxCounted)
	}
	next.add(s)
}

// match gives s the traits of p if the operand w fits it. After a list of
// unknown length, w may stand at any later place, which spares nothing.
func (s *state) match(p pattern, w Word, text string) {
	place, sets := s.operands+1, p.sets
	if p.option != "" || place > p.last || place < p.first && !s.uncounted || !p.fits(text) {
		return
	}
	if s.uncounted || w.many || s.blurred {
		sets &^= s.cmd.sparing
	}
	s.gain(sets, w, false)
	if p.target {
		s.addTarget(wordOf(w.cut(len(p.matches.FindString(text)), len(text))))
	}
}

func (p pattern) fits(text string) bool {
	text = strings.ReplaceAll(text, unknownMark, "…")
	return (p.matches == nil || p.matches.MatchString(text)) && (p.except == nil || !p.except.MatchString(text))
}

// isListing reports whether w is a list from elsewhere, or the output of a command.
func (w Word) isListing() bool {
	return w.many || len(w.Pieces) > 0 && (strings.HasPrefix(w.Pieces[0].Shown, "$(") || strings.HasPrefix(w.Pieces[0].Shown, "`"))
}

func (m *machine) subcommand(next *stateSet, s state, w Word, text string) {
	sub := s.cmd.sub(text)
	if sub == nil && s.cmd.anyGroup != nil {
		sub = s.cmd.anyGroup.sub(text)
	}
	switch {
	case sub != nil:
		if s.verbAt == (spot{}) {
			s.verb, s.verbAt, s.idiomatic = w, w.spot(), false
		} else {
			s.witnesses, s.idiomatic = &witness{word: w, next: s.witnesses}, true
		}
		s.cmd, s.afterDashes = sub, false
		s.traits |= sub.has
		next.add(s)
	case strings.HasPrefix(text, unknownMark) && s.cmd.implied == nil:
		s.elsewhere = true // it may be any option, such as -C with its value
		next.add(s)
	case w.many || text == "":
		next.add(s)
	case s.cmd.anyGroup != nil:
		s.cmd, s.prose = s.cmd.anyGroup, s.prose || m.trust != Process && isEnglish(text)
		next.add(s)
	case s.joined:
		s.phase = inUnlisted
		next.add(s)
	}
}

// launch reads an operand of a program that runs a command.
func (m *machine) launch(next *stateSet, s state, w Word, text string) {
	switch {
	case s.traits&harmless != 0:
	case w.many:
		s.partial = true
		next.add(s)
		s.operands = s.cmd.skip
		next.add(s)
	case s.operands < s.cmd.skip:
		if strings.HasPrefix(text, unknownMark) || strings.ContainsAny(text, "=:") {
			next.add(s) // an option, or the value of one that is not in the grammar
		}
		if s.operands++; s.cmd.remote {
			s.addDir(w) // the host or the container
		}
		// The words after an image are the arguments of its entry point, and often
		// a command that this runs in turn.
		entrypoint := s.entrypoint.spelling()
		if entrypoint != "" {
			m.program(next, s.inner(), s.entrypoint, entrypoint)
		}
		if !listed(nonLaunchers, baseName(entrypoint)) {
			next.add(s)
		}
	default:
		inner := s.inner()
		inner.joined = inner.joined || s.cmd.operands == joinedOperands
		if s.cmd.skip > 0 && strings.HasPrefix(text, unknownMark) && !strings.ContainsAny(text, " \t\n") {
			next.add(s) // the operand that was skipped may have been an option
			return
		}
		m.program(next, inner, w, text)
	}
}

func (m *machine) shellOperand(next *stateSet, s state, w Word) {
	switch {
	case s.traits&harmless != 0:
	case s.traits&inline != 0:
		inner := s.inner()
		inner.joined, inner.inFind = false, false
		m.script(inner, w)
		if w.spelling() == unknownMark {
			return
		}
		// A script such as `exec "$@"` runs the words after its own name.
		if strings.Contains(w.spelling(), "$@") {
			inner.phase, inner.partial = inUnlisted, true
			next.add(inner)
		}
	case strings.HasPrefix(w.spelling(), unknownMark):
		s.gain(inline, w, false) // as in sh, flag, script
		next.add(s)
	}
}
