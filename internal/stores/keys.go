package stores

import (
	"github.com/destructlint/destructlint/internal/embedded"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/sqltext"
)

// RuleIn returns the rule of a statement of pkg, given the tables that pkg defines.
func (f *Finder) RuleIn(pkg *flow.Package, s sqltext.Statement) rules.ID {
	if len(s.Fixed) == 0 {
		return s.Rule
	}
	if f.keys[pkg] == nil {
		f.keys[pkg] = keysOf(pkg)
	}
	return f.keys[pkg].Rule(s)
}

// keysOf reads the strings of pkg and the SQL files that it embeds. It leaves out tests and
// the files that only some builds have, so that every build and driver knows the same keys.
func keysOf(pkg *flow.Package) *sqltext.Keys {
	keys := new(sqltext.Keys)
	isInEveryBuild := func(d *flow.Decl) bool { return !d.File.Test && !d.File.Constrained }
	for _, d := range pkg.Decls {
		if isInEveryBuild(d) {
			for _, text := range d.Text.Strings() {
				keys.Add(text)
			}
		}
	}
	for _, d := range embedded.Variables(pkg) {
		if isInEveryBuild(d) {
			for _, text := range embedded.SQL(d) {
				keys.Add(text + "\n;")
			}
		}
	}
	return keys
}
