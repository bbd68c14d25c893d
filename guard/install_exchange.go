//go:build !windows

package guard

// install puts the staged file temp at p, if p still matches seen. It consumes temp.
func (p place) install(temp place, made, seen Snapshot) (Verdict, error) {
	return p.trade(temp, made, func(displaced place) error { return displaced.still(seen) })
}
