package guard

import (
	"errors"

	"golang.org/x/sys/windows"
)

// install puts the staged file temp at p, if p still matches seen. It consumes temp.
//
// Windows cannot exchange two names, but it can bar writers from a file. The old
// file is checked under that bar, which lasts until the new one has its name.
func (p place) install(temp place, _, seen Snapshot) (Verdict, error) {
	if err := p.overwrite(temp, seen); err != nil {
		return Verdict{}, errors.Join(err, temp.unlink())
	}
	return Verdict{Outcome: Replaced}, nil
}

func (p place) overwrite(temp place, seen Snapshot) error {
	bar, err := p.h.ntOpen(p.base, request{access: windows.FILE_GENERIC_READ, deny: windows.FILE_SHARE_WRITE})
	if absent(err) || errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return because(ErrConflict, "%w", err)
	}
	if err != nil {
		return err
	}
	defer bar.close()
	if err := p.still(seen); err != nil {
		return err
	}
	return p.do(stepRename, temp.base, func() error { return p.h.renameOver(temp.base, p.h, p.base) })
}
