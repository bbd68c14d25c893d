//go:build linux || darwin

package guard

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// describesContent reports whether the system keeps the attribute for one version
// of a file, so that a write in place would clear or renew it too.
func describesContent(attribute string) bool {
	return slices.Contains([]string{
		"security.capability", "security.ima", "security.evm", "com.apple.decmpfs", "com.apple.provenance", "com.apple.macl",
	}, attribute)
}

// sized calls get once for the size of its result, and once for the result.
func sized(get func(buf []byte) (int, error)) (string, error) {
	n, err := get(nil)
	if err != nil || n == 0 {
		return "", err
	}
	buf := make([]byte, n)
	if n, err = get(buf); err != nil {
		return "", err
	}
	return string(buf[:n]), nil
}

// attributes returns the extended attributes that a replacement must keep.
func (h handle) attributes() (map[string]string, error) {
	list, err := sized(func(buf []byte) (int, error) { return unix.Flistxattr(int(h), buf) })
	if err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return nil, err
	}
	all := map[string]string{}
	for name := range strings.SplitSeq(list, "\x00") {
		if name == "" || describesContent(name) {
			continue
		}
		if all[name], err = sized(func(buf []byte) (int, error) { return unix.Fgetxattr(int(h), name, buf) }); err != nil {
			return nil, fmt.Errorf("%q: %w", name, err)
		}
	}
	return all, nil
}

func (h handle) copyAttributes(from handle) error {
	want, err := from.attributes()
	if err != nil {
		return err
	}
	have, err := h.attributes()
	if err != nil {
		return err
	}
	for name := range have {
		// A security module labels every new file, and lets nobody take the label away.
		if _, wanted := want[name]; !wanted && !strings.HasPrefix(name, "security.") {
			if err := unix.Fremovexattr(int(h), name); err != nil {
				return fmt.Errorf("%q: %w", name, err)
			}
		}
	}
	// "user." before "system.": an access list can take away the right to set the others.
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(want))) {
		if value, ok := have[name]; !ok || value != want[name] {
			if err := unix.Fsetxattr(int(h), name, []byte(want[name]), 0); err != nil {
				return fmt.Errorf("%q: %w", name, err)
			}
		}
	}
	return nil
}

func (h handle) addAttribute(name string) error { return unix.Fsetxattr(int(h), name, []byte("1"), 0) }

func (h handle) hasAttribute(name string) bool {
	_, err := unix.Fgetxattr(int(h), name, nil)
	return err == nil
}
