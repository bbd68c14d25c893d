package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressShowsOnlyAfterTheQuietTime(t *testing.T) {
	for _, test := range []struct {
		run  time.Duration
		want string
	}{
		{1900 * time.Millisecond, ""},
		{2100 * time.Millisecond, "\r\x1b[K2s loading\r\x1b[K"},
	} {
		synctest.Test(t, func(t *testing.T) {
			var out strings.Builder
			p := &progress{done: make(chan struct{})}
			p.set("loading")
			p.stopped.Go(func() { p.show(&out, 2*time.Second) })
			time.Sleep(test.run)
			p.stop()
			if out.String() != test.want {
				t.Errorf("a run of %v shows %q, want %q", test.run, &out, test.want)
			}
		})
	}
}
