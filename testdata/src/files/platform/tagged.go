//go:build premium && arm64

package platform

import "os"

func expire() { os.Remove("licence") } // census: fs.remove violation
