package argv

import (
	"regexp"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/rules"
)

// A trait is something that an option or operand says about a command.
type trait uint64

// The traits that the parser itself reads or sets. A grammar may name others.
const (
	harmless  trait = 1 << iota // a dry run, or a mode that destroys nothing
	quiet                       // changes only what is printed; no state keeps it
	leading                     // an option that may stand before find's starting points
	paths                       // names files rather than a branch
	creates                     // makes a branch, so that operands are no paths
	recursive                   // descends into directories
	operand                     // has at least one operand
	inline                      // the first operand is a script
	dashes                      // has a "--", which marks what follows as paths
	unforced                    // runs with clean.requireForce off
	elsewhere                   // acts on something that its directory does not tell
	bulk                        // its operands are a list from elsewhere, as under xargs
	firstOwnTrait
)

// A valueKind says what an option's value means.
type valueKind uint8

const (
	noValue      valueKind = iota
	gluedValue             // optional, and only after "="
	plainValue             // of no concern
	dirValue               // the directory to run in
	targetValue            // a path that is destroyed
	scriptValue            // a shell script
	configValue            // a git setting
	commandValue           // a command, up to ";" or "+"
	sqlValue               // statements for a database
	programValue           // the program that a launcher gives its operands to
)

// A change is what a word does to the traits of a command.
type change struct{ sets, clears trait }

// An option is one option in all its spellings.
type option struct {
	names []string // the first is the canonical one
	value valueKind
	change
	byValue map[string]change // what certain values do besides
}

// A pattern gives traits to the operands that are spelled in some way.
type pattern struct {
	first, last     uint8  // the places of those operands, counted from one
	option          string // or else the option whose values it is about
	matches, except *regexp.Regexp
	sets            trait
	target          bool // what follows the match is a path that is destroyed
}

// A verdict holds when a command has every trait in needs and none in unless.
// Of two verdicts for one rule, the first is reported.
type verdict struct {
	rule          rules.ID
	needs, unless trait
	subject       string // a template for Finding.Subject
	beyond        bool   // it destroys things outside its directory or operands
}

// A role says what a command's operands are.
type role uint8

const (
	plainOperands    role = iota
	targetOperands        // each is destroyed
	lastIsTarget          // only the last is destroyed
	leadingTargets        // those before the first option are destroyed
	checkoutOperands      // a branch, paths, or both
	sqlOperands           // after skip of them, statements for a database
	commandOperands       // after skip of them, a command
	joinedOperands        // after skip of them, words that a shell reads again
	shellOperands         // the first is a script if the command is inline
)

// An optionSyntax is a way to spell options.
type optionSyntax uint8

const (
	getopt     optionSyntax = iota // clusters of short options, and long ones that may be abbreviated
	exact                          // the same without abbreviations
	singleDash                     // long options have one dash, so there are no clusters
	windows                        // "/s" or "-Recurse", in any case
)

// A program is what the commands of one grammar file have in common.
type program struct {
	name       string // of the file
	root       *command
	syntax     optionSyntax
	ignoreCase bool // in its name and its subcommands
	readsSQL   bool // from its standard input
}

// A command is the grammar of a program or of a subcommand.
type command struct {
	*program
	options  map[string]*option // by each of their names
	patterns []pattern
	verdicts []verdict
	subs     map[string]*command
	implied  *command // the subcommand that is meant when none is named
	anyGroup *command // where words lead that name no subcommand, as in "gcloud * delete"
	operands role
	skip     uint8
	has      trait // from the start

	// unguessed are the traits that an option with an unknown name is not taken to set.
	unguessed trait
	sparing   trait // those that can only keep a verdict from holding
	asked     trait // those that its verdicts ask about

	destroys         bool // it or a subcommand has a verdict
	destroysOriginal bool // and that is for a rule of policy version 1

	ambiguous bool // its name is also an ordinary word
	ordered   bool // the order of its options matters
	remote    bool // what it runs sees another file system
	feeds     bool // it adds operands to what it runs
}

func (c *command) is(name string) bool { return c != nil && c == c.root && c.name == name }

// isComplete reports whether c may destroy with no further subcommand.
func (c *command) isComplete() bool {
	return len(c.verdicts) > 0 || c.readsSQL || c.implied != nil && c.implied.isComplete()
}

// launches reports whether the operands of c are a command or a script.
func (c *command) launches() bool { return c.operands >= commandOperands }

// sub returns the subcommand that word names, or nil.
func (c *command) sub(word string) *command {
	if c.ignoreCase {
		word = strings.ToLower(word)
	}
	return c.subs[word]
}

// isOption reports whether c takes word for an option.
func (c *command) isOption(word string) bool {
	if c.syntax != windows || len(word) < 2 || word[0] != '/' {
		return IsOption(word)
	}
	name, _, _ := strings.Cut(word, ":")
	return len(name) == len("/s") || c.options[strings.ToLower(name)] != nil
}

// hasClusters reports whether the option word is a run of short ones.
func (c *command) hasClusters(word string) bool { return word[1] != '-' && c.syntax <= exact }

// completions returns the options that have a name that starts with prefix. No
// program accepts an abbreviation of --help.
func (c *command) completions(prefix string) []*option {
	var found []*option
	for name, o := range c.options {
		if strings.HasPrefix(name, prefix) && name != "--help" && !slices.Contains(found, o) {
			found = append(found, o)
		}
	}
	slices.SortFunc(found, func(a, b *option) int { return strings.Compare(a.names[0], b.names[0]) })
	return found
}

// long finds a long option by its name, or by an abbreviation that is unique.
func (c *command) long(name string) *option {
	if c.syntax == windows {
		name = strings.ToLower(name)
	}
	if o := c.options[name]; o != nil || c.syntax == exact || c.syntax == singleDash {
		return o
	}
	if found := c.completions(name); len(found) == 1 {
		return found[0]
	}
	return nil
}

// negated returns the option that a name such as --no-force turns off, or nil.
func (c *command) negated(name string) *option {
	if positive, ok := strings.CutPrefix(name, "--no-"); ok {
		return c.long("--" + positive)
	}
	return nil
}

// optionsIn returns the options that a word spells, and where in it the value of
// the last one starts. It returns nil unless the grammar knows them all.
func (c *command) optionsIn(text string) (options []*option, valueAt int) {
	if !c.hasClusters(text) {
		name, _, glued := c.cutValue(text)
		o := c.long(name)
		if off := c.negated(name); o == nil && off != nil && off.sets&quiet != 0 {
			o = off
		}
		switch {
		case o == nil:
			return nil, 0
		case glued:
			return []*option{o}, len(name) + 1
		}
		return []*option{o}, 0
	}
	for i := 1; i < len(text); i++ {
		o := c.options["-"+text[i:i+1]]
		if o == nil {
			return nil, 0
		}
		if options = append(options, o); o.value != noValue {
			return options, (i + 1) % len(text)
		}
	}
	return options, 0
}
