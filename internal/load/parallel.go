package load

import (
	"context"
	"fmt"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// each calls do for every item, on all processors, starting them in order. So
// a call may wait for one that comes before it. A panic becomes an error that
// names the item.
func each[T fmt.Stringer](ctx context.Context, items []T, do func(T)) error {
	var next atomic.Int64
	group, stop := errgroup.WithContext(ctx)
	for range min(runtime.GOMAXPROCS(0), len(items)) {
		group.Go(func() (err error) {
			var item T
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("internal error while loading %s: %v", item, cause)
				}
			}()
			for stop.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= len(items) {
					break
				}
				item = items[i]
				do(item)
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

func (u *Unit) String() string { return u.Path }

func (n *node) String() string { return n.path }

func (s *source) String() string { return s.Path }
