package load

import "context"

// loaded is the outcome of a load.
type loaded struct {
	packages []*Package
	err      error
}

// startNext loads the Roots of the following build while the caller analyses this
// one, which keeps a second processor busy. Whole files are left out of this,
// since builds share their syntax trees.
func (b *Build) startNext(ctx context.Context) {
	next := b.next
	if b.next = nil; next == nil || !b.w.opts.ReadAhead || b.w.opts.Whole {
		return
	}
	ahead := make(chan loaded, 1)
	next.ahead = ahead
	go func() {
		packages, err := next.load(ctx, next.Roots)
		ahead <- loaded{packages, err}
	}()
}

// awaitRoots returns what was loaded ahead, once.
func (b *Build) awaitRoots() ([]*Package, error) {
	if b.ahead == nil {
		return nil, nil
	}
	result := <-b.ahead
	b.ahead = nil
	return result.packages, result.err
}
