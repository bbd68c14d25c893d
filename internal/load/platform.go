package load

import (
	"cmp"
	"go/build/constraint"
	"go/types"
	"slices"
	"strings"
)

// A port is a system and a processor.
type port struct{ os, arch string }

// ports are those of the gc compiler, the more usual first.
var ports = portsOf(
	"linux amd64 arm64 386 arm riscv64 ppc64le s390x loong64 ppc64 mips64le mips64 mipsle mips",
	"darwin arm64 amd64",
	"windows amd64 arm64 386",
	"freebsd amd64 arm64 386 arm riscv64",
	"openbsd amd64 arm64 386 arm ppc64 riscv64",
	"netbsd amd64 arm64 386 arm",
	"dragonfly amd64",
	"solaris amd64",
	"illumos amd64",
	"aix ppc64",
	"android arm64 amd64 386 arm",
	"ios arm64 amd64",
	"js wasm",
	"wasip1 wasm",
	"plan9 amd64 386 arm",
)

func portsOf(rows ...string) []port {
	var all []port
	for _, row := range rows {
		names := strings.Fields(row)
		for _, arch := range names[1:] {
			all = append(all, port{names[0], arch})
		}
	}
	return all
}

// The names that go reserves, with or without a port.
var (
	unixSystems = setOf("aix android darwin dragonfly freebsd hurd illumos ios linux netbsd openbsd solaris")
	systems     = setOf("aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9 solaris wasip1 windows zos")
	processors  = setOf("386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le mips64p32 mips64p32le " +
		"ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm")

	// impliedSystem is the system whose files another one takes too.
	impliedSystem = map[string]string{"android": "linux", "illumos": "solaris", "ios": "darwin"}

	// unbuiltTags keep a file out of every build, by custom.
	unbuiltTags = setOf("ignore tools never none generate mage")
)

func setOf(words string) map[string]bool { return setOfAll(strings.Fields(words)) }

func setOfAll(words []string) map[string]bool {
	set := make(map[string]bool)
	for _, word := range words {
		set[word] = true
	}
	return set
}

// isSwitch reports whether a build may turn the tag on or off: it is cgo, or one
// of the project's own.
func isSwitch(tag string) bool {
	stem, _, _ := strings.Cut(tag, ".") // go1.21, goexperiment.arenas, amd64.v3
	switch stem {
	case "go1", "goexperiment", "unix", "gc", "gccgo", "boringcrypto":
		return false
	}
	return !systems[stem] && !processors[stem] && !unbuiltTags[tag]
}

// host is what the go command would build here.
type host struct {
	port port
	tags map[string]bool // all that hold, but for the port's
}

func (h *host) config() config { return config{host: h, port: h.port} }

// A config decides which files are built.
type config struct {
	host  *host
	port  port
	flips []string // the switches that differ from the host's, sorted
}

func (c config) String() string {
	name := c.port.os + "/" + c.port.arch
	for _, tag := range c.flips {
		if c.host.tags[tag] {
			tag = "!" + tag
		}
		name += "," + tag
	}
	return name
}

func (c config) holds(tag string) bool {
	switch stem, _, _ := strings.Cut(tag, "."); {
	case tag == c.port.os || tag == c.port.arch || tag == impliedSystem[c.port.os]:
		return true
	case tag == "unix" && unixSystems[c.port.os]:
		return true
	case tag == "boringcrypto":
		return c.host.tags["goexperiment.boringcrypto"]
	case processors[stem] && stem != tag && stem != c.port.arch: // a level of the host's processor, such as amd64.v2
		return false
	}
	return c.host.tags[tag] != slices.Contains(c.flips, tag)
}

func (c config) builds(s *source) bool { return s.when == nil || s.when.Eval(c.holds) }

func (c config) sizes() types.Sizes {
	return cmp.Or(types.SizesFor("gc", c.port.arch), types.SizesFor("gc", "amd64"))
}

// nameConstraint returns what a name such as dir_linux_arm64_test.go demands.
func nameConstraint(name string) constraint.Expr {
	name, _, _ = strings.Cut(name, ".")
	parts := strings.Split(strings.TrimSuffix(name, "_test"), "_")[1:]
	n := len(parts)
	switch {
	case n >= 2 && systems[parts[n-2]] && processors[parts[n-1]]:
		return and(&constraint.TagExpr{Tag: parts[n-2]}, &constraint.TagExpr{Tag: parts[n-1]})
	case n >= 1 && (systems[parts[n-1]] || processors[parts[n-1]]):
		return &constraint.TagExpr{Tag: parts[n-1]}
	}
	return nil
}

// and takes nil for true.
func and(x, y constraint.Expr) constraint.Expr {
	if x == nil || y == nil {
		return cmp.Or(x, y)
	}
	return &constraint.AndExpr{X: x, Y: y}
}

// tags returns the tags in the file's constraint for which keep is true, sorted.
func (s *source) tags(keep func(string) bool) []string {
	var tags []string
	if s.when != nil {
		s.when.Eval(func(tag string) bool { // Eval visits every tag
			if keep(tag) {
				tags = append(tags, tag)
			}
			return false
		})
	}
	slices.Sort(tags)
	return slices.Compact(tags)
}
