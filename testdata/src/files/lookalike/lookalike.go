// Package lookalike borrows the names and destroys nothing.
package lookalike

type set map[string]bool

func (s set) RemoveAll(prefix string) error { return nil }

type watcher interface {
	Add(name string) error
	Remove(name string) error
}

type tree interface {
	Rename(id int, name string) error
}

func use(os set, w watcher, t tree) {
	os.RemoveAll("a")
	w.Remove("a")
	t.Rename(1, "a")
}
