package guard

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

// checkBackup refuses a backup directory that could not keep the target safe.
func (m removal) checkBackup() error {
	if !m.wantBackup {
		return nil
	}
	if _, err := splitDir(m.backup); err != nil {
		return err
	}
	return m.root.safeHaven(m.name, m.backup)
}

// backupName chooses the name that the entry at p will be moved to.
func (m removal) backupName(p place) (string, error) {
	for n := 0; ; n++ {
		name := below(m.backup, path.Base(filepath.ToSlash(m.name)))
		if n > 0 {
			name = fmt.Sprintf("%s.%d", name, n)
		}
		if m.reserved != nil && m.reserved(name) {
			continue
		}
		if err := m.root.canReceive(m.name, p, name); !errors.Is(err, fs.ErrExist) {
			return name, err
		}
	}
}

func (m removal) backUp(p place, decided ruling) (Verdict, error) {
	if err := m.root.mkdirAll(m.backup, 0o700); err != nil {
		return Verdict{}, err
	}
	dest, err := m.root.locate(decided.saveAs)
	if err != nil {
		return Verdict{}, err
	}
	defer dest.close()
	if err := dest.markForBackups(); err != nil {
		return Verdict{}, err
	}
	v, err := p.relocate(dest)
	if v.Outcome == Moved {
		v = decided.Verdict
		m.root.made.forget(m.name, &decided.tree)
	}
	return v, err
}

// A directory that holds backups has this extended attribute or, where it cannot, this file.
const (
	backupAttribute = "user.guard.backups"
	backupMarker    = hiddenPrefix + "backups"
)

func (d dir) holdsBackups() bool {
	return d.h.hasAttribute(backupAttribute) || place{d, backupMarker}.exists()
}

func (d dir) markForBackups() error {
	if d.holdsBackups() || d.h.addAttribute(backupAttribute) == nil {
		return nil
	}
	if err := (place{d, backupMarker}).touch(); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// quarantined reports whether base is the name of a tree or a manifest in some trash.
func quarantined(base string) bool {
	id, _, _ := strings.Cut(base, ".")
	return validID.MatchString(id)
}

// preserved reports whether the entry is, holds or lies directly in what the guard
// has put away for a user: a backup, or a tree in some trash.
func (e entry) preserved() bool {
	if quarantined(e.base) || e.rel == "." && e.holdsBackups() {
		return true
	}
	if e.kind != kindDir {
		return false
	}
	d, err := e.enter(e.base)
	if err != nil {
		return false // the survey meets the error too, and doubts the tree
	}
	defer d.close()
	return d.holdsBackups()
}
