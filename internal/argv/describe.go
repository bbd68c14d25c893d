package argv

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// describe spells the command that s has read, for the pins and for people.
func (m *machine) describe(f *Finding, s state, v verdict) {
	line := m.narrowed(m.current, s.verbAt)
	isFed := s.fed && !s.remote
	if isFed {
		f.Texts, f.Inputs = describeFed(m.feeder, m.current)
	} else {
		f.Texts, f.Inputs = describeTail(line, s.verb, m.heading(s))
	}
	if isFed || s.phase == inCustom {
		f.Meanings, f.Operands = f.Texts, f.Inputs
	}
	if s.phase == inCustom {
		f.Optional = (&normalizer{cmd: unlistedCommand}).optionalIn(line)
		return
	}
	heading := m.heading(s)
	for _, w := range slices.Backward(s.subcommands()) {
		heading += " " + w.spelling()
	}
	for i, form := range s.arguments(line) {
		args := joinArguments(form)
		if i == 0 {
			f.Subject = subjectOf(v.subject, args)
		}
		if !isFed {
			f.Meanings = union(f.Meanings, []string{strings.TrimSpace(heading + " " + args.text)})
			f.Operands = append(f.Operands, args.inputs...)
		}
		f.Optional = union(f.Optional, args.optional)
	}
	if s.blurred { // any word of the line may belong to it
		f.Meanings, f.Operands = describeFed(nil, m.current)
	}
	if isLater(v.rule) { // its text has no earlier form to keep
		f.Texts, f.Inputs = f.Meanings, union(nil, f.Operands)
	}
}

// narrowed returns n without the rows of a large table that lack the verb, so that
// describing each row does not take time for all.
func (m *machine) narrowed(n *Node, verb spot) *Node {
	const large = 32
	switch {
	case n.kind == altNode && len(n.kids) > large:
		if rows := m.rowsOf(n)[verb]; rows != nil {
			return Alt(rows...)
		}
	case n.kind == seqNode || n.kind == altNode || n.kind == repeatNode:
		kids := make([]*Node, len(n.kids))
		for i, kid := range n.kids {
			kids[i] = m.narrowed(kid, verb)
		}
		return &Node{kind: n.kind, kids: kids}
	}
	return n
}

// rowsOf returns the choices of table by the words that they hold.
func (m *machine) rowsOf(table *Node) map[spot][]*Node {
	if m.rows[table] != nil {
		return m.rows[table]
	}
	rows := make(map[spot][]*Node)
	var add func(row, n *Node)
	add = func(row, n *Node) {
		if at := (spot{n.piece.Ref, n.piece.Offset}); n.kind == textNode || n.kind == restNode {
			if known := rows[at]; len(known) == 0 || known[len(known)-1] != row {
				rows[at] = append(known, row)
			}
		}
		for _, kid := range n.kids {
			add(row, kid)
		}
	}
	for _, row := range table.kids {
		add(row, row)
	}
	m.rows[table] = rows
	return rows
}

// JoinForms spells the Texts or the Meanings of a Finding as one.
func JoinForms(forms []string) string {
	return strings.Join(slices.Sorted(slices.Values(forms)), " | ")
}

// heading returns the words of a command's text up to and with its verb.
func (m *machine) heading(s state) string {
	verb := s.verb.spelling()
	if s.phase == inCustom {
		program := baseName(m.custom[s.custom].Words[0])
		if baseName(verb) != program && baseName(verb) != "" {
			return program + " " + verb
		}
		return program
	}
	if s.cmd == s.cmd.root {
		return s.cmd.name
	}
	return s.cmd.name + " " + verb
}

// describeTail renders the part of line that follows verb, under a heading. It also
// returns the origins of the unknown text there.
func describeTail(line *Node, verb Word, heading string) (texts []string, inputs []Ref) {
	var d describer
	for _, tail := range tails(line, verb.spot()) {
		texts = union(texts, []string{strings.TrimSpace(heading + " " + d.list(Seq(tail...)))})
	}
	if len(texts) == 0 {
		texts = []string{heading}
	}
	return texts, union(nil, d.inputs)
}

// describeFed renders a command together with all that picks its operands.
func describeFed(feeder, line *Node) (texts []string, inputs []Ref) {
	var d describer
	if feeder != nil {
		line = Seq(feeder, line)
	}
	return []string{d.list(line)}, union(nil, d.inputs)
}

// tails returns what follows each occurrence in n of the word at verb.
func tails(n *Node, verb spot) [][]*Node {
	var found [][]*Node
	switch n.kind {
	case wordNode, restNode:
		if holds(n, verb) {
			return [][]*Node{nil}
		}
	case seqNode:
		for i, part := range n.kids {
			for _, tail := range tails(part, verb) {
				found = append(found, slices.Concat(tail, n.kids[i+1:]))
			}
			if len(found) > 0 {
				break
			}
		}
	default:
		for _, kid := range n.kids {
			if len(found) < maxProduct {
				found = append(found, tails(kid, verb)...)
			}
		}
	}
	return found
}

func holds(n *Node, at spot) bool {
	if n.kind == textNode || n.kind == restNode {
		return spot{n.piece.Ref, n.piece.Offset} == at
	}
	return slices.ContainsFunc(n.kids, func(kid *Node) bool { return holds(kid, at) })
}

type describer struct{ inputs []Ref }

func (d *describer) list(n *Node) string { return d.render(n, " ") }

// render writes a list, whose parts sep divides, or a text, whose parts it does not.
func (d *describer) render(n *Node, sep string) string {
	switch n.kind {
	case textNode, restNode:
		if !n.piece.Unknown {
			return n.piece.Text
		}
		if n.piece.Ref != 0 {
			d.inputs = append(d.inputs, n.piece.Ref)
		}
		return cmp.Or(n.piece.Shown, "…")
	case wordNode:
		text := d.render(n.kids[0], "")
		if text == "" || strings.ContainsAny(text, " \t\r\n") {
			return strconv.Quote(text)
		}
		return text
	}
	var parts []string
	for _, kid := range n.kids {
		if part := d.render(kid, sep); part != "" {
			parts = append(parts, part)
		}
	}
	if n.kind == seqNode || len(parts) == 0 {
		return strings.Join(parts, sep)
	}
	optional := n.kind != altNode || len(parts) < len(n.kids)
	slices.Sort(parts) // the order of branches is no part of the command
	parts = slices.Compact(parts)
	switch text := strings.Join(parts, "|"); {
	case optional:
		return "[" + text + "]"
	case len(parts) > 1:
		return "(" + text + ")"
	default:
		return text
	}
}
