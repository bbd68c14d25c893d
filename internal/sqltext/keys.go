package sqltext

import (
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/rules"
)

// Keys holds what some scripts declare about the unique columns of their tables.
// The order of the scripts does not matter. The zero Keys knows no table.
type Keys struct {
	tables map[string]*table // by the last element of the name
	all    changes           // by statements whose table is unknown
}

type table struct {
	definitions []definition
	changes
}

// A definition is one CREATE TABLE.
type definition struct {
	name    string // in full
	columns []string
	keys    [][]string
}

// changes say how a table may differ from its definitions.
type changes struct{ gainsKey, losesKey bool }

func (c *changes) add(other changes) {
	c.gainsKey, c.losesKey = c.gainsKey || other.gainsKey, c.losesKey || other.losesKey
}

// Rule returns the rule of s, given the keys of its table. Where those are unknown or
// in doubt, it is the rule that the names of the columns suggest.
func (k *Keys) Rule(s Statement) rules.ID {
	t := k.tables[lastElement(s.Table)]
	if t == nil || len(t.definitions) == 0 || len(s.Fixed) == 0 {
		return s.Rule
	}
	changes := t.changes
	changes.add(k.all)
	isOne, isMany := !changes.losesKey, false
	for _, d := range t.definitions {
		isKey := slices.ContainsFunc(d.keys, func(key []string) bool { return isSubset(key, s.Fixed) })
		isOne = isOne && isKey && d.name == s.Table
		isMany = isMany || !isKey && !changes.gainsKey && isSubset(s.Fixed, d.columns)
	}
	switch {
	case isOne:
		return rules.SQLDeleteOne
	case isMany:
		return rules.SQLDeleteMany
	}
	return s.Rule
}

func isSubset(part, whole []string) bool {
	return !slices.ContainsFunc(part, func(name string) bool { return !slices.Contains(whole, name) })
}

func lastElement(name string) string { return name[strings.LastIndex(name, ".")+1:] }

// Add reads the statements of a script that define or change a table. The script may break off anywhere.
func (k *Keys) Add(script string) {
	if lower := strings.ToLower(script); !strings.Contains(lower, "table") && !strings.Contains(lower, "index") {
		return
	}
	for _, ts := range readings(script + " " + Hole) {
		k.read(ts)
	}
}

func (k *Keys) read(ts tokens) {
	anything := changes{gainsKey: true, losesKey: true}
	for i, t := range ts {
		if t.kind == body { // DO $$ … $$
			k.Add(strings.ReplaceAll(t.text, "$", " "))
		}
		if !t.is("create", "alter", "rename", "drop") {
			continue
		}
		statement := ts[i+1:]
		statement = statement[:statement.index(";")].skip("or", "replace", "global", "local", "temp", "temporary", "unlogged")
		rest := statement[min(1, len(statement)):].skip("if", "not", "exists", "only")
		switch what := statement.at(0); {
		case t.is("create") && what.is("table"):
			if d, c, ok := readDefinition(rest); ok {
				k.change(rest.at(0), c, d)
			} else if rest.at(1).is("(", "as", "like", "partition", "clone") || rest.at(1).isUnknown() {
				k.change(rest.at(0), anything)
			}
		case t.is("create") && what.is("unique"):
			k.change(rest[min(rest.index("on")+1, len(rest)):].skip("only").at(0), changes{gainsKey: true})
		case t.is("drop") && what.is("index"): // in MySQL that may be a UNIQUE of the definition
			k.change(rest.at(rest.index("on")+1), changes{losesKey: true})
		case what.is("table") && (t.is("rename") || t.is("alter") && rest.at(1).is("rename") && !rest.at(2).is("column")):
			for n, name := range rest { // the old and the new name
				if n == 0 || rest[n-1].is("rename", "to", "as", ",") {
					k.change(name, anything)
				}
			}
		case t.is("alter") && what.is("table"):
			k.change(rest.at(0), changesOf(rest))
		}
	}
}

// change notes what one statement says of the named table.
func (k *Keys) change(name token, c changes, definitions ...definition) {
	text := lastElement(tokens{name}.String())
	switch {
	case !name.isName():
	case name.kind == placeholder || strings.ContainsAny(text, Hole+"%"):
		k.all.add(c)
	default:
		if k.tables == nil {
			k.tables = make(map[string]*table)
		}
		if k.tables[text] == nil {
			k.tables[text] = new(table)
		}
		k.tables[text].add(c)
		k.tables[text].definitions = append(k.tables[text].definitions, definitions...)
	}
}

// changesOf reads what follows ALTER TABLE.
func changesOf(ts tokens) changes {
	isUnknown := len(ts) < 2 || ts[1].isUnknown()
	loses := isUnknown || ts.has("drop", "rename", "change")
	return changes{gainsKey: isUnknown || ts.has("primary", "unique", "rename", "change") || ts.at(2).isUnknown(), losesKey: loses}
}

// readDefinition reads what follows CREATE TABLE, if that is a name and a whole list of columns.
func readDefinition(ts tokens) (d definition, c changes, ok bool) {
	if !ts.at(1).is("(") {
		return d, c, false
	}
	end := 2 + ts[2:].index()
	if end == len(ts) {
		return d, c, false
	}
	d.name = ts[:1].String()
	for _, item := range ts[2:end].split(",") {
		if item.at(0).is("constraint") {
			item = item[min(2, len(item)):]
		}
		switch {
		case len(item) == 0:
		case item[0].is("primary", "unique"):
			key := columnList(item[item.index("("):])
			if c.gainsKey = c.gainsKey || key == nil; key != nil {
				d.keys = append(d.keys, key)
			}
		case item.index("primary", "unique") < len(item):
			d.columns, d.keys = append(d.columns, item[:1].String()), append(d.keys, []string{item[:1].String()})
		default:
			d.columns = append(d.columns, item[:1].String())
			c.gainsKey = c.gainsKey || slices.ContainsFunc(item, token.isUnknown) || item.has("like", "serial", "bigserial", "identity")
		}
	}
	// Spanner declares its key after the list. In ClickHouse and BigQuery a key need not be unique.
	c.gainsKey = c.gainsKey || ts[end:].has("primary")
	c.losesKey = ts.has("enforced") || strings.Contains(ts[end:].String(), "mergetree")
	return d, c, true
}

// columnList returns the names in "(a, b DESC)", or nil if the list holds anything else.
func columnList(ts tokens) (names []string) {
	if len(ts) == 0 {
		return nil
	}
	for _, item := range ts[1 : 1+ts[1:].index()].split(",") {
		if len(item) == 0 || item[0].isUnknown() || !item[0].isName() || len(item[1:].skip("asc", "desc")) > 0 {
			return nil
		}
		names = append(names, item[:1].String())
	}
	return names
}
