package guard

import (
	"errors"
	"path"
	"path/filepath"
)

// A search visits leftovers, each while it holds the lock that the leftover's verb had.
type search struct {
	root  *Root
	verb  string
	visit func(name string, l leftover) error
	options
	errs []error
}

func (r *Root) eachLeftover(verb, name string, o options, visit func(string, leftover) error) error {
	s := search{root: r, verb: verb, visit: visit, options: o}
	name = filepath.ToSlash(name)
	_, err := splitDir(name)
	var d dir
	if err == nil {
		d, err = r.openDir(path.Dir(name))
	}
	if s.note(name, err); err == nil {
		s.in(d, path.Dir(name), path.Base(name))
		d.close()
	}
	s.note(name, o.ctx.Err())
	return errors.Join(s.errs...)
}

func (s *search) note(name string, err error) {
	if err != nil && !absent(err) {
		s.errs = append(s.errs, s.root.fail(s.verb, name, err))
	}
}

// in searches the directory d, called name, for its entry only, or for all if that is ".".
func (s *search) in(d dir, name, only string) {
	bases, err := d.names()
	s.note(name, err)
	for _, base := range bases {
		l, hidden := place{d, base}.asLeftover()
		switch {
		case s.ctx.Err() != nil:
			return
		case only != "." && only != base && label(only) != l.label:
		case hidden:
			s.claim(below(name, base), l)
		case !quarantined(base):
			s.descend(place{d, base}, below(name, base))
		}
	}
}

func (s *search) claim(name string, l leftover) {
	release, err := l.tryClaim()
	if s.note(name, err); release == nil {
		return
	}
	defer release()
	if l.exists() { // or its verb has just finished
		s.errs = append(s.errs, s.visit(name, l))
	}
}

func (s *search) descend(p place, name string) {
	if i, err := p.lstat(); err != nil || i.kind != kindDir {
		s.note(name, err)
		return
	}
	e, parent, err := p.withParent()
	if s.note(name, err); err != nil || e.onMount(parent.mount) != nil {
		return
	}
	d, err := p.enter(p.base)
	if s.note(name, err); err != nil {
		return
	}
	defer d.close()
	if !d.holdsBackups() {
		s.in(d, name, ".")
	}
}
