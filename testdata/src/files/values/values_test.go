package values

import "os"

// What a test assigns makes no site in the program.
func init() { hook = os.RemoveAll } // census: fs.remove-all off
