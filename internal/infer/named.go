package infer

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/argv"
	"github.com/destructlint/destructlint/internal/calls"
	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/shape"
)

// destroyed returns the expressions that name what e destroys.
func destroyed(e effect.Effect) []ast.Expr {
	switch {
	case e.At == nil, e.Rule == rules.Overwrite && !e.Certain:
		return nil
	case e.Subject != nil:
		return e.Subject.Names
	case e.Rule == rules.Rename && len(e.Targets) > 0:
		return e.Targets[len(e.Targets)-1:]
	}
	return e.Targets
}

// namingSlots returns the parameters of fn by which its caller names a value.
//
//	os.Remove(path)                               // path
//	os.Create(filepath.Join(dir, page.Name))      // dir and page.Name
//	os.Remove(path + ".lock")                     // none: the file is the library's own
//	os.Remove(filepath.Join(dir, "MANIFEST.tmp")) // likewise
//	os.Rename(l.name, l.name + ".1")              // none: the receiver has kept the name
func namingSlots(value shape.Shape, fn *types.Func) []shape.Slot {
	var slots []shape.Slot
	for _, path := range value {
		_, isWhole := path.Hole()
		_, name, hasDirectory := path.Split()
		_, isFixed := name.Constant()
		isGenerated := slices.ContainsFunc(name.Parts, func(part shape.Part) bool { return part.Kind == shape.Generated })
		if path.IsOwn() || !isWhole && (!hasDirectory || isFixed || isGenerated) {
			continue
		}
		for _, part := range path.Parts {
			if part.Kind == shape.Param && isSupplied(part.Slot(), fn) {
				slots = append(slots, part.Slot())
			}
		}
	}
	return slots
}

// isSupplied reports whether a caller in another module can fill the slot at the call.
func isSupplied(slot shape.Slot, fn *types.Func) bool {
	const deepest = 2
	fields := strings.Split(string(slot.Access), ".")[1:]
	isReceiver := slot.Param == 0 && fn.Signature().Recv() != nil
	isHidden := fn.Exported() && slices.ContainsFunc(fields, func(field string) bool { return !token.IsExported(field) })
	return slot.Literal == 0 && !isReceiver && !isHidden && slot.Access.Len() <= deepest
}

// remoteTargets returns the targets of a method of a file system whose work is out
// of sight, as that of a WebDAV client is. It is known by its name and signature.
func remoteTargets(fn *types.Func) []target {
	rule, paths := calls.FileSystemMethod(fn)
	if rule == "" || argv.Mentions(flow.Name(fn), "mem memfs memory fake mock") {
		return nil
	}
	return []target{{rule, shape.Slot{Param: paths[len(paths)-1]}}}
}
