package guard

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"
)

// All locks are advisory, belong to an open directory, and end with the process at the latest.

// lock takes the lock of the whole directory.
func (d dir) lock(ctx context.Context) (unlock func(), err error) {
	return await(ctx, d.path, d.h.tryLock)
}

// lock takes the lock of the name p, which also covers its hidden names.
func (p place) lock(ctx context.Context) (unlock func(), err error) {
	unlock, err = await(ctx, p.abs(), p.tryLock)
	if errors.Is(err, errors.ErrUnsupported) {
		return p.dir.lock(ctx)
	}
	return unlock, err
}

// tryLock returns a nil function if another holder has the lock.
func (p place) tryLock() (unlock func(), err error) {
	return p.h.tryLockKey(derivedID("name/" + fold(label(p.base))))
}

// tryReserve is tryLock for a second lock, which shows that a temporary directory is in use.
func (p place) tryReserve() (release func(), err error) {
	return p.h.tryLockKey(derivedID("temp/" + p.base))
}

// tryClaim returns a nil function if the leftover's verb is still running.
func (l leftover) tryClaim() (release func(), err error) {
	if l.label == "" {
		return l.tryReserve()
	}
	return l.target().tryLock()
}

func await(ctx context.Context, path string, try func() (func(), error)) (unlock func(), err error) {
	const patience = 30 * time.Second
	deadline := time.Now().Add(patience)
	for pause := time.Millisecond; time.Now().Before(deadline); pause = min(2*pause, 50*time.Millisecond) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		unlock, err := try()
		if err != nil {
			return nil, fmt.Errorf("lock %q: %w", path, err)
		}
		if unlock != nil {
			return unlock, nil
		}
		time.Sleep(rand.N(pause)) // at random, since two that try at once may both fail
	}
	return nil, because(ErrConflict, "%q has been locked for %v", path, patience)
}
