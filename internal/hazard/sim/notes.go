package sim

import "strings"

// A Fact is something that a path through the code has learnt about a file.
type Fact byte

// The facts. Only the first four have a Base.
const (
	Inside    Fact = 'i' // it is spelled as lying below Base
	Prefixed  Fact = 'p' // it starts with Base, which lacks a closing separator
	Outside   Fact = 'o' // a test for either of those failed
	Equal     Fact = 'e' // it is Base
	Resolved  Fact = 'r' // it was examined for links
	Present   Fact = 'y' // Stat or Lstat found it
	Absent    Fact = 'n' // Stat or Lstat did not
	Claimed   Fact = 'c' // it was listed, or made by a call that fails if it exists
	Ensured   Fact = 'm' // it was given to MkdirAll
	Separated Fact = 's' // some text was compared with a separator

	emptied Fact = '0' // a helper found the text empty
	doubted Fact = '?' // the path passed a test whose answer is not known
)

// A Note is a Fact about a path.
type Note struct {
	Fact       Fact
	Path, Base string
}

// Notes is a set of notes, as text, so that values stay comparable.
type Notes string

const (
	noteField = "\x1f"
	noteEnd   = "\x1e"
)

func (n Note) encode() Notes {
	return Notes(string(n.Fact) + noteField + n.Path + noteField + n.Base + noteEnd)
}

// All returns the notes in the order in which they were made.
func (n Notes) All() []Note {
	var all []Note
	for record := range strings.SplitSeq(string(n), noteEnd) {
		if fields := strings.Split(record, noteField); len(fields) == 3 && fields[0] != "" {
			all = append(all, Note{Fact(fields[0][0]), fields[1], fields[2]})
		}
	}
	return all
}

// Has reports whether the fact is noted of the path.
func (n Notes) Has(fact Fact, path string) bool {
	return strings.Contains(string(n), string(fact)+noteField+path+noteField)
}

// Any reports whether the fact is noted of some path.
func (n Notes) Any(fact Fact) bool {
	return strings.Contains(noteEnd+string(n), noteEnd+string(fact)+noteField)
}

func (n Notes) plus(more Notes) Notes {
	if n == "" || more == "" {
		return n + more
	}
	for _, note := range more.All() {
		if record := note.encode(); !strings.Contains(string(n), string(record)) {
			n += record
		}
	}
	return n
}

func (n Notes) without(fact Fact) (rest Notes) {
	for _, note := range n.All() {
		if note.Fact != fact {
			rest += note.encode()
		}
	}
	return rest
}
