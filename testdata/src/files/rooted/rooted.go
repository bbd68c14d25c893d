// Package rooted has *os.Root as the only implementation of its interface.
package rooted

import "os"

type remover interface{ Remove(string) error }

// *os.Root does not fit this one.
type set interface {
	Remove(string) error
	Len() int
}

func drop(r remover, s set, name string) error {
	s.Remove(name)
	return r.Remove(name + ".db") // census: fs.remove violation
}

func Drop(root *os.Root, s set, name string) error { return drop(root, s, name) }
