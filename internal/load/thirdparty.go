package load

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
)

// adoptThirdParty makes units, so that their bodies can be read, of the
// third-party packages that first-party code imports, and of the packages of the
// same modules that those import in turn. None of them is selected.
func (w *Workspace) adoptThirdParty(ctx context.Context) error {
	for batch := w.units; len(batch) > 0; {
		importers := make(map[string][]*Unit)
		for _, u := range batch {
			for _, s := range u.sources {
				for _, imp := range s.imports {
					if !s.Test && !isStandard(imp.path) && w.byPath[imp.path] == nil {
						importers[imp.path] = append(importers[imp.path], u)
					}
				}
			}
		}
		paths := slices.Sorted(maps.Keys(importers))
		paths = slices.DeleteFunc(paths, func(path string) bool {
			return !slices.ContainsFunc(importers[path], func(u *Unit) bool { return u.leadsTo(path) })
		})
		if err := w.deps.locate(ctx, paths, false); err != nil {
			return err
		}
		done := len(w.units)
		for _, path := range paths {
			w.addThirdParty(path, w.deps.find(path))
		}
		if batch = w.units[done:]; len(batch) > 0 {
			if err := w.readUnits(ctx, batch); err != nil {
				return err
			}
		}
	}
	return nil
}

// leadsTo reports whether an import of u is to be read with its bodies.
func (u *Unit) leadsTo(path string) bool {
	return !u.ThirdParty || strings.HasPrefix(path+"/", u.Module.Path+"/")
}

func (w *Workspace) addThirdParty(path string, d *dependency) {
	if d.err != nil || w.byDir[d.dir] != nil {
		return // a build that needs it says why it is missing
	}
	u := &Unit{Path: path, Dir: d.dir, Module: Module{Path: d.module.Path, Dir: d.module.Dir}, ThirdParty: true, goVersion: "go" + cmp.Or(d.module.GoVersion, "1.16")}
	for _, s := range d.list(w.disk) {
		u.sources, u.Files, w.sources[s.File] = append(u.sources, s), append(u.Files, s.File), s
	}
	w.units, w.byPath[path], w.byDir[d.dir] = append(w.units, u), u, u
}
