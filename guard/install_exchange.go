//go:build !windows

package guard

// install puts the file at draft at p, if p still matches old and seen. It consumes draft.
func (p place) install(draft place, made Snapshot, old info, seen Snapshot) (Verdict, error) {
	return p.trade(draft, made, old.stamp, func(displaced place) error {
		if now, err := displaced.lstat(); err == nil && (now.mode != old.mode || now.uid != old.uid || now.gid != old.gid) {
			return because(ErrConflict, "its mode or owner changed meanwhile")
		}
		return displaced.still(seen)
	})
}
