package approve

import (
	"path/filepath"
	"slices"

	"github.com/destructlint/destructlint/internal/site"
)

// Prune plans the removal of the entries and declarations that the report calls
// stale or no longer needed.
func Prune(r *site.Report, v View) (*Plan, error) {
	d, err := newDraft(r, v)
	if err != nil {
		return nil, err
	}
	for _, p := range slices.Concat(r.Problems, r.Notes) {
		switch module := filepath.Dir(p.File); {
		case p.Kind != site.StaleEntry && p.Kind != site.NeedlessEntry:
		case p.Entry != nil:
			d.add(module, Step{Action: Removed, Old: p.Entry})
		case p.Disposable != nil:
			d.files[module].Settings.Retract = append(d.files[module].Settings.Retract, *p.Disposable)
		}
	}
	return d.finish("No entry is stale.")
}
