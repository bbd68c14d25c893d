package guard

import (
	"fmt"
	"syscall"
)

// A forecast is what the steps of a plan that are decided so far will take: names and space.
type forecast struct {
	*claims
	root  *Root
	rooms map[uint64]*room // by device; nil where the system does not say
}

// A room is the free space of one file system.
type room struct{ free, block int64 }

func (r *room) taken(size int64) int64 { return (size + r.block - 1) / r.block * r.block }

// roomFor returns the room that the file name has or will have, or nil if that is not known.
func (f *forecast) roomFor(name string) *room {
	parts, _ := splitDir(parentOf(name))
	d, _, err := f.root.walkExisting(parts)
	if err != nil {
		return nil
	}
	defer d.close()
	i, err := d.h.stat()
	if err != nil {
		return nil
	}
	if f.rooms[i.id.device] == nil {
		if free, block, known := d.h.space(); known {
			f.rooms[i.id.device] = &room{free, block}
		}
	}
	return f.rooms[i.id.device]
}

// spend fails if a new file of that size will not fit.
func (f *forecast) spend(name string, size int64) error {
	r := f.roomFor(name)
	if r == nil {
		return nil
	}
	if r.taken(size) > r.free {
		return fmt.Errorf("it needs %d bytes, and %d will be free: %w", r.taken(size), r.free, syscall.ENOSPC)
	}
	r.free -= r.taken(size)
	return nil
}

// regain counts the space of a tree that will be deleted as free.
func (f *forecast) regain(name string, tree *node) {
	if r := f.roomFor(name); r != nil {
		for _, n := range tree.all(name) {
			if n.kind == kindFile {
				r.free += r.taken(n.size)
			}
		}
	}
}
