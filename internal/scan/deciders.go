package scan

import (
	"maps"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

// linkDeciders gives each site the calls above it that decide it. A chain that ends at
// an interface leads to every method of that name.
func linkDeciders(sites map[siteKey]site.Site) {
	type callee struct {
		name string
		rule rules.ID
	}
	method := func(name string) string { return name[strings.LastIndex(name, ")")+1:] }
	above := make(map[callee][]site.Step)
	for _, s := range slices.SortedFunc(maps.Values(sites), site.Compare) {
		if !s.Decides || s.Status == site.Off || s.Rule.Family() == rules.Hazard {
			continue
		}
		step := site.Step{File: s.File, Line: s.Line, Column: s.Column, Note: s.Owner + " calls " + s.Call}
		for _, name := range slices.Concat(s.Via, []string{method(s.Via[len(s.Via)-1])}) {
			if key := (callee{name, s.Rule}); !slices.Contains(above[key], step) {
				above[key] = append(above[key], step)
			}
		}
	}
	for key, s := range sites {
		if s.Deciders = above[callee{s.Owner, s.Rule}]; method(s.Owner) != s.Owner {
			s.Deciders = slices.Concat(s.Deciders, above[callee{method(s.Owner), s.Rule}])
		}
		sites[key] = s
	}
}
