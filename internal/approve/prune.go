package approve

import (
	"path/filepath"

	"github.com/destructlint/destructlint/internal/site"
)

// Prune plans the removal of the entries that the report calls stale.
func Prune(r *site.Report, v View) (*Plan, error) {
	d, err := newDraft(r, v)
	if err != nil {
		return nil, err
	}
	for _, p := range r.Problems {
		if p.Kind == site.StaleEntry && p.Entry != nil {
			d.add(filepath.Dir(p.File), Step{Action: Removed, Old: p.Entry})
		}
	}
	return d.finish("No entry is stale.")
}
