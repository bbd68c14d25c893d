package guard

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"regexp"
	"strings"
)

// The names that verbs use while they work are a prefix, an ID and, except for a
// temporary directory, a dash and the target's label. A crash can leave them behind.
const (
	hiddenPrefix = ".guard-"
	tempPrefix   = hiddenPrefix + "temp-" // holds only the program's unfinished output
	heldPrefix   = hiddenPrefix + "held-" // may hold content that was there before
)

// lockName is the file that stands for a directory's lock on Windows.
const lockName = hiddenPrefix + "lock"

const idLength = 12

func randomID() string { return strings.ToLower(rand.Text()[:idLength]) }

// derivedID returns an ID that depends only on the text.
func derivedID(text string) string {
	sum := sha256.Sum256([]byte(text))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:idLength])
}

// label shortens a name so that it fits into a hidden name.
func label(base string) string {
	const room = 200
	if len(base) <= room {
		return base
	}
	return strings.ToValidUTF8(base[:room], "")
}

// A role is a use for a hidden name. Its ID derives from the target's name, so the
// next verb on that target finds what a crash left without listing the directory.
type role struct{ prefix, name string }

var (
	roleDraft   = role{tempPrefix, "draft"}   // new content that is being written
	roleTrading = role{tempPrefix, "trading"} // an empty file: there may be a traded name too
	roleAside   = role{heldPrefix, "aside"}   // the target, while it is proven and deleted
	roleTwin    = role{heldPrefix, "twin"}    // a whole copy of the target, made of hard links
)

func (p place) hiddenAs(prefix, id string) place {
	return p.sibling(prefix + id + "-" + label(p.base))
}

// hidden returns the place that has the role for the target p.
func (p place) hidden(as role) place { return p.hiddenAs(as.prefix, derivedID(as.name+"/"+p.base)) }

// unused is hidden, with a random ID if a leftover has the usual one.
func (p place) unused(as role) place {
	if usual := p.hidden(as); !usual.exists() {
		return usual
	}
	return p.hiddenAs(as.prefix, randomID())
}

// traded returns the name through which the file fresh takes the place of old, at p.
// It holds the IDs of both, and so shows after a crash whether its file was edited.
func (p place) traded(old, fresh stamp) place {
	return p.hiddenAs(heldPrefix, old.shortID()+fresh.shortID())
}

// shortID leaves out the device, whose number can change when the system restarts.
func (s stamp) shortID() string {
	return derivedID(fmt.Sprintf("%d %d %d %d", s.id.number, s.kind, s.size, s.modified))
}

// A leftover is an entry with a hidden name. Its verb may still be running.
type leftover struct {
	place
	prefix, id string
	label      string // empty for a temporary directory
}

var hiddenName = regexp.MustCompile(`(?s)^(\.guard-(?:temp|held)-)((?:[a-z2-7]{12}){1,2})(?:-(.+))?$`)

func (p place) asLeftover() (leftover, bool) {
	m := hiddenName.FindStringSubmatch(p.base)
	if m == nil {
		return leftover{}, false
	}
	return leftover{p, m[1], m[2], m[3]}, true
}

// target is the place that the leftover stands in for, unless the label was shortened.
func (l leftover) target() place { return l.sibling(l.label) }

func (l leftover) has(as role) bool { return l.target().hidden(as).base == l.base }
