package load

import "slices"

// selectImported selects the hidden packages that selected code imports. No run
// on ./... would match them, yet they are compiled in.
//
//	import "example.com/app/_internal/wipe"
func (w *Workspace) selectImported() {
	w.followImports(func(s *source) bool { return !s.Test }, ByProgram)
	w.followImports(func(*source) bool { return true }, ByTests)
}

func (w *Workspace) followImports(counts func(*source) bool, by Importer) {
	queue := slices.DeleteFunc(slices.Clone(w.units), func(u *Unit) bool { return !u.Selected })
	for ; len(queue) > 0; queue = queue[1:] {
		for _, s := range w.read(queue[0]) {
			if !counts(s) || !queue[0].includes(s) {
				continue
			}
			for _, imp := range s.imports {
				if u := w.byPath[imp.path]; u != nil && u.hidden && !u.Selected && w.mayBuild(s) {
					u.Selected, u.ImportedBy, queue = true, by, append(queue, u)
				}
			}
		}
	}
}

// mayBuild reports whether some configuration of this run takes the file.
func (w *Workspace) mayBuild(s *source) bool {
	if w.host.config().builds(s) || w.opts.HostOnly {
		return w.host.config().builds(s)
	}
	switches := s.tags(isSwitch)
	return len(switches) > mostTags || slices.ContainsFunc(subsets(switches), func(flips []string) bool {
		return slices.ContainsFunc(ports, func(p port) bool { return config{w.host, p, flips}.builds(s) })
	})
}

// An Import is one import declaration.
type Import struct {
	Path, File string
	Line       int
}

// Imports returns the imports of u's files under any build, but for its tests.
func (w *Workspace) Imports(u *Unit) []Import {
	var all []Import
	for _, s := range u.sources {
		for _, imp := range s.imports {
			if !s.Test {
				all = append(all, Import{imp.path, s.Path, imp.line})
			}
		}
	}
	return all
}
