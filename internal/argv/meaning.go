package argv

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// An argument is a part of a command in its canonical spelling: an option with
// its value, an operand, or a choice among lists of those.
type argument struct {
	text   string
	inputs []Ref

	// words hold the origins of its known text, each with the canonical spelling of
	// its word. optional are those that only some of its forms have.
	words, optional []Piece

	movable  bool               // its place in the line does not matter
	operands []*Node            // the words in it that are operands
	values   map[string][]*Node // those that are values, by the name of their option
}

// A normalizer spells the arguments of one command in a canonical way. Unlike
// the machine it keeps choices side by side, so its result covers every form
// that the command can take.
type normalizer struct {
	cmd         *command
	subcommands []spot // the words that lead to cmd
	afterDashes bool
}

// arguments returns each form of the command that s has read in line: the
// options before its verb, and then all that follows the verb.
func (s state) arguments(line *Node) [][]argument {
	var global []argument
	if root := s.cmd.root; root.subs != nil {
		before := Seq(heads(line, s.verbAt)...)
		rest := tails(before, s.programAt)
		if len(rest) > 0 {
			before = Seq(rest[0]...)
		}
		global = slices.DeleteFunc((&normalizer{cmd: root}).list(before), func(a argument) bool {
			return a.operands != nil && (len(rest) == 0 || s.programAt == spot{}) // the runner's own
		})
	}
	for i := range global {
		global[i].operands = nil
	}
	var forms [][]argument
	for _, tail := range tails(line, s.verbAt) {
		n := &normalizer{cmd: s.cmd}
		for _, w := range s.subcommands() {
			n.subcommands = append(n.subcommands, w.spot())
		}
		forms = append(forms, slices.Concat(global, n.list(Seq(tail...))))
	}
	if forms == nil {
		return [][]argument{global}
	}
	return forms
}

// heads returns what precedes the first occurrence in n of the word at verb.
func heads(n *Node, verb spot) []*Node {
	i := slices.IndexFunc(n.kids, func(kid *Node) bool { return holds(kid, verb) })
	switch {
	case i < 0 || n.kind == wordNode:
		return nil
	case n.kind == seqNode:
		return slices.Concat(n.kids[:i], heads(n.kids[i], verb))
	}
	return heads(n.kids[i], verb)
}

// joinArguments puts the arguments whose place does not matter first, in order.
func joinArguments(args []argument) argument {
	args = slices.Clone(args)
	slices.SortStableFunc(args, func(a, b argument) int {
		switch {
		case a.movable && b.movable:
			return strings.Compare(a.text, b.text)
		case a.movable:
			return -1
		case b.movable:
			return 1
		}
		return 0
	})
	return combine(args, " ")
}

func combine(args []argument, separator string) argument {
	all := argument{movable: true, values: make(map[string][]*Node)}
	var texts []string
	for _, a := range args {
		if a.text != "" {
			texts = append(texts, a.text)
		}
		all.inputs, all.operands = append(all.inputs, a.inputs...), append(all.operands, a.operands...)
		all.words, all.optional = append(all.words, a.words...), append(all.optional, a.optional...)
		all.movable = all.movable && a.movable
		for name, values := range a.values {
			all.values[name] = append(all.values[name], values...)
		}
	}
	all.text = strings.Join(texts, separator)
	return all
}

func (n *normalizer) list(list *Node) []argument {
	var args []argument
	for rest := flatten(nil, list); len(rest) > 0; {
		var more []argument
		switch part := rest[0]; part.kind {
		case wordNode:
			more, rest = n.word(part, rest[1:])
			for i, a := range more {
				if a.text != "" && a.words == nil {
					more[i].words = spelledBy(part, a.text)
				}
			}
		case restNode:
			more, rest = []argument{n.operand(part)}, rest[1:]
		default:
			more, rest = []argument{n.choice(part)}, rest[1:]
		}
		args = append(args, more...)
	}
	return args
}

// unlistedCommand is the grammar of a program of which nothing is known.
var unlistedCommand = &command{program: &program{syntax: singleDash}}

func (n *normalizer) optionalIn(list *Node) []Piece { return combine(n.list(list), "").optional }

func flatten(parts []*Node, n *Node) []*Node {
	if n.kind != seqNode {
		return append(parts, n)
	}
	for _, kid := range n.kids {
		parts = flatten(parts, kid)
	}
	return parts
}

// choice spells alternative or repeated lists.
func (n *normalizer) choice(node *Node) argument {
	var choices []argument
	optional := node.kind != altNode
	for _, kid := range node.kids {
		inner := *n
		if one := joinArguments(inner.list(kid)); one.text == "" {
			optional = true
		} else {
			choices = append(choices, one)
		}
	}
	var words []Piece
	for _, one := range choices {
		words = append(words, one.words...)
	}
	slices.SortStableFunc(choices, func(a, b argument) int { return strings.Compare(a.text, b.text) })
	choices = slices.CompactFunc(choices, func(a, b argument) bool { return a.text == b.text && slices.Equal(a.inputs, b.inputs) })
	all := combine(choices, "|")
	if all.words = words; optional || len(choices) > 1 {
		all.optional = words
	}
	if len(choices) > 0 && optional {
		all.text = "[" + all.text + "]"
	} else if len(choices) > 1 {
		all.text = "(" + all.text + ")"
	}
	return all
}

// word spells one word, and returns the rest of the list without its value.
func (n *normalizer) word(node *Node, rest []*Node) ([]argument, []*Node) {
	spellings := variants(node.kids[0])
	isOption := func(v variant) bool {
		return !n.afterDashes && !v.blurred && n.cmd.isOption(Word{Pieces: v.pieces}.spelling())
	}
	switch {
	case slices.ContainsFunc(n.subcommands, func(at spot) bool { return holds(node, at) }):
		return []argument{{movable: true}}, rest // the heading names it
	case !slices.ContainsFunc(spellings, isOption):
		return []argument{n.operand(node)}, rest
	case len(spellings) > 1:
		choices := make([]*Node, len(spellings))
		for i, v := range spellings {
			choices[i] = Word{Pieces: v.pieces}.node()
		}
		return []argument{n.choice(Alt(choices...))}, rest
	}
	w := Word{Pieces: spellings[0].pieces}
	text := w.spelling()
	if text == "--" {
		if n.afterDashes = true; n.cmd.operands != checkoutOperands {
			return nil, rest
		}
	}
	options, valueAt := n.cmd.optionsIn(text)
	if options == nil {
		return []argument{spelled(node)}, rest
	}
	var args []argument
	for i, o := range options {
		var value *Node
		switch {
		case i < len(options)-1:
		case valueAt > 0:
			value = wordOf(w.cut(valueAt, len(text))).node()
		case o.value > gluedValue && len(rest) > 0 && rest[0].kind == wordNode:
			value, rest = rest[0], rest[1:]
		}
		if o.sets&quiet == 0 && (o.value != dirValue && o.value != sqlValue || value == nil) { // these are pinned apart
			args = append(args, n.option(o, value))
		}
	}
	return args, rest
}

func (n *normalizer) option(o *option, value *Node) argument {
	a := argument{text: o.names[0], movable: !n.cmd.ordered && o.value <= gluedValue}
	if value != nil {
		v := spelled(value)
		a.text, a.inputs, a.movable = a.text+"="+v.text, v.inputs, !n.cmd.ordered
		a.values = map[string][]*Node{o.names[0]: {value}}
	}
	return a
}

func (n *normalizer) operand(node *Node) argument {
	a := spelled(node)
	if IsOption(a.text) { // after "--"
		a.text = strconv.Quote(a.text)
	}
	a.operands = []*Node{node}
	return a
}

// spelled returns a word as it stands.
func spelled(node *Node) argument {
	var d describer
	text := d.list(node)
	return argument{text: cmp.Or(text, `""`), inputs: d.inputs}
}
