package load

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// TuneGC suits the garbage collector to a process that loads a workspace and
// exits. Only a main function should call it. GOGC or GOMEMLIMIT overrides it.
//
// Most of what a load allocates stays live, so collecting a small heap frees
// little. The heap may grow to a floor between collections, and past that the
// usual pace applies.
func TuneGC() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		pace(0)
	}
}

// pace sets the next goal, and runs again after the next collection.
func pace(int) {
	const (
		floor        = 370 << 20
		smallestHeap = 4 << 20 // the runtime scales this by the percentage too
		usualPercent = 100
	)
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	heap := max(live[0].Value.Uint64(), smallestHeap)
	debug.SetGCPercent(max(usualPercent, int(floor*100/heap)-100))
	runtime.AddCleanup(new([32]byte), pace, 0)
}
