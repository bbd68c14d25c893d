// Package integration tests destructlint with the real programs that drive it or
// read its output. It is a module of its own, so that users do not inherit
// golangci-lint's dependencies.
package integration
