package gitguard

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// store writes the files' exact bytes as objects, past any filter, and returns input for update-index.
func (w *work) store(g git, paths []string) (string, error) {
	var removals, additions strings.Builder
	var regular, modes []string
	for _, path := range paths {
		mode, err := w.typeOf(path)
		switch {
		case errors.Is(err, fs.ErrNotExist) || err == nil && mode.IsDir():
			fmt.Fprintf(&removals, "0 %s\t%s\x00", strings.Repeat("0", len(w.head)), path)
		case err != nil:
			return "", err
		case mode.IsRegular():
			regular, modes = append(regular, path), append(modes, fileMode(mode))
		case mode.Type() == fs.ModeSymlink:
			object, err := g.storeLink(w.file(path))
			if err != nil {
				return "", err
			}
			fmt.Fprintf(&additions, "120000 %s\t%s\x00", object, path)
		default:
			return "", refuse("%q is a special file, which no backup can hold", path)
		}
	}
	objects, err := g.storeFiles(regular)
	for i, object := range objects {
		fmt.Fprintf(&additions, "%s %s\t%s\x00", modes[i], object, regular[i])
	}
	return removals.String() + additions.String(), err
}

// typeOf returns the mode of the entry at path. Below a link or a file, nothing exists.
func (r repo) typeOf(path string) (fs.FileMode, error) {
	at, mode, err := r.reach(path)
	if err == nil && at != path {
		return 0, fs.ErrNotExist
	}
	return mode, err
}

// reach goes down path until it ends or meets something other than a directory.
func (r repo) reach(path string) (at string, mode fs.FileMode, err error) {
	for part := range strings.SplitSeq(path, "/") {
		at = strings.TrimPrefix(at+"/"+part, "/")
		i, err := os.Lstat(r.file(at))
		if err != nil {
			return "", 0, err
		}
		if mode = i.Mode(); !mode.IsDir() {
			break
		}
	}
	return at, mode, nil
}

func fileMode(mode fs.FileMode) string {
	if mode&0o100 != 0 {
		return "100755"
	}
	return "100644"
}

func (g git) storeLink(path string) (string, error) {
	target, err := os.Readlink(path)
	if err != nil {
		return "", err
	}
	return g.withInput(target).line("hash-object", "-w", "--no-filters", "--stdin")
}

func (g git) storeFiles(paths []string) ([]string, error) {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)
	var input strings.Builder
	for _, path := range paths {
		input.WriteString(`"` + escape.Replace(path) + "\"\n")
	}
	out, err := g.withInput(input.String()).output("hash-object", "-w", "--no-filters", "--stdin-paths")
	objects := strings.Fields(out)
	if err == nil && len(objects) != len(paths) {
		return nil, fmt.Errorf("git hash-object stored %d of %d files", len(objects), len(paths))
	}
	return objects, err
}
