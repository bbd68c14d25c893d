package guard

import (
	"path/filepath"
	"sync"
)

// A ledger remembers what a Root has made, by slash-separated name.
type ledger struct {
	mu      sync.Mutex
	entries map[string]Snapshot // a directory's has only its kind
	temps   map[string]handle   // held open, so that no other directory can take their identity
}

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
	for _, h := range l.temps {
		_ = h.close()
	}
	l.entries, l.temps = nil, nil
}
