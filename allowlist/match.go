package allowlist

import (
	"slices"
	"strings"
	"time"
)

// Expired reports whether the entry's last valid day lies before the UTC day
// of now.
func (e Entry) Expired(now time.Time) bool {
	return !e.Expires.IsZero() && !now.Before(e.Expires.AddDate(0, 0, 1))
}

// ChecksMissingFrom returns the labels of the checks that s has and other
// lacks, wholly or in part.
func (s Site) ChecksMissingFrom(other Site) []string {
	present := make(map[string]bool)
	for _, check := range other.Checks {
		_, digests := splitCheck(check)
		for _, digest := range digests {
			present[digest] = true
		}
	}
	var missing []string
	for _, check := range s.Checks {
		label, digests := splitCheck(check)
		// A check with no digest was written by hand, and nothing bears it out.
		if len(digests) == 0 || slices.ContainsFunc(digests, func(d string) bool { return !present[d] }) {
			missing = append(missing, label)
		}
	}
	return missing
}

func splitCheck(check string) (label string, digests []string) {
	const digestLength = 8
	for {
		i := strings.LastIndex(check, " #")
		if i < 0 {
			return check, digests
		}
		digest := check[i+2:]
		if len(digest) != digestLength || strings.Trim(digest, "0123456789abcdef") != "" {
			return check, digests
		}
		check, digests = check[:i], append(digests, digest)
	}
}

// Match pairs sites with the entries that approve them, one to one. It returns
// for each site the index of its entry, or -1. An entry fits a site with the
// same function, rule and pin that still has every check the entry records.
func Match(entries []Entry, sites []Site) []int {
	type key struct{ function, rule, pin string }
	candidates := make(map[key][]int)
	for i, s := range sites {
		k := key{s.Func, s.Rule, s.Pin}
		candidates[k] = append(candidates[k], i)
	}
	m := matching{fits: make([][]int, len(entries)), entryOf: slices.Repeat([]int{-1}, len(sites))}
	for i, e := range entries {
		m.fits[i] = fitting(e.Site, sites, candidates[key{e.Func, e.Rule, e.Pin}])
	}
	// Reviewed entries choose first, so that a surplus one is debt.
	for _, kind := range []Kind{Allow, Debt} {
		for i, e := range entries {
			if e.Kind == kind {
				m.place(i, map[int]bool{})
			}
		}
	}
	return m.entryOf
}

// fitting returns the candidates that the entry fits, the closest first.
func fitting(entry Site, sites []Site, candidates []int) []int {
	fits := slices.DeleteFunc(slices.Clone(candidates), func(i int) bool {
		return len(entry.ChecksMissingFrom(sites[i])) > 0
	})
	slices.SortStableFunc(fits, func(a, b int) int { return len(sites[a].Checks) - len(sites[b].Checks) })
	return fits
}

// A matching is a maximum bipartite matching in the making. Taking the first
// fit would not do: an entry with few checks also fits a twin with more.
type matching struct {
	fits    [][]int // by entry
	entryOf []int   // by site
}

func (m *matching) place(entry int, tried map[int]bool) bool {
	for _, s := range m.fits[entry] {
		if m.entryOf[s] < 0 {
			m.entryOf[s] = entry
			return true
		}
	}
	for _, s := range m.fits[entry] {
		if tried[s] {
			continue
		}
		tried[s] = true
		if m.place(m.entryOf[s], tried) {
			m.entryOf[s] = entry
			return true
		}
	}
	return false
}
