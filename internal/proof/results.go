package proof

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
)

// result returns what is known about one result of a call.
func (t *tracer) result(call *ir.Call, index int, at point) claim {
	callee := flow.CalleeOf(call.Common())
	args, name := t.arguments(call), flow.Name(callee)
	c := doubt("is not something that this code created")
	switch name {
	case "os.MkdirTemp", "io/ioutil.TempDir", "os.CreateTemp", "io/ioutil.TempFile":
		if parent, ok := constantString(args[0]); !t.changesDirectory() || ok && parent == "" {
			c = createdBy(flow.ShortName(callee))
		}
	case "testing.(*common).TempDir", "testing.(TB).TempDir":
		c = createdBy("testing's TempDir")
	case "os.OpenFile":
		if c = t.trace(args[0], at).nonEmpty(); t.isExclusive(call) {
			c = createdBy("an exclusive os.OpenFile")
		}
	case "os.Create", "path/filepath.Clean", "path/filepath.Abs", "path/filepath.FromSlash", "path/filepath.ToSlash", "path.Clean":
		c = t.trace(args[0], at).nonEmpty()
	case "path/filepath.EvalSymlinks":
		if c = t.trace(args[0], at).nonEmpty(); c.Below || len(c.Needs) > 0 {
			c = doubt("may lead out through a link")
		}
	case "os.(*File).Name":
		if c = t.trace(args[0], at); c.Level == ownedOrEmpty {
			c.Level = owned // a nil file panics
		}
	case "path/filepath.Join", "path.Join":
		c = t.joined(args, at)
	case "fmt.Sprintf":
		c = t.concatenated(t.pieces(call), at)
	default:
		return t.helperResult(call, callee, index, at)
	}
	if c.Level == owned && call.Common().Signature().Results().Len() > 1 && !t.succeeded(call, at) {
		c.Level = ownedOrEmpty
	}
	return c
}

// exclusiveMaker names a call that has succeeded on v and would have failed had
// anything been there, or returns "".
func (t *tracer) exclusiveMaker(v ir.Value, at point) string {
	for _, call := range t.passed(at) {
		switch name := flow.Name(flow.CalleeOf(call.Common())); {
		case name == "os.Mkdir" && !t.changesDirectory() && t.same(call.Common().Args[0], v, call):
			return "a successful os.Mkdir"
		case name == "os.OpenFile" && t.isExclusive(call) && t.same(call.Common().Args[0], v, call):
			return "an exclusive os.OpenFile"
		}
	}
	return ""
}

func (t *tracer) isExclusive(open *ir.Call) bool {
	flags, ok := t.resolve(open.Common().Args[1]).(*ir.Const)
	if !ok || flags.Value == nil || t.changesDirectory() {
		return false
	}
	os := flow.CalleeOf(open.Common()).Pkg().Scope()
	for _, name := range []string{"O_CREATE", "O_EXCL"} {
		flag, ok := os.Lookup(name).(*types.Const)
		if !ok || constant.Sign(constant.BinaryOp(flags.Value, token.AND, flag.Val())) == 0 {
			return false
		}
	}
	return true
}

// changesDirectory reports whether a relative path may name two things in this body.
func (t *tracer) changesDirectory() bool {
	return slices.Contains(t.body.Text.Identifiers(), "Chdir")
}
