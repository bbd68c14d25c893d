// Package platform differs between builds.
package platform

func Release(dir string) { release(dir) } // census: fs.remove-all violation
