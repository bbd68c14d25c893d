package guard

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sys/windows"
)

// install puts the staged file temp at p, if p still matches seen. It consumes temp.
//
// Windows cannot exchange two names, but it can bar writers from a file. The old
// file is checked under that bar, which lasts until the new one has its name or, on a
// volume without POSIX semantics, until just before.
func (p place) install(temp place, _ Snapshot, _ info, seen Snapshot) (Verdict, error) {
	if err := p.overwrite(temp, seen); err != nil {
		return Verdict{}, errors.Join(err, temp.unlink())
	}
	return Verdict{Outcome: Replaced}, nil
}

func (p place) overwrite(temp place, seen Snapshot) error {
	unlock, err := p.dir.lock(context.Background()) // unlike a name's lock, it binds other machines too
	if err != nil {
		return err
	}
	defer unlock()
	bar, err := p.h.ntOpen(p.base, request{access: windows.FILE_GENERIC_READ, deny: windows.FILE_SHARE_WRITE})
	if absent(err) || errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return because(ErrConflict, "%w", err)
	}
	if err != nil {
		return err
	}
	release := sync.OnceValue(bar.close)
	defer release()
	if err := p.still(seen); err != nil {
		return err
	}
	return p.do(stepRename, temp.base, func() error {
		err := p.h.renameOverOpen(temp.base, p.h, p.base)
		if errors.Is(err, errors.ErrUnsupported) && release() == nil {
			return p.h.renameOverClosed(temp.base, p.h, p.base)
		}
		return err
	})
}
