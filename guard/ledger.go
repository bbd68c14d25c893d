package guard

import (
	"path/filepath"
	"sync"
)

// A ledger remembers what a Root has made, by slash-separated name.
type ledger struct {
	mu      sync.Mutex
	entries map[string]Snapshot // a directory's has only its kind
	temps   map[string]tempDir
}

// A tempDir is held open, so that no other directory can take its identity,
// and reserved, so that no recovery takes it for a leftover.
type tempDir struct {
	id      identity
	release func()
}

func madeDir() Snapshot { return Snapshot{stamp: stamp{kind: kindDir}} }

func (l *ledger) add(name string, s Snapshot) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.entries == nil {
		l.entries = map[string]Snapshot{}
	}
	l.entries[filepath.ToSlash(name)] = s
}

func (l *ledger) get(name string) (Snapshot, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	s, ok := l.entries[filepath.ToSlash(name)]
	return s, ok
}

func (l *ledger) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, t := range l.temps {
		t.release()
	}
	l.entries, l.temps = nil, nil
}

// forget drops the entries of a tree that is gone.
func (l *ledger) forget(name string, tree *node) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for name := range tree.all(filepath.ToSlash(name)) {
		l.drop(name)
	}
}

// move files the entries of a tree under its new name. A temporary directory
// that has moved is one no longer.
func (l *ledger) move(from, to string, tree *node) {
	l.mu.Lock()
	defer l.mu.Unlock()
	from, to = filepath.ToSlash(from), filepath.ToSlash(to)
	for name := range tree.all(from) {
		if s, ok := l.entries[name]; ok {
			l.drop(name)
			l.entries[to+name[len(from):]] = s
		}
	}
}

func (l *ledger) drop(name string) {
	delete(l.entries, name)
	if t, ok := l.temps[name]; ok {
		t.release()
		delete(l.temps, name)
	}
}

func (l *ledger) addTemp(name string, t tempDir) {
	l.add(name, madeDir())
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.temps == nil {
		l.temps = map[string]tempDir{}
	}
	l.temps[filepath.ToSlash(name)] = t
}

func (l *ledger) temp(name string) (identity, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	t, ok := l.temps[filepath.ToSlash(name)]
	return t.id, ok
}

// inTemp reports whether name is, or lies below, a temporary directory.
func (l *ledger) inTemp(name string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	for temp := range l.temps {
		if within(name, temp) {
			return true
		}
	}
	return false
}
