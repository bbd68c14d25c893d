package gitguard

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"io"
	"os"

	"github.com/destructlint/destructlint/guard"
)

// A note lies beside a checkout while that is being deleted. Git can say nothing about
// half a checkout, so the note holds what a second call needs to finish the job.
type note struct {
	Files         guard.Manifest // what was found to be held elsewhere, or was saved
	Forced        bool
	Admin, Common string // of a linked worktree
}

// terms returns the proof and the context for the deletion. A forced one
// cannot be cancelled, since no list would vouch for what is left.
func (n note) terms(ctx context.Context) (guard.Proof, guard.Option) {
	if n.Forced {
		return guard.UnprovenForce(), guard.Context(context.WithoutCancel(ctx))
	}
	return guard.Listed(n.Files), guard.Context(ctx)
}

func (m *removal) noteName() string {
	sum := sha256.Sum256([]byte(m.base() + "/" + m.vital))
	return fmt.Sprintf(".guard-note-%x", sum[:8])
}

func (m *removal) writeNote(n note) error {
	if m.dryRun {
		return nil
	}
	_, err := m.root.WriteStream(m.noteName(), 0o600, func(w io.Writer) error { return gob.NewEncoder(w).Encode(n) })
	return err
}

// noteBytes fails unless there is a note that this user wrote.
func (m *removal) noteBytes() ([]byte, bool) {
	const limit = 1 << 30
	if status, err := os.Lstat(m.root.Path(m.noteName())); err != nil || !mine(status) {
		return nil, false
	}
	data, _, err := m.root.ReadUnshared(m.noteName(), limit)
	return data, err == nil
}

func (m *removal) readNote() (n note, ok bool) {
	data, ok := m.noteBytes()
	ok = ok && gob.NewDecoder(bytes.NewReader(data)).Decode(&n) == nil
	return n, ok
}

func (m *removal) dropNote() error {
	data, ok := m.noteBytes()
	if !ok || m.dryRun {
		return nil
	}
	_, err := m.root.Remove(m.noteName(), guard.Content(data))
	return err
}
