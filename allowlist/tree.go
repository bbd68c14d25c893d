package allowlist

import (
	"bytes"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// An origin is the way a table or array came to be, which decides what TOML
// lets a later line add to it.
type origin int

const (
	inline   origin = iota // {…} or […], and every scalar
	implied                // the parent in [parent.child]
	dotted                 // the parent in parent.child = 1
	byHeader               // [table] or [[array]]
)

// A value is a node of a document.
type value struct {
	kind   unstable.Kind // Table and Array stand for every spelling of them
	origin origin
	line   int
	text   string            // of a scalar
	items  []*value          // of an array
	fields map[string]*value // of a table
	keys   []string          // of fields, in the order of the file

	key  span // the last part of its key, or of its header
	span span // from that key to the end of the value; for a header's table, of its last value
}

func newTable(o origin, line int) *value {
	return &value{kind: unstable.Table, origin: o, line: line, fields: map[string]*value{}}
}

func (v *value) set(key string, field *value) *value {
	v.fields[key], v.keys = field, append(v.keys, key)
	return field
}

// A builder grows a document's tree from the parser's expressions.
type builder struct {
	*document
	table   *value // that of the last header
	depth   int    // of table
	pending []span // the comments since the last key or header
}

func spanOf(n *unstable.Node) span {
	return span{int(n.Raw.Offset), int(n.Raw.Offset + n.Raw.Length)}
}

func (b *builder) expression(n *unstable.Node) error {
	switch n.Kind {
	case unstable.Comment:
		b.comment(n)
		b.pending = append(b.pending, spanOf(n))
		return nil
	case unstable.KeyValue:
		b.table.span.end, b.pending = spanOf(n).end, nil
		return b.assign(b.table, n, b.depth)
	}
	b.between, b.pending = append(b.between, b.pending...), nil
	return b.header(n)
}

// comment records n and, within an array, the run of comments that hangs from it.
func (b *builder) comment(n *unstable.Node) {
	b.comments = append(b.comments, spanOf(n))
	for more := n.Children(); more.Next(); {
		b.comment(more.Node())
	}
}

// descend follows a dotted key to its last part, and makes the tables on the way.
func (b *builder) descend(table *value, n *unstable.Node, o origin, depth int) (*value, *unstable.Node, int, error) {
	parts := n.Key()
	for parts.Next(); !parts.IsLast(); parts.Next() {
		name, line := string(parts.Node().Data), b.lineAt(spanOf(parts.Node()).start)
		if depth++; depth > maxDepth {
			return nil, nil, 0, tooDeep(line)
		}
		next := table.fields[name]
		switch {
		case next == nil:
			next = table.set(name, newTable(o, line))
		case next.origin == inline, o == dotted && next.origin != dotted:
			return nil, nil, 0, redefined(name, line, next)
		case next.kind == unstable.Array:
			next = next.items[len(next.items)-1]
		}
		table = next
	}
	return table, parts.Node(), depth + 1, nil
}

func redefined(name string, line int, first *value) error {
	return errorAt(line, "%s is already defined on line %d", quote(name), first.line)
}

func (b *builder) header(n *unstable.Node) error {
	parent, last, depth, err := b.descend(b.root, n, implied, 0)
	if err != nil {
		return err
	}
	name, key := string(last.Data), spanOf(last)
	table, known := newTable(byHeader, b.lineAt(key.start)), parent.fields[name]
	switch isArray := n.Kind == unstable.ArrayTable; {
	case known == nil && isArray:
		parent.set(name, &value{kind: unstable.Array, origin: byHeader, line: table.line, items: []*value{table}})
	case known == nil:
		parent.set(name, table)
	case isArray && known.kind == unstable.Array && known.origin == byHeader:
		known.items = append(known.items, table)
	case !isArray && known.origin == implied:
		table, known.origin = known, byHeader
	default:
		return redefined(name, table.line, known)
	}
	table.key, table.span = key, key
	b.table, b.depth = table, depth
	return nil
}

func (b *builder) assign(table *value, pair *unstable.Node, depth int) error {
	table, last, depth, err := b.descend(table, pair, dotted, depth)
	if err != nil {
		return err
	}
	name, key := string(last.Data), spanOf(last)
	line := b.lineAt(key.start)
	if known := table.fields[name]; known != nil {
		return redefined(name, line, known)
	}
	v, err := b.value(pair.Value(), line, depth)
	if err != nil {
		return err
	}
	v.key, v.span = key, span{key.start, spanOf(pair).end}
	table.set(name, v)
	return nil
}

func (b *builder) value(n *unstable.Node, line, depth int) (*value, error) {
	if depth > maxDepth {
		return nil, tooDeep(line)
	}
	raw := spanOf(n)
	if raw.end > 0 { // the parser does not place arrays
		line = b.lineAt(raw.start)
	}
	v := &value{kind: n.Kind, line: line, text: string(n.Data)}
	if n.Kind == unstable.InlineTable {
		v = newTable(inline, line)
	}
	if bytes.Contains(b.text[raw.start:raw.end], []byte("\r\n")) {
		v.text = strings.ReplaceAll(v.text, "\r\n", "\n")
	}
	for children := n.Children(); children.Next(); {
		if err := b.child(v, children.Node(), depth); err != nil {
			return nil, err
		}
	}
	return v, nil
}

func (b *builder) child(parent *value, n *unstable.Node, depth int) error {
	switch n.Kind {
	case unstable.Comment:
		b.comment(n)
		return nil
	case unstable.KeyValue:
		return b.assign(parent, n, depth)
	}
	item, err := b.value(n, parent.line, depth+1)
	parent.items = append(parent.items, item)
	return err
}
