// Package calls finds the destructive function calls: those that the library
// packs know, those of file-system interfaces and of a policy's sinks, and the
// thin wrappers and variables that lead to any of them.
package calls

import (
	"go/types"
	"strings"

	"github.com/destructlint/destructlint/internal/packs"
	"github.com/destructlint/destructlint/internal/rules"
)

// Library is the import path of the guard library.
const Library = "github.com/destructlint/destructlint/guard"

// A row says what a call of a function destroys.
type row struct {
	rule    rules.ID
	when    condition // nil if every call is destructive
	guarded bool      // a verb of the guard library: no site, but hazards apply

	// sink is nil for a method of an interface and for a sink of the policy.
	// Their targets are their string parameters.
	sink *packs.Sink
}

// params returns the indexes in flow.Params of the row's targets.
func (r row) params(sig *types.Signature) []int {
	if r.sink == nil {
		return pathParams(sig)
	}
	var indexes []int
	for _, target := range r.sink.Targets {
		indexes = append(indexes, target.Index(sig.Recv() != nil))
	}
	return indexes
}

// A Table is an index of the known functions.
type Table struct {
	packs *packs.Set
	names map[string]bool // see HasName
}

// NewTable indexes the sinks of the packs.
func NewTable(set *packs.Set) *Table {
	t := &Table{packs: set, names: make(map[string]bool)}
	for _, pack := range set.Packs {
		for _, sink := range pack.Sinks {
			rule, _ := rules.Lookup(sink.Rule)
			for _, name := range sink.Functions {
				if rule.Since <= 1 && (!sink.Guarded || !strings.Contains(name, ".")) {
					t.names[packs.Identifier(name)] = true
				}
			}
		}
	}
	return t
}

// Names returns the identifiers by which the known functions of pkg are called.
func (t *Table) Names(pkg *types.Package) []string {
	var names []string
	for name := range t.packs.Sinks.In(pkg) {
		names = append(names, packs.Identifier(name))
	}
	return names
}

func (t *Table) lookup(fn *types.Func) []row {
	var rows []row
	for _, sink := range t.packs.Sinks.Lookup(fn) {
		rows = append(rows, row{rule: sink.Rule, when: conditionOf(sink), guarded: sink.Guarded, sink: sink})
	}
	return rows
}

// HasName reports whether a known function of any package has the name. The
// rules of version 2 are left out: their names are too common to tell anything.
func (t *Table) HasName(name string) bool { return t.names[name] }
