package argv

import "strings"

// program reads the word that names a program.
func (m *machine) program(next *stateSet, s state, w Word, text string) {
	name := baseName(text)
	switch {
	case text == "" || text == "--":
		next.add(s)
	case s.joined && strings.ContainsAny(text, " \t\n"):
		s.fed = true
		m.script(s, w)
		s.phase = inStranger
		next.add(s)
	case isAssignment(text):
		s.elsewhere = s.elsewhere || RedirectsGit(text)
		next.add(s)
	case name == "":
		m.unknownProgram(next, s, w)
	default:
		m.start(next, s, w, name)
	}
}

// start begins the arguments of the program with this name.
func (m *machine) start(next *stateSet, s state, w Word, name string) {
	m.startCustom(next, s, w, name)
	switch cmd := programs[name]; {
	case cmd != nil:
		s.phase, s.cmd, s.traits, s.isGit = inCommand, cmd, cmd.has, cmd == git
		if len(cmd.verdicts) > 0 {
			s.verb, s.verbAt = w, w.spot()
		}
		next.add(s)
	case name == "cd" && s.joined || !listed(speakers, name):
		s.phase = inStranger
		next.add(s)
	}
}

// unknownProgram reads unknown text where a program may stand. The name of
// what holds the text often tells.
func (m *machine) unknownProgram(next *stateSet, s state, w Word) {
	holder := w.Pieces[len(w.Pieces)-1].Text
	if name := m.programNamedBy(holder); name != "" && !w.many {
		m.start(next, s, w, name)
		return
	}
	s.afterHole = s.afterHole || !w.many && !DirectoryNames.In(holder)
	s.phase = guessing
	next.add(s)
}

// guess reads a word that may be a program, an argument of an unknown one, or
// a whole script.
func (m *machine) guess(next *stateSet, s state, w Word, text string) {
	name := baseName(text)
	if m.trust != Process && name != "" && !mayBeExecutable(text) {
		name = text // a route or a directory, such as "files/rm"
	}
	switch {
	case strings.ContainsAny(text, " \t\n") && programs[name] == nil:
		s.partial = true
		m.script(s, w)
		next.add(s)
	case text == "" || isAssignment(text):
		next.add(s)
	case name == "" && text[0] != '-':
		m.unknownProgram(next, s, w)
	case m.runner != "" && m.runner != "git" && name != m.runner:
		var started stateSet
		m.start(&started, s, w, m.runner)
		m.stepAll(next, started.states, w)
	case (text == "rm" || text == "mv") && (m.runner == "git" || s.afterHole && !s.scripted):
		s.doubtful = s.doubtful || m.runner != "git"
		m.assume(next, s, git, w, text)
	case programs[name] != nil:
		m.start(next, s, w, name)
	default:
		m.assume(next, s, git, w, text)
		m.assumeCustom(next, s, w, text)
		if text[0] == '-' {
			m.assume(next, s, shell, w, text)
		} else if m.trust != Process && (text == "." || !mayBeExecutable(text)) {
			next.add(s) // a directory
		}
		m.start(next, s, w, name)
	}
}

// mayBeExecutable reports whether text is a bare name, or a path where programs lie.
func mayBeExecutable(text string) bool {
	return !strings.Contains(text, "/") || strings.Contains(text, "bin/") || strings.HasSuffix(text, ".exe") ||
		strings.HasSuffix(text, "/git")
}

// assume reads w as the first argument of cmd.
func (m *machine) assume(next *stateSet, s state, cmd *command, w Word, text string) {
	s.phase, s.cmd, s.isGit = inCommand, cmd, cmd == git
	s.assumed = m.runner != "git"
	m.argument(next, s, w, text)
}

// stranger reads an argument of a program that has no grammar here. It may be a
// launcher, so git, a shell, and any command after "--" are still read.
func (m *machine) stranger(next *stateSet, s state, w Word, text string) {
	if cmd := programs[baseName(text)]; cmd == git || cmd == shell || s.afterDashes {
		launched := s.inner()
		launched.remote = true
		if baseName(text) != "" {
			m.start(next, launched, w, baseName(text))
		}
	}
	s.afterDashes = text == "--"
	next.add(s)
}

// baseName returns the name of the program at a path, or "" if it is unknown.
func baseName(path string) string {
	name := path[strings.LastIndexAny(path, `/\`+unknownMark)+1:]
	if strings.HasSuffix(path, unknownMark) && strings.Count(path, unknownMark) < len(path) {
		// Unknown text after a known name is an extension, as in "git" + exe.
		if stem := baseName(strings.TrimRight(path, unknownMark)); programs[stem] != nil {
			return stem
		}
	}
	if len(name) > 4 && strings.EqualFold(name[len(name)-4:], ".exe") {
		return name[:len(name)-4]
	}
	return name
}

func isAssignment(text string) bool {
	name, _, found := strings.Cut(text, "=")
	return found && name != "" && !strings.ContainsAny(name, "-/ .")
}

// RedirectsGit reports whether a NAME=value setting points git at another
// repository than that of its directory.
func RedirectsGit(setting string) bool {
	name, _, _ := strings.Cut(setting, "=")
	return listed("GIT_DIR GIT_WORK_TREE GIT_COMMON_DIR", name)
}
