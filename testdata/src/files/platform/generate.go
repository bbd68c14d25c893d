//go:build ignore

package main

import "os"

func main() { os.RemoveAll("generated") } // census: fs.remove-all violation
