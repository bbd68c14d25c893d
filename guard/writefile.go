package guard

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"path/filepath"
)

// WriteFile is [Root.WriteFile] for a path. Links among its parents are followed.
func WriteFile(path string, data []byte, perm fs.FileMode) error {
	dir, name := filepath.Split(path)
	root, err := Open(cmp.Or(dir, "."))
	if err != nil {
		return err
	}
	defer root.Close()
	_, err = root.WriteFile(name, data, perm)
	return err
}

// WriteFile is [Root.Create] if name is missing. Otherwise it is [Root.Replace] of
// whatever the file holds now, and perm is not used. Calls for one name take turns.
// It suits a file that only the program writes: new content that derives from the
// old calls for [Root.Read] and [Root.Replace].
func (r *Root) WriteFile(name string, data []byte, perm fs.FileMode) (Verdict, error) {
	return r.WriteStream(name, perm, literally(data))
}

// WriteStream is [Root.WriteFile] with the content that write produces. The writer
// is buffered, and valid until write returns. If write fails or panics, or another
// program changes the file meanwhile, the file stays as it is.
func (r *Root) WriteStream(name string, perm fs.FileMode, write func(io.Writer) error) (Verdict, error) {
	return r.act(context.Background(), "write", name, func(p place) (Verdict, error) {
		old, err := p.open()
		if absent(err) {
			return r.create(name, p, write, perm)
		}
		if err != nil {
			return Verdict{}, err
		}
		seen, err := old.snapshot()
		if old.close(); err != nil {
			return Verdict{}, err
		}
		return r.replace(name, p, seen, write, place.stageLike)
	})
}
