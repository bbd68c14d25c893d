// Package triage says where a review should begin: which sites are the gravest,
// and which few statements would settle many of them. No verdict rests on it.
package triage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

// Compare orders sites with the gravest first: by risk, then by weight. Within
// one risk, the quiet sites come last.
func Compare(a, b *site.Site) int {
	quiet := func(s *site.Site) int {
		if IsQuiet(s) {
			return 1
		}
		return 0
	}
	return cmp.Or(b.Risk.Rank()-a.Risk.Rank(), quiet(a)-quiet(b), cmp.Compare(b.Weight, a.Weight))
}

// IsQuiet reports whether s is off or proven, and so of no interest to a reviewer.
func IsQuiet(s *site.Site) bool { return s.Status == site.Off || s.Status == site.Proven }

// IsPending reports whether s needs an entry and nobody has reviewed it.
func IsPending(s *site.Site) bool { return s.Status == site.Debt || s.Status == site.Violation }

// Sites returns the sites of r that keep accepts, in the order of the source.
func Sites(r *site.Report, keep func(*site.Site) bool) []*site.Site {
	var kept []*site.Site
	for i := range r.Sites {
		if s := &r.Sites[i]; keep(s) {
			kept = append(kept, s)
		}
	}
	return kept
}

// Pending returns the sites that wait for a review, the gravest first.
func Pending(r *site.Report) []*site.Site {
	sites := Sites(r, IsPending)
	slices.SortStableFunc(sites, Compare)
	return sites
}

// IsSameCall reports whether a and b are one call under two rules, so that one reason can
// answer for both. A hazard needs a reason of its own, and so does any site under version 1.
func IsSameCall(a, b *site.Site) bool {
	isOperation := func(s *site.Site) bool { return s.Rule.Family() != rules.Hazard && s.Rule.Family() != rules.Guard }
	return a.Span == b.Span && a.Rule != b.Rule && isOperation(a) && isOperation(b) && strings.HasPrefix(a.Pin, "v2:")
}

// IsSameReview reports whether a and b are the same call, and wait for the same reason.
func IsSameReview(a, b *site.Site) bool {
	return IsSameCall(a, b) && a.Status == b.Status && a.Lapse == b.Lapse
}

// Reviews divides the sites by IsSameReview and keeps their order: each part stands where its first site did.
func Reviews(sites []*site.Site) (reviews [][]*site.Site) {
	for _, s := range sites {
		i := slices.IndexFunc(reviews, func(review []*site.Site) bool { return IsSameReview(review[0], s) })
		if i < 0 {
			i, reviews = len(reviews), append(reviews, nil)
		}
		reviews[i] = append(reviews[i], s)
	}
	return reviews
}

// CountRisk returns how many of the sites have the risk.
func CountRisk(sites []*site.Site, risk site.Risk) int {
	n := 0
	for _, s := range sites {
		if s.Risk == risk {
			n++
		}
	}
	return n
}

// A Key names what the sites of a group have in common.
type Key string

// The keys.
const (
	ByTarget  Key = "target"
	ByPackage Key = "package"
	ByRule    Key = "rule"
	ByRisk    Key = "risk"
)

// Of returns the name of the group that s falls into. It is empty for the zero Key.
func (k Key) Of(s *site.Site) string {
	switch k {
	case ByTarget:
		return cmp.Or(s.Target, "an unknown target")
	case ByPackage:
		return s.Package
	case ByRule:
		return string(s.Rule)
	case ByRisk:
		return string(s.Risk) + " risk"
	}
	return ""
}

// A Group is the sites that agree in a Key.
type Group struct {
	Name  string
	Sites []*site.Site
}

// Groups divides the sites and keeps their order: a group stands where its first site did.
func (k Key) Groups(sites []*site.Site) []Group {
	var groups []Group
	index := make(map[string]int)
	for _, s := range sites {
		name := k.Of(s)
		if _, seen := index[name]; !seen {
			index[name], groups = len(groups), append(groups, Group{Name: name})
		}
		g := &groups[index[name]]
		g.Sites = append(g.Sites, s)
	}
	return groups
}
