//go:build windows && wine

package guard

import _ "unsafe" // for go:linkname

// Under Wine 8 the os.RemoveAll that ends each test fails, since Go does not expect the way
// in which Wine declines POSIX deletion. This switch of Go's own tests selects the older call.
//
//go:linkname deleteWithoutPOSIX internal/syscall/windows.TestDeleteatFallback
var deleteWithoutPOSIX bool

func init() { deleteWithoutPOSIX = true }
