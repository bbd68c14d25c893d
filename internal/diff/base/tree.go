package base

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/diff"
	"github.com/destructlint/destructlint/internal/embedded"
)

// A file is one line of "git ls-tree".
type file struct{ mode, id, path string }

const (
	linkMode      = "120000"
	submoduleMode = "160000"
)

func (r repository) files(ctx context.Context, commit string) ([]file, error) {
	out, err := r.output(ctx, "ls-tree", "-r", "-z", "--full-tree", commit)
	var files []file
	for _, record := range records(out) {
		about, name, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(about); len(fields) == 3 {
			files = append(files, file{fields[0], fields[2], name})
		}
	}
	return files, err
}

// isSource reports whether a scan may read the file. Any other is written
// empty: go:embed wants only its name, and it may be large or not yet fetched.
func isSource(name string) bool {
	return path.Base(name) == "modules.txt" || embedded.MayRead(name) || slices.Contains([]string{
		".go", ".mod", ".sum", ".work", ".toml", ".c", ".h", ".cc", ".cpp", ".hpp", ".m", ".s", ".S",
	}, path.Ext(name))
}

// writeTree writes the files of a commit under dest. It reads the blobs
// themselves, since "git archive" would apply export-ignore and export-subst,
// and a checkout would run filters and hooks.
func (r repository) writeTree(ctx context.Context, files []file, dest string) error {
	if err := os.MkdirAll(dest, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(dest)
	if err != nil {
		return err
	}
	defer root.Close()
	var blobs []file
	for _, f := range files {
		switch {
		case f.mode == submoduleMode:
			err = r.writeSubmodule(ctx, f, root)
		case f.mode == linkMode || isSource(f.path):
			blobs = append(blobs, f)
		default:
			err = create(root, f.path, strings.NewReader(""))
		}
		if err != nil {
			return err
		}
	}
	return r.readBlobs(ctx, blobs, func(f file, content io.Reader) error {
		if f.mode == linkMode {
			return r.writeLink(root, f.path, content)
		}
		return create(root, f.path, content)
	})
}

// create writes a file unless there is one of that name, as there may be on a
// file system that folds case.
func create(root *os.Root, name string, content io.Reader) error {
	if err := root.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	f, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	_, err = io.Copy(f, content)
	return errors.Join(err, f.Close())
}

// writeLink keeps a link within the repository within the copy, and lets any
// other lead where it would from the work tree.
func (r repository) writeLink(root *os.Root, name string, content io.Reader) error {
	text, err := io.ReadAll(content)
	if err != nil {
		return err
	}
	target := filepath.FromSlash(string(text))
	if !filepath.IsAbs(target) {
		target = filepath.Join(r.root, path.Dir(name), target)
	}
	if diff.Within(target, r.root) {
		target = diff.Move(target, filepath.Join(r.root, path.Dir(name)), ".")
	}
	if err := root.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	if root.Symlink(target, name) != nil {
		return create(root, name, strings.NewReader(string(text))) // as git does where there are no links
	}
	return nil
}

// writeSubmodule writes the commit that the base records, or failing that the
// one that is checked out. A submodule that is not checked out stays missing,
// as it is in the head.
func (r repository) writeSubmodule(ctx context.Context, f file, root *os.Root) error {
	sub := repository{filepath.Join(r.root, f.path), r.env}
	if _, err := os.Stat(filepath.Join(sub.root, ".git")); err != nil || !filepath.IsLocal(f.path) {
		return nil
	}
	commit := f.id
	if sub.commit(ctx, commit) == "" {
		commit = "HEAD"
	}
	files, err := sub.files(ctx, commit)
	if err != nil {
		return err
	}
	return sub.writeTree(ctx, files, filepath.Join(root.Name(), f.path))
}

// readBlobs streams the content of files from one git process.
func (r repository) readBlobs(ctx context.Context, files []file, use func(file, io.Reader) error) error {
	var ids, complaint strings.Builder
	for _, f := range files {
		ids.WriteString(f.id + "\n")
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	cmd := r.command(ctx, "cat-file", "--batch", "--buffer")
	cmd.Stdin, cmd.Stderr = strings.NewReader(ids.String()), &complaint
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	stream := bufio.NewReader(stdout)
	for _, f := range files {
		if err := readBlob(stream, f, use); err != nil {
			stop()
			_ = cmd.Wait() // it says only that git was stopped
			return fmt.Errorf("%s: %w %s", f.path, err, strings.TrimSpace(complaint.String()))
		}
	}
	return cmd.Wait()
}

func readBlob(stream *bufio.Reader, f file, use func(file, io.Reader) error) error {
	header, _ := stream.ReadString('\n')
	content := &io.LimitedReader{R: stream}
	if _, err := fmt.Sscanf(header, f.id+" blob %d", &content.N); err != nil {
		return fmt.Errorf("git cannot read its object %s", f.id)
	}
	if err := use(f, content); err != nil {
		return err
	}
	_, err := io.CopyN(io.Discard, stream, content.N+1) // what was left unread, and a line end
	return err
}
