package triage

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/judge"
	"github.com/destructlint/destructlint/internal/site"
)

// A Declaration is a [[disposable]] table that the user could write. Either
// Under or Name is set.
type Declaration struct {
	Under, Pin, Name string
	TrustNames       bool
}

// Settles reports whether s would be disposable under d alone.
func (d Declaration) Settles(s *site.Site) bool {
	table := allowlist.Disposable{Under: allowlist.Name{Text: d.Under}, Pin: d.Pin, Name: allowlist.Name{Text: d.Name}, TrustNames: d.TrustNames}
	return judge.Covering([]allowlist.Disposable{table}, s) != nil
}

// Declarations returns those that would settle s: the directories, innermost
// first, and then the file names.
func Declarations(s *site.Site) []Declaration {
	if len(s.Places) == 0 {
		return nil
	}
	var all []Declaration
	for _, base := range s.Places[0].Under {
		d := Declaration{Under: base.Name, Pin: base.Pin}
		d.TrustNames = !d.Settles(s)
		all = append(all, d)
	}
	if name := s.Places[0].Name; isTransient(path.Ext(name)) {
		all = append(all, Declaration{Name: "*" + path.Ext(name)})
	} else if !isOnlyFormat(name) {
		all = append(all, Declaration{Name: name})
	}
	return slices.DeleteFunc(all, func(d Declaration) bool { return !d.Settles(s) })
}

// isOnlyFormat reports whether a pattern such as "*_*.json" says nothing about what a file is for.
func isOnlyFormat(name string) bool {
	stem := strings.TrimSuffix(name, path.Ext(name))
	return strings.Contains(stem, "*") && !strings.ContainsFunc(stem, unicode.IsLetter)
}

// isTransient reports whether convention gives the extension to files that a
// program writes anew when it needs them.
func isTransient(extension string) bool {
	return slices.Contains([]string{".pid", ".lock", ".lck", ".sock", ".socket", ".tmp", ".temp", ".part", ".cache"}, extension)
}

// A Suggestion is a declaration with the sites that it would settle.
type Suggestion struct {
	Declaration
	Sites []*site.Site
}

// Suggest returns what d would settle among the sites.
func Suggest(d Declaration, sites []*site.Site) Suggestion {
	return Suggestion{d, slices.DeleteFunc(slices.Clone(sites), func(s *site.Site) bool { return !d.Settles(s) })}
}

// isLikely reports whether most of the sites have low risk, as those have whose names
// speak of a lock, a log, a cache or scratch space.
func (s Suggestion) isLikely() bool { return 2*CountRisk(s.Sites, site.Low) > len(s.Sites) }

func (s Suggestion) outranks(other Suggestion) bool {
	if s.isLikely() != other.isLikely() {
		return s.isLikely()
	}
	return len(s.Sites) > len(other.Sites)
}

// Suggestions returns up to limit declarations that each settle several of the
// pending sites: first those that are likely to be true, and then by their count.
// No site counts for two of them. One that would settle a site of high risk is never
// suggested: the directory that holds the most sites tends to be the one that holds
// all of the user's data.
func Suggestions(pending []*site.Site, limit int) []Suggestion {
	var candidates []Declaration
	for _, s := range pending {
		for _, d := range Declarations(s) {
			if !slices.Contains(candidates, d) {
				candidates = append(candidates, d)
			}
		}
	}
	candidates = slices.DeleteFunc(candidates, func(d Declaration) bool { return CountRisk(Suggest(d, pending).Sites, site.High) > 0 })
	var chosen []Suggestion
	for pending = slices.Clone(pending); len(chosen) < limit; {
		var best Suggestion
		for _, d := range candidates {
			if next := Suggest(d, pending); len(next.Sites) > 1 && next.outranks(best) {
				best = next
			}
		}
		if best.Sites == nil {
			break
		}
		chosen, pending = append(chosen, best), slices.DeleteFunc(pending, best.Settles)
		// A policy holds one declaration for a directory, with trust or without.
		candidates = slices.DeleteFunc(candidates, func(d Declaration) bool { return d.Under == best.Under && d.Name == best.Name })
	}
	return chosen
}
