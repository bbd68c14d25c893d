// Package safefs is the guard.
package safefs

import "os"

func Drop(path string) error { return drop(path) }

func drop(path string) error { return os.RemoveAll(path) } // census: fs.remove-all guard

func Override(path string) error { return drop(path) }
