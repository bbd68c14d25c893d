package diff

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/site"
)

// A Pair is one module on both sides of the change.
type Pair struct {
	Before, After site.Module
	New           bool // the base has no such module: Before has the zero Policy, and a Dir that may not exist
	Upgraded      bool // the base has version 1, and Before is what "upgrade" makes of it
}

func (p Pair) inBase(file string) string { return Move(file, p.After.Dir, p.Before.Dir) }

func (p Pair) inHead(file string) string { return Move(file, p.Before.Dir, p.After.Dir) }

// respell gives an import path or function of the base the module's present
// path, so that a move to "/v2" does not look like a new policy.
func (p Pair) respell(name string) string {
	rest, ok := strings.CutPrefix(name, p.Before.Path)
	if ok && p.Before.Path != "" && (rest == "" || rest[0] == '/' || rest[0] == '.') {
		return p.After.Path + rest
	}
	return name
}

// Move returns the path that is to the directory to as file is to from.
func Move(file, from, to string) string {
	rel, err := filepath.Rel(from, file)
	if err != nil {
		return file
	}
	return filepath.Join(to, rel)
}

// Within reports whether file is dir or lies below it.
func Within(file, dir string) bool {
	rel, err := filepath.Rel(dir, file)
	return err == nil && filepath.IsLocal(rel)
}

// A pairing takes items off two lists, one to one, by ever looser likeness.
type pairing[T any] struct{ old, now []*T }

// take removes the items that agree in key and fit, and hands each pair to found.
func (p *pairing[T]) take(key func(*T) string, fit func(old, now *T) bool, found func(old, now *T)) {
	waiting := make(map[string][]*T)
	for _, old := range p.old {
		waiting[key(old)] = append(waiting[key(old)], old)
	}
	taken := make(map[*T]bool)
	for _, now := range p.now {
		for _, old := range waiting[key(now)] {
			if !taken[old] && fit(old, now) {
				taken[old], taken[now] = true, true
				found(old, now)
				break
			}
		}
	}
	gone := func(item *T) bool { return taken[item] }
	p.old, p.now = slices.DeleteFunc(slices.Clone(p.old), gone), slices.DeleteFunc(slices.Clone(p.now), gone)
}

func always[T any](_, _ *T) bool { return true }

func anywhere[T any](*T) string { return "" }

func pointers[T any](items []T) []*T {
	all := make([]*T, len(items))
	for i := range items {
		all[i] = &items[i]
	}
	return all
}
