package direct

// static int busy(void) { return 0; }
import "C"

import "os"

func withC(p string) {
	if C.busy() == 0 {
		os.Remove(p + ".pid") // census: fs.remove violation
	}
}
