package diff

import (
	"slices"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/digest"
	"github.com/destructlint/destructlint/internal/judge"
	"github.com/destructlint/destructlint/internal/site"
)

func (m *module) compareDisposables() {
	before := slices.Clone(m.Before.Policy.Disposables)
	for i := range before {
		before[i].Under.Text = m.respell(before[i].Under.Text)
	}
	for _, now := range m.After.Policy.Disposables {
		i := slices.IndexFunc(before, func(old allowlist.Disposable) bool { return m.saysAsMuch(old, now) })
		if i >= 0 {
			if before[i].Reason != now.Reason {
				m.note("%s is disposable for a new reason: %s", judge.Subject(now), now.Reason)
			}
			continue
		}
		what := "is declared disposable"
		if i = slices.IndexFunc(before, func(old allowlist.Disposable) bool { return judge.IsUnder(old, now.Under.Text) }); i >= 0 {
			what = "stays disposable, though that is now another directory"
			if now.TrustNames && !before[i].TrustNames {
				what = "is now disposable whatever names are joined to it"
			}
		}
		covered := slices.DeleteFunc(slices.Clone(m.now), func(s *site.Site) bool {
			return s.Status != site.Disposable || !slices.Contains(judge.Covering(m.After.Policy.Disposables, s), now)
		})
		m.loosen(DataDisposable, now.Line, "%s %s, which spares %d of the sites an entry, because: %s", judge.Subject(now), what, len(covered), now.Reason)
	}
}

// saysAsMuch reports whether the base's declaration covers all that the head's does.
func (m *module) saysAsMuch(old, now allowlist.Disposable) bool {
	if now.Name.Text != "" {
		return old.Name.Text != "" && judge.NameCovers(old.Name.Text, now.Name.Text)
	}
	if !judge.IsUnder(old, now.Under.Text) || now.TrustNames && !old.TrustNames || !digest.Agree(old.Pin, now.Pin) {
		return false
	}
	// A pin could be put together from an old half and a new one, so the code has to bear it out.
	return old.Pin == now.Pin || !slices.ContainsFunc(m.now, func(s *site.Site) bool {
		return slices.ContainsFunc(s.Places, func(p site.Place) bool { return judge.Fits(now, p) && !judge.Fits(old, p) })
	})
}
