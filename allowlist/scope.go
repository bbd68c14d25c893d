package allowlist

import (
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/rules"
)

// Enforces reports whether rule is on. A rule's own name outranks its family,
// so "git.*" can be disabled and one git rule enabled. A rule that is newer than
// the policy's version is on only if the policy names it.
func (p *Policy) Enforces(rule string) bool { return p.Rules.enforces(rule, max(p.Version, 1)) }

// Enforces is [Policy.Enforces] for a policy of version 1.
func (r Rules) Enforces(rule string) bool { return r.enforces(rule, 1) }

func (r Rules) enforces(rule string, version int) bool {
	id := rules.ID(rule)
	described, _ := rules.Lookup(id)
	known := described.Since <= version
	for _, pattern := range []string{rule, string(id.Family()) + ".*"} {
		named := func(n Name) bool { return n.Text == pattern }
		if slices.ContainsFunc(r.Disable, named) {
			return false
		}
		if slices.ContainsFunc(r.Enable, named) {
			return known || pattern == rule
		}
	}
	return known && !described.OptIn
}

// Covers reports whether n, read as an import path pattern, takes in the
// package: it is the path itself, or ends in "/..." and is a parent of it.
func (n Name) Covers(importPath string) bool {
	root, subtree := strings.CutSuffix(n.Text, "/...")
	return importPath == root || subtree && strings.HasPrefix(importPath, root+"/")
}
