package flow

import "slices"

// A Dependency is something that a result rests on and that another build can
// change: the declarations of one package that mention one name. Reading a
// declaration from a build-constrained file is a dependency on its own name.
type Dependency struct {
	Package string // import path
	Name    string
}

// A readSet holds the dependencies of a query, and links to those of the queries
// that it has asked.
type readSet struct {
	own   []Dependency
	links []*readSet
}

func (r *readSet) isEmpty() bool { return len(r.own)+len(r.links) == 0 }

func (r *readSet) link(other *readSet) {
	if n := len(r.links); other != r && (n == 0 || r.links[n-1] != other) {
		r.links = append(r.links, other)
	}
}

// Record runs work, and returns what its result depends on, memoised queries included.
func (w *World) Record(work func()) []Dependency {
	var all []Dependency
	seen, listed := make(map[*readSet]bool), make(map[Dependency]bool)
	for pending := []*readSet{w.record(work)}; len(pending) > 0; {
		r := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; seen[r] {
			continue
		}
		seen[r], pending = true, append(pending, r.links...)
		for _, d := range r.own {
			if !listed[d] {
				listed[d], all = true, append(all, d)
			}
		}
	}
	return all
}

func (w *World) record(work func()) *readSet {
	q := &query[struct{}]{lattice: new(Lattice[struct{}])}
	q.ask(&w.solver, func() struct{} {
		work()
		return struct{}{}
	})
	return &q.reads
}

// current returns the set that the running query adds to, or nil.
func (w *World) current() *readSet {
	if active := w.solver.active; len(active) > 0 {
		return &active[len(active)-1].reads
	}
	return nil
}

func (p *Package) dependOn(name string) {
	d := Dependency{Package: p.Types.Path(), Name: name}
	if r := p.World.current(); r != nil && !slices.Contains(r.own, d) {
		r.own = append(r.own, d)
	}
}
