// Package callers reaches destructive calls through other packages.
package callers

import (
	"example.com/files/platform"
	"example.com/files/safefs"
	"example.com/files/values"
	"example.com/files/wrappers"
)

func thin(home string, j values.Janitor) {
	p := home + "/x"
	wrappers.Wipe(p)          // census: fs.remove-all violation
	wrappers.Each(p, p)       // census: fs.remove violation
	wrappers.Ping(p, 1)       // census: fs.remove-all violation
	wrappers.Path(p).Delete() // census: fs.remove violation
	wrappers.Typed("x")       // census: fs.remove violation
	wrappers.Generic(p)       // census: fs.remove violation
	wrappers.Later(p)         // census: fs.remove-all violation
	wrappers.Empty(nil, p)    // census: custom.purge violation
	values.Unlink(p)          // census: fs.remove violation
	j.Sweep(p)                // census: fs.remove-all violation
	safefs.Override(p)        // census: custom.override violation
}

func notThin(p string) {
	wrappers.Each()
	wrappers.Child(p)
	wrappers.Trusted(p)
	safefs.Drop(p)
}

func onOnePlatform(p string) {
	platform.Release(p + "/x") // census: fs.remove-all violation
}
