//go:build linux || darwin || windows

package guard

import "os"

func (h handle) names() ([]string, error) {
	again, err := h.openDir(".")
	if err != nil {
		return nil, err
	}
	f := os.NewFile(uintptr(again), ".")
	defer f.Close()
	return f.Readdirnames(-1)
}
