package platform

import "os"

func release(dir string) { os.RemoveAll(dir) } // census: fs.remove-all violation
