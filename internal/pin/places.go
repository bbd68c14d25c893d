package pin

import (
	"github.com/destructlint/destructlint/internal/decision"
	"github.com/destructlint/destructlint/internal/shape"
	"github.com/destructlint/destructlint/internal/site"
)

// Places returns each alternative of the victim as [[disposable]] sees it.
func Places(d *decision.Decision) []site.Place {
	var places []site.Place
	for _, p := range d.Places() {
		place := site.Place{Name: p.Name}
		for _, at := range p.Under {
			place.Under = append(place.Under, site.Base{Name: at.Name, Pin: Spell(at.Digest), NeedsTrust: at.Reach == shape.Named})
		}
		places = append(places, place)
	}
	return places
}
