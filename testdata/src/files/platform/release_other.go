//go:build !windows

package platform

func release(dir string) {}
