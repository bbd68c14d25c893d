package argv

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/destructlint/destructlint/internal/rules"
)

// A programSpec is a grammar file. docs/commands.md describes its keys.
type programSpec struct {
	Programs   string
	ReadsSQL   bool `toml:"reads_sql"`
	Syntax     string
	IgnoreCase bool `toml:"ignore_case"`
	Shared     optionLists
	Command    []commandSpec
	commandSpec
}

type commandSpec struct {
	Words    []string
	Operands string
	Skip     uint8
	Has      string
	Options  optionLists
	Clears   optionLists
	Match    []patternSpec
	Destroys []verdictSpec

	Implied, Ambiguous, Ordered, Remote, Feeds bool
}

type patternSpec struct {
	At, From        uint8
	Option          string
	Matches, Except string
	Sets            string
	Target          bool
}

type verdictSpec struct {
	Rule       rules.ID
	If, Unless string
	Subject    string
	Beyond     bool
	Spelled    bool
}

// A compiler turns one programSpec into commands.
type compiler struct {
	programSpec
	traits    map[string]trait
	set, read trait // what the file sets, and what its verdicts ask about
	errs      []error
}

// compile returns the grammar in a file, and the programs that it is for.
func compile(name string, text []byte) (root *command, names []string, err error) {
	c := &compiler{traits: map[string]trait{
		"other": 0, "harmless": harmless, "quiet": quiet, "leading": leading, "paths": paths, "creates": creates,
		"recursive": recursive, "operand": operand, "inline": inline, "unforced": unforced, "elsewhere": elsewhere, "bulk": bulk,
	}}
	if err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&c.programSpec); err != nil {
		if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
			return nil, nil, fmt.Errorf("unknown key\n%s", unknown.String())
		}
		return nil, nil, err
	}
	syntaxes := map[string]optionSyntax{"": getopt, "exact": exact, "single-dash": singleDash, "windows": windows}
	p := &program{name: name, syntax: choose(c, syntaxes, c.Syntax), ignoreCase: c.IgnoreCase, readsSQL: c.ReadsSQL}
	root = &command{program: p, destroys: p.readsSQL}
	p.root = root
	c.fill(root, c.commandSpec)
	for _, spec := range c.Command {
		sub := &command{program: p}
		c.fill(sub, spec)
		for _, words := range spec.Words {
			c.attach(root, strings.Fields(words), sub, spec.Implied)
		}
	}
	root.link(nil)
	for _, name := range slices.Sorted(maps.Keys(c.traits)) {
		if t := c.traits[name]; t >= firstOwnTrait && c.set&c.read&t == 0 {
			c.fail("the trait %q must be both set and asked about", name)
		}
	}
	return root, strings.Fields(cmp.Or(c.Programs, name)), errors.Join(c.errs...)
}

func (c *compiler) fail(format string, args ...any) {
	c.errs = append(c.errs, fmt.Errorf(format, args...))
}

func choose[T any](c *compiler, choices map[string]T, name string) T {
	choice, ok := choices[name]
	if !ok {
		c.fail("%q is none of %q", name, slices.Sorted(maps.Keys(choices)))
	}
	return choice
}

// traitsOf returns the traits that list names, and numbers those that are new.
func (c *compiler) traitsOf(list string) (all trait) {
	for name := range strings.FieldsSeq(list) {
		t, ok := c.traits[name]
		if !ok {
			t = slices.Max(slices.Collect(maps.Values(c.traits))) << 1
			if c.traits[name] = t; t == 0 {
				c.fail("there is no room for the trait %q", name)
			}
		}
		all |= t
	}
	return all
}

func (c *compiler) sets(list string) trait {
	t := c.traitsOf(list)
	c.set |= t
	return t
}

func (c *compiler) fill(cmd *command, spec commandSpec) {
	cmd.operands = choose(c, map[string]role{
		"": plainOperands, "targets": targetOperands, "last-is-target": lastIsTarget, "leading-targets": leadingTargets,
		"checkout": checkoutOperands, "command": commandOperands, "joined-command": joinedOperands, "script": shellOperands, "sql": sqlOperands,
	}, spec.Operands)
	cmd.skip, cmd.has = spec.Skip, c.sets(spec.Has)
	cmd.ambiguous, cmd.ordered, cmd.remote, cmd.feeds = spec.Ambiguous, spec.Ordered, spec.Remote, spec.Feeds
	cmd.options = c.options(spec.Options, spec.Clears)
	if !cmd.launches() {
		for name, o := range c.options(c.Shared, nil) {
			cmd.options[name] = cmp.Or(cmd.options[name], o)
		}
	}
	for _, p := range spec.Match {
		cmd.patterns = append(cmd.patterns, pattern{
			first: max(p.At, p.From, 1), last: cmp.Or(p.At, maxCounted+1),
			option: p.Option, matches: c.regexp(p.Matches), except: c.regexp(p.Except), sets: c.sets(p.Sets), target: p.Target,
		})
	}
	guessed, needed := inline|elsewhere, trait(0)
	for _, v := range spec.Destroys {
		rule, known := rules.Lookup(v.Rule)
		if !known {
			c.fail("no rule is named %q", v.Rule)
		}
		needs, unless := c.traitsOf(v.If), c.traitsOf(v.Unless)
		cmd.asked, needed = cmd.asked|needs|unless, needed|needs
		if !v.Spelled {
			guessed |= needs
		}
		cmd.verdicts = append(cmd.verdicts, verdict{v.Rule, needs, unless, v.Subject, v.Beyond})
		cmd.destroys, cmd.destroysOriginal = true, cmd.destroysOriginal || rule.Since <= 1
	}
	c.read |= cmd.asked
	cmd.sparing = harmless | cmd.asked&^needed
	guessed |= recursive &^ cmd.asked // it may be, and makes no site by itself
	cmd.unguessed = ^guessed | creates | operand | bulk
}

func (c *compiler) regexp(text string) *regexp.Regexp {
	if text == "" {
		return nil
	}
	compiled, err := regexp.Compile(text)
	c.errs = append(c.errs, err)
	return compiled
}

// attach makes sub the command that words name below parent. A word may have
// several spellings, as in "rm|remove".
func (c *compiler) attach(parent *command, words []string, sub *command, implied bool) {
	if parent.subs == nil {
		parent.subs = make(map[string]*command)
	}
	for word := range strings.SplitSeq(words[0], "|") {
		switch {
		case len(words) > 1:
			if parent.subs[word] == nil {
				parent.subs[word] = &command{program: parent.program}
				c.fill(parent.subs[word], commandSpec{})
			}
			c.attach(parent.subs[word], words[1:], sub, implied)
		case parent.subs[word] != nil:
			c.fail("%q is described twice, or after its subcommands", word)
		case implied:
			parent.subs[word], parent.implied = sub, sub
		default:
			parent.subs[word] = sub
		}
	}
}

// link works out what c takes from the commands above and below it.
func (c *command) link(anyGroup *command) {
	if c.subs != nil {
		c.anyGroup = cmp.Or(c.subs["*"], anyGroup)
	}
	for _, sub := range c.subs {
		sub.link(c.anyGroup)
		c.destroys, c.destroysOriginal = c.destroys || sub.destroys, c.destroysOriginal || sub.destroysOriginal
	}
}
