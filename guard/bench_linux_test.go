package guard

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"syscall"
	"testing"
	"time"
)

// BenchmarkRemoveTree removes a tree of 10,000 files of 1 KiB that the handle created,
// and an identical one with os.RemoveAll. It reports the ratios of elapsed and CPU time.
func BenchmarkRemoveTree(b *testing.B) {
	b.Run("CreatedHere", func(b *testing.B) {
		compareRemoval(b, func(*Root) string { return "tree" }, func(r *Root, name string) (Verdict, error) { return r.Remove(name, CreatedHere()) })
	})
	b.Run("RemoveTemp", func(b *testing.B) {
		compareRemoval(b, func(r *Root) string { return tempWith(b, r, nil) }, (*Root).RemoveTemp)
	})
}

type cost struct{ elapsed, cpu time.Duration }

func (c *cost) add(b *testing.B, work func()) {
	cpu := func() time.Duration {
		var u syscall.Rusage
		must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &u))
		return time.Duration(u.Utime.Nano() + u.Stime.Nano())
	}
	runtime.GC()
	start, used := time.Now(), cpu()
	work()
	c.elapsed += time.Since(start)
	c.cpu += cpu() - used
}

func compareRemoval(b *testing.B, top func(*Root) string, remove func(*Root, string) (Verdict, error)) {
	var guarded, raw cost
	for b.Loop() {
		r := newRoot(b, nil)
		name := plant(b, r, top(r))
		guarded.add(b, func() { expect(b, Removed, nil)(remove(r, name)) })
		name = plant(b, r, top(r))
		raw.add(b, func() { must(b, os.RemoveAll(r.Path(name))) })
	}
	b.ReportMetric(float64(guarded.elapsed)/float64(b.N), "ns/op")
	b.ReportMetric(float64(raw.elapsed)/float64(b.N), "RemoveAll-ns/op")
	b.ReportMetric(float64(guarded.elapsed)/float64(raw.elapsed), "ratio")
	b.ReportMetric(float64(guarded.cpu)/float64(raw.cpu), "cpu-ratio")
}

func plant(b *testing.B, r *Root, name string) string {
	data := bytes.Repeat([]byte("x"), 1024)
	for d := range 100 {
		dir := fmt.Sprint(name, "/", d)
		must(b, r.MkdirAll(dir, 0o755))
		for f := range 100 {
			expect(b, Created, nil)(r.Create(fmt.Sprint(dir, "/", f), data, 0o644))
		}
	}
	return name
}
