package load

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// disk is the file system with the overlay on top of it.
type disk struct {
	overlay map[string][]byte
	added   map[string]*listing // by directory
}

// A listing holds the names in a directory that matter to Go, in order.
type listing struct {
	files, dirs []string
	module      bool // it has a go.mod
}

func newDisk(overlay map[string][]byte) *disk {
	d := &disk{overlay: make(map[string][]byte), added: make(map[string]*listing)}
	in := func(dir string) *listing {
		if d.added[dir] == nil {
			d.added[dir] = new(listing)
		}
		return d.added[dir]
	}
	for name, content := range overlay {
		name = filepath.Clean(name)
		if !isGoFile(filepath.Base(name)) {
			continue
		}
		d.overlay[name] = content
		dir := filepath.Dir(name)
		in(dir).files = append(in(dir).files, filepath.Base(name))
		for parent := filepath.Dir(dir); parent != dir; dir, parent = parent, filepath.Dir(parent) {
			in(parent).dirs = append(in(parent).dirs, filepath.Base(dir))
		}
	}
	return d
}

func (d *disk) read(name string) ([]byte, error) {
	if content, ok := d.overlay[name]; ok {
		return content, nil
	}
	return os.ReadFile(name)
}

// list follows links to files, but not to directories, as go does.
func (d *disk) list(dir string) (listing, error) {
	var l listing
	entries, err := os.ReadDir(dir)
	if added := d.added[dir]; added != nil {
		l.files, l.dirs = slices.Clone(added.files), slices.Clone(added.dirs)
		if os.IsNotExist(err) {
			err = nil
		}
	}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case entry.IsDir():
			l.dirs = append(l.dirs, name)
		case name == "go.mod":
			l.module = true
		case isGoFile(name) && (entry.Type().IsRegular() || isLinkToRead(filepath.Join(dir, name), entry)):
			l.files = append(l.files, name)
		}
	}
	slices.Sort(l.files)
	slices.Sort(l.dirs)
	l.files, l.dirs = slices.Compact(l.files), slices.Compact(l.dirs)
	return l, err
}

// isLinkToRead accepts a dangling link too, so that reading it reports it.
func isLinkToRead(name string, entry fs.DirEntry) bool {
	info, err := os.Stat(name)
	return entry.Type()&fs.ModeSymlink != 0 && (err != nil || info.Mode().IsRegular())
}

func isGoFile(name string) bool { return strings.HasSuffix(name, ".go") && !isHidden(name) }

func isHidden(name string) bool { return name[0] == '.' || name[0] == '_' }

func isDir(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}
