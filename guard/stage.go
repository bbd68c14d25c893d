package guard

import (
	"crypto/sha256"
	"errors"
	"io/fs"
)

func (p place) stageNew(data []byte, perm fs.FileMode) (Snapshot, error) {
	return p.stage(data, func() (handle, error) { return p.h.createFile(p.base, perm) }, nil)
}

func (p place) stageLike(data []byte, old file) (Snapshot, error) {
	return p.stage(data, func() (handle, error) { return p.h.createLike(p.base, old) }, &old)
}

// stage writes and syncs the new file that create opens at p. If it fails, it leaves no file.
func (p place) stage(data []byte, create func() (handle, error), like *file) (Snapshot, error) {
	h, err := p.newFile(create)
	if err != nil {
		return Snapshot{}, err
	}
	made, err := p.fill(h, data, like)
	if err = errors.Join(err, h.close()); err != nil {
		return Snapshot{}, errors.Join(err, p.unlink())
	}
	return made, nil
}

func (p place) newFile(create func() (handle, error)) (handle, error) {
	var h handle
	err := p.do(stepCreate, p.base, func() (err error) {
		h, err = create()
		return err
	})
	return h, err
}

// fill writes and syncs a new file, which takes on the mode of like if that is not nil.
func (p place) fill(h handle, data []byte, like *file) (Snapshot, error) {
	if err := p.do(stepWrite, p.base, func() error { return h.writeAll(data) }); err != nil {
		return Snapshot{}, err
	}
	if like != nil { // only now, because a write clears the set-id bits
		if err := h.imitate(*like); err != nil {
			return Snapshot{}, err
		}
	}
	if err := p.do(stepSync, p.base, h.sync); err != nil {
		return Snapshot{}, err
	}
	i, err := h.stat()
	return Snapshot{i.stamp, sha256.Sum256(data)}, err
}
