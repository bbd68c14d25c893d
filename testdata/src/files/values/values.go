// Package values passes destructive functions around.
package values

import (
	"os"

	"example.com/files/wrappers"
)

var Unlink = os.Remove // census: fs.remove violation

var byName = map[string]func(string) error{"all": os.RemoveAll} // census: fs.remove-all violation

type Janitor struct {
	Sweep func(string) error
	move  func(from, to string) error
	stat  func(string) (os.FileInfo, error)
}

func newJanitor(move func(from, to string) error) *Janitor {
	return &Janitor{Sweep: wrappers.Wipe, move: move, stat: os.Stat} // census: fs.remove-all violation
}

func use(p string, root *os.Root) {
	j := newJanitor(os.Rename) // census: fs.rename violation
	j.move(p+"a", p+"b")       // census: fs.rename violation
	j.stat(p)
	byName["all"](p + "x") // census: fs.remove-all violation
	again := Unlink
	again(p + "x")       // census: fs.remove violation
	bound := root.Remove // census: fs.remove violation
	bound("x")           // census: fs.remove violation
	local := func(path string) {
		os.Remove(path) // census: fs.remove violation
	}
	local(p + "x") // census: fs.remove violation
}

var steps = []struct {
	name string
	undo func(string) error
}{{"unpack", wrappers.Wipe}} // census: fs.remove-all violation

func rollBack(dir string) {
	for _, step := range steps {
		step.undo(dir + "/" + step.name) // census: fs.remove-all violation
	}
}

var hook func(string) error

func viaHook(p string) error { return hook(p) }
