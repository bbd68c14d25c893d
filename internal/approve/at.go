package approve

import "github.com/destructlint/destructlint/internal/site"

// SitesAt returns the sites of any status that a place means, as "allow" reads it.
func SitesAt(r *site.Report, place Place, v View) ([]*site.Site, error) {
	return selector{draft: &draft{report: r, view: v}}.find(place)
}
