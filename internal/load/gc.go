package load

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

// TuneGC suits the garbage collector to a process that loads a workspace and
// exits. Only a main function should call it. GOGC or GOMEMLIMIT overrides it.
//
// Most of what a load allocates stays live, so collecting a small heap frees
// little. The first collection is put off, and the usual pace resumes after it.
func TuneGC() {
	const firstCollection = 300 << 20
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent := debug.SetGCPercent(-1)
	debug.SetMemoryLimit(firstCollection)
	runtime.AddCleanup(new([32]byte), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, percent)
}
