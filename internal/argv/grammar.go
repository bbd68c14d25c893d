package argv

import (
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/rules"
)

// A trait is something that an option or operand says about a command.
type trait uint16

const (
	harmless  trait = 1 << iota // a dry run, or a mode that destroys nothing
	force                       // overrides the program's refusal
	discard                     // deletes, aborts or resets
	replace                     // moves a branch that may exist
	update                      // writes to the work tree
	staged                      // writes to the index
	paths                       // names files rather than a branch
	creates                     // makes a branch, so that operands are no paths
	recursive                   // descends into directories
	operand                     // has at least one operand
	inline                      // the first operand is a script
	dashes                      // has a "--", which marks what follows as paths
	unforced                    // runs with clean.requireForce off
	elsewhere                   // acts on something that its directory does not tell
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
)

// An option is one or more options that have the same meaning.
type option struct {
	names        string // separated by blanks
	value        valueKind
	sets, clears trait
}

// A verdict holds when a command has every trait in needs and none in unless.
// Of two verdicts for one rule, the first is reported.
type verdict struct {
	rule          rules.ID
	needs, unless trait
	beyond        bool // it destroys things outside its directory or operands
}

// A role says what a command's operands are.
type role uint8

const (
	plainOperands    role = iota
	targetOperands        // each is destroyed
	lastIsTarget          // only the last is destroyed
	leadingTargets        // those before the first option are destroyed
	checkoutOperands      // a branch, paths, or both
	refspecOperands       // a remote, then refspecs
	commandOperands       // after skip of them, a command
	joinedOperands        // after skip of them, words that a shell reads again
	shellOperands         // the first is a script if the command is inline
)

// A command is the grammar of a program or of a subcommand.
type command struct {
	options  []option
	verdicts []verdict
	subs     map[string]*command
	implied  *command // the subcommand that is meant when none is named
	operands role
	skip     uint8
	has      trait // from the start

	singleDash bool // its long options have one dash, so there are no clusters
	exactNames bool // it accepts no abbreviation
	remote     bool // what it runs sees another file system
	feeds      bool // it adds operands to what it runs
}

// option finds the option with exactly this name.
func (c *command) option(name string) (option, bool) {
	for _, o := range c.options {
		if listed(o.names, name) {
			return o, true
		}
	}
	return option{}, false
}

// completions returns the options that have a name that starts with prefix.
func (c *command) completions(prefix string) []option {
	return slices.DeleteFunc(slices.Clone(c.options), func(o option) bool {
		return !strings.Contains(" "+o.names, " "+prefix)
	})
}

// long finds a long option by its name or by an abbreviation that is unique.
func (c *command) long(name string) (option, bool) {
	if o, ok := c.option(name); ok || c.exactNames || c.singleDash {
		return o, ok
	}
	if found := c.completions(name); len(found) == 1 {
		return found[0], true
	}
	return option{}, false
}

// destroys reports whether c or one of its subcommands has a verdict.
func (c *command) destroys() bool {
	for _, sub := range c.subs {
		if sub.destroys() {
			return true
		}
	}
	return len(c.verdicts) > 0
}
