package app

import "os"

func tearDown() { os.RemoveAll(os.TempDir()) }
