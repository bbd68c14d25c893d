// Package selfcheck has only tests. They hold this repository to its own gate and
// to its layering.
package selfcheck
