//go:build !unix

package gitguard

import "io/fs"

// mine has no owner to look at on this system.
func mine(fs.FileInfo) bool { return true }
