package guard

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
)

// A content writes a new file's bytes.
type content func(io.Writer) error

func literally(data []byte) content {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

func (p place) stageNew(write content, perm fs.FileMode) (Snapshot, error) {
	return p.stage(write, func() (handle, error) { return p.h.createFile(p.base, perm) }, nil)
}

func (p place) stageLike(write content, old file) (Snapshot, error) {
	return p.stage(write, func() (handle, error) { return p.h.createLike(p.base, old) }, &old)
}

// stage writes and syncs the new file that create opens at p. If it fails, or write panics, it leaves no file.
func (p place) stage(write content, create func() (handle, error), like *file) (made Snapshot, err error) {
	h, err := p.newFile(create)
	if err != nil {
		return Snapshot{}, err
	}
	defer func() {
		if err = errors.Join(err, h.close()); err != nil || made == (Snapshot{}) {
			err = errors.Join(err, p.unlink())
		}
	}()
	return p.fill(h, write, like)
}

func (p place) newFile(create func() (handle, error)) (handle, error) {
	var h handle
	err := p.do(stepCreate, p.base, func() (err error) {
		h, err = create()
		return err
	})
	return h, err
}

// touch makes an empty file.
func (p place) touch() error {
	h, err := p.newFile(func() (handle, error) { return p.h.createFile(p.base, 0o644) })
	if err != nil {
		return err
	}
	return h.close()
}

// fill writes and syncs a new file, which takes on the owner, mode and attributes of like if that is not nil.
func (p place) fill(h handle, write content, like *file) (Snapshot, error) {
	hash := sha256.New()
	err := p.do(stepWrite, p.base, func() error {
		w := &fileWriter{bufio.NewWriterSize(io.MultiWriter(h, hash), 32<<10)}
		defer func() { w.buffer = nil }()
		if err := write(w); err != nil {
			return err
		}
		return w.buffer.Flush() // also returns an error that write ignored
	})
	if err == nil && like != nil { // only now, because a write clears the set-id bits
		err = h.imitate(*like)
	}
	if err == nil {
		err = p.do(stepSync, p.base, h.sync)
	}
	if err != nil {
		return Snapshot{}, err
	}
	i, err := h.stat()
	return Snapshot{i.stamp, digest(hash.Sum(nil))}, err
}

// A fileWriter fails once its file is finished, since the descriptor may be another file's by then.
type fileWriter struct{ buffer *bufio.Writer }

func (w *fileWriter) Write(data []byte) (int, error) {
	if w.buffer == nil {
		return 0, fs.ErrClosed
	}
	return w.buffer.Write(data)
}
