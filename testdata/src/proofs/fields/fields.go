// Package fields keeps paths in struct fields and package variables.
package fields

import (
	"flag"
	"os"
	"path/filepath"

	"example.com/proofs/scratch"
)

type private struct {
	dir  string
	file *os.File
}

func newPrivate() (p private, err error) {
	p.file, err = os.CreateTemp("", "x")
	p.dir = scratch.Must()
	return p, err
}

func (p *private) close() {
	os.RemoveAll(p.dir)                     // census: fs.remove-all proven
	os.Remove(p.file.Name())                // census: fs.remove proven
	os.RemoveAll(filepath.Join(p.dir, "x")) // census: fs.remove-all violation
	p.dir = ""
}

func (p *private) trim() {
	if p.dir != "" {
		os.RemoveAll(filepath.Join(p.dir, "x")) // census: fs.remove-all proven
	}
}

type exported struct{ Dir string }

func newExported() exported { return exported{Dir: scratch.Must()} }

func (e exported) close() { os.RemoveAll(e.Dir) } // census: fs.remove-all violation

type unkeyed struct{ first string }

type unkeyedList []*unkeyed

func newUnkeyed() *unkeyed { return &unkeyed{first: scratch.Must()} }

func sneak(path string) unkeyedList { return unkeyedList{{path}} }

func (u *unkeyed) close() { os.RemoveAll(u.first) } // census: fs.remove-all violation

type fixed struct{ second string }

var preset = fixed{"/home"}

func newFixed() fixed { return fixed{scratch.Must()} }

func (f fixed) close() { os.RemoveAll(f.second) } // census: fs.remove-all violation

type bound struct{ third string }

func newBound() *bound {
	b := &bound{third: scratch.Must()}
	flag.StringVar(&b.third, "dir", b.third, "")
	return b
}

func (b *bound) close() { os.RemoveAll(b.third) } // census: fs.remove-all violation

type converted struct{ fourth string }

type twin struct{ fourth string }

func newConverted() converted { return converted{scratch.Must()} }

func newTwin(path string) twin { return twin{path} }

func convert(t twin) converted { return converted(t) }

func (c converted) close() { os.RemoveAll(c.fourth) } // census: fs.remove-all violation

type elsewhere struct{ fifth string }

func newElsewhere() elsewhere { return elsewhere{scratch.Must()} }

func (e elsewhere) close() { os.RemoveAll(e.fifth) } // census: fs.remove-all violation

type boxed[T any] struct {
	sixth string
	value T
}

func newBoxed() boxed[int] { return boxed[int]{sixth: scratch.Must()} }

func otherBoxed(path string) boxed[bool] { return boxed[bool]{path, true} }

func closeBoxed(b boxed[int]) { os.RemoveAll(b.sixth) } // census: fs.remove-all violation

var work, chosen = scratch.Must(), scratch.Must()

func choose(path string) { chosen = path }

func cleanUp() {
	os.RemoveAll(work)   // census: fs.remove-all proven
	os.RemoveAll(chosen) // census: fs.remove-all violation
}
