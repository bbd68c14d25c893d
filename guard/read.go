package guard

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"math"
)

type digest = [sha256.Size]byte

// A Snapshot records a file's identity and content at the time of a [Root.Read].
// The zero Snapshot matches no file.
type Snapshot struct {
	stamp stamp
	sum   digest
}

// Read returns the content of the regular file name, and a snapshot for a later
// [Root.Replace]. It refuses a link, a special file, and a file of more than limit
// bytes. If the file or a parent is missing, the error matches [io/fs.ErrNotExist].
func (r *Root) Read(name string, limit int64) ([]byte, Snapshot, error) {
	return r.read(name, limit, anyLinks)
}

// ReadUnshared is [Root.Read], but also refuses a file with several hard links. In a
// directory that others can write to, such a file may be one from outside the root.
func (r *Root) ReadUnshared(name string, limit int64) ([]byte, Snapshot, error) {
	return r.read(name, limit, 1)
}

const anyLinks = math.MaxUint64

func (r *Root) read(name string, limit int64, maxLinks uint64) (data []byte, seen Snapshot, err error) {
	_, err = r.look("read", name, func(p place) (_ Verdict, err error) {
		data, seen, err = p.read(limit, maxLinks)
		return Verdict{}, err
	})
	return data, seen, err
}

func (p place) read(limit int64, maxLinks uint64) ([]byte, Snapshot, error) {
	f, err := p.open()
	if err != nil {
		return nil, Snapshot{}, err
	}
	defer f.close()
	if f.links > maxLinks {
		return nil, Snapshot{}, because(ErrRefused, "it has %d hard links", f.links)
	}
	if f.size > limit {
		return nil, Snapshot{}, because(ErrRefused, "its %d bytes exceed the limit of %d", f.size, limit)
	}
	var data bytes.Buffer
	if _, err := data.ReadFrom(io.LimitReader(f.h, f.size+1)); err != nil {
		return nil, Snapshot{}, err
	}
	after, err := f.h.stat()
	if err != nil {
		return nil, Snapshot{}, err
	}
	if after.stamp != f.stamp || int64(data.Len()) != f.size {
		return nil, Snapshot{}, because(ErrConflict, "it changed while it was being read")
	}
	return data.Bytes(), Snapshot{f.stamp, sha256.Sum256(data.Bytes())}, nil
}

// A file is an open file, with its status at the time of opening.
type file struct {
	h handle
	info
}

func (f file) close() { _ = f.h.close() }

// open opens a regular file. It looks first, because merely opening a device can have effects.
func (p place) open() (file, error) {
	if err := p.is(kindFile); err != nil {
		return file{}, err
	}
	return p.openSeen()
}

// openSeen opens what was a regular file a moment ago.
func (p place) openSeen() (file, error) {
	h, err := p.h.openFile(p.base)
	if err != nil {
		return file{}, fmt.Errorf("open %q: %w", p.abs(), err)
	}
	i, err := h.stat()
	if err == nil && i.kind != kindFile {
		err = i.want(kindFile, p.abs())
	}
	if err != nil {
		_ = h.close()
		return file{}, err
	}
	return file{h, i}, nil
}

// sum hashes the file, which from reads, through buf if that is not nil. It reads one byte
// past the known size, so that growth shows in the hash but cannot make the read endless.
func (f file) sum(from io.Reader, buf []byte) (digest, error) {
	hash := sha256.New()
	_, err := io.CopyBuffer(hash, io.LimitReader(from, f.size+1), buf)
	return digest(hash.Sum(nil)), err
}

// openUnchanged opens the file at p if it is still as the snapshot has it, and has no other name.
func (p place) openUnchanged(seen Snapshot) (file, error) {
	f, err := p.open()
	if absent(err) {
		return file{}, because(ErrConflict, "it is gone: %w", err)
	}
	if err != nil {
		return file{}, err
	}
	if err := f.unchanged(seen); err != nil {
		f.close()
		return file{}, err
	}
	return f, nil
}

func (f file) unchanged(seen Snapshot) error {
	now, err := f.snapshot()
	if err == nil && now != seen {
		return because(ErrConflict, "it has changed since it was read")
	}
	return err
}

// snapshot reads a file that is about to be replaced.
func (f file) snapshot() (Snapshot, error) {
	if f.links > 1 {
		return Snapshot{}, because(ErrConflict, "it has %d hard links, which a replacement would separate", f.links)
	}
	sum, err := f.sum(f.h, nil)
	return Snapshot{f.stamp, sum}, err
}
