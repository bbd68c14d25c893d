package report

import (
	"fmt"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/triage"
)

// reasonFlag ends a suggested approval. Pasted as it is, it is refused as a
// placeholder.
const reasonFlag = ` --reason "…"`

// command spells a call of destructlint that works where the user stands.
func (o Options) command(args ...string) string {
	words := []string{"destructlint"}
	if o.Chdir != "" && o.Chdir != "." {
		words = append(words, "-C", shellWord(o.Chdir))
	}
	for _, arg := range args {
		words = append(words, shellWord(arg))
	}
	return strings.Join(words, " ")
}

// allowCommand spells the "allow" that picks s among the sites of its line, with
// the other rules of its call that wait for the same review.
func (o Options) allowCommand(s *site.Site, line []*site.Site) string {
	var sameRule, otherRule bool
	for _, other := range line {
		sameRule = sameRule || other != s && other.Rule == s.Rule
		otherRule = otherRule || other.Rule != s.Rule && !triage.IsSameReview(s, other)
	}
	place := fmt.Sprintf("%s:%d", o.fromDir(s.File), s.Line)
	if strings.HasPrefix(place, "-") {
		place = "./" + place
	}
	if sameRule {
		place += ":" + strconv.Itoa(s.Column)
	}
	if otherRule {
		return o.command("allow", place, "--rule", string(s.Rule))
	}
	return o.command("allow", place)
}

// disposableCommand spells the "allow" that writes a declaration.
func (o Options) disposableCommand(d triage.Declaration) string {
	switch {
	case d.Under == "":
		return o.command("allow", "--name", d.Name) + reasonFlag
	case d.TrustNames:
		return o.command("allow", "--under", d.Under, "--trust-names") + reasonFlag
	}
	return o.command("allow", "--under", d.Under) + reasonFlag
}

// shellWord quotes word for a shell. Quoting the halves of "##[" apart keeps
// the word exact without the escape that printable would add.
func shellWord(word string) string {
	if i := strings.Index(word, "##["); i >= 0 {
		return shellWord(word[:i+2]) + shellWord(word[i+2:])
	}
	quoted, err := syntax.Quote(word, syntax.LangBash)
	if err != nil {
		return strconv.Quote(word) // it holds a NUL, which no argument can
	}
	return quoted
}
