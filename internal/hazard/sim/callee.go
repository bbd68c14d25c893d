package sim

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
)

// Results returns the types of the results of e.
func Results(b *flow.Body, e ast.Expr) []types.Type {
	switch t := b.Info.TypeOf(e).(type) {
	case nil:
		return nil
	case *types.Tuple:
		var all []types.Type
		for v := range t.Variables() {
			all = append(all, v.Type())
		}
		return all
	default:
		return []types.Type{t}
	}
}

// Fallible reports whether the last result of the call is an error.
func Fallible(b *flow.Body, call *ast.CallExpr) bool {
	results := Results(b, call)
	return len(results) > 0 && flow.IsError(results[len(results)-1])
}

// HasPrefix reports whether obj's name starts with one of the prefixes, which
// are in lower case.
func HasPrefix(obj types.Object, prefixes ...string) bool {
	if obj == nil {
		return false
	}
	name := strings.ToLower(obj.Name())
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

func inPackage(obj types.Object, paths ...string) bool {
	return obj != nil && obj.Pkg() != nil && slices.Contains(paths, flow.ImportPath(obj.Pkg()))
}

// Asserts reports whether obj is named like a function that stops the program or
// the test if it dislikes its argument.
func Asserts(obj types.Object) bool {
	fn, ok := obj.(*types.Func)
	if !ok || fn.Pkg() == nil {
		return false
	}
	return fn.Pkg().Name() == "require" || fn.Pkg().Name() == "assert" || fn.Signature().Results().Len() == 0 &&
		HasPrefix(fn, "must", "check", "assert", "require", "ensure", "validate", "fatal", "die", "exit", "noerror")
}

// validatesNothing reports whether obj's results say nothing on whether its
// argument is a proper name: the file system accepts "", "." and "..".
func validatesNothing(obj types.Object) bool {
	return inPackage(obj, "os", "io/ioutil", "log", "log/slog")
}

// isWalkFunc reports whether sig is that of a callback of Walk or WalkDir.
func isWalkFunc(sig *types.Signature) bool {
	if sig.Params().Len() != 3 {
		return false
	}
	entry := flow.TypeName(sig.Params().At(1).Type())
	return entry == "io/fs.DirEntry" || entry == "io/fs.FileInfo"
}

// Destinations returns the variables that a call decodes into.
func Destinations(b *flow.Body, call *ast.CallExpr) []*types.Var {
	if !HasPrefix(b.Callee(call), "unmarshal", "decode", "bind", "shouldbind", "sscan", "fscan", "scan") {
		return nil
	}
	var filled []*types.Var
	for _, arg := range call.Args {
		if _, ok := underlying(b.Info.TypeOf(arg)).(*types.Pointer); !ok {
			continue
		}
		if address, ok := arg.(*ast.UnaryExpr); ok && address.Op == token.AND {
			arg = address.X
		}
		if sel, ok := arg.(*ast.SelectorExpr); ok {
			arg = sel.Sel
		}
		id, _ := arg.(*ast.Ident)
		if v, ok := b.Info.Uses[id].(*types.Var); ok {
			filled = append(filled, v)
		}
	}
	return filled
}

// IsProbe reports whether the call asks a program, reads or parses, and can fail.
func IsProbe(b *flow.Body, call *ast.CallExpr) bool {
	if !Fallible(b, call) {
		return false
	}
	if len(Destinations(b, call)) > 0 {
		return true
	}
	callee := b.Callee(call)
	if inPackage(callee, "os", "io/ioutil", "io") {
		return HasPrefix(callee, "readfile", "readdir", "readall") || callee.Name() == "Open"
	}
	if inPackage(callee, "net") {
		return false // a failed dial is an answer
	}
	if callee == nil || slices.Contains([]string{"Stat", "Lstat", "Info"}, callee.Name()) {
		return false // what cannot be looked at can seldom be deleted
	}
	return len(Results(b, call)) > 1 && !inPackage(callee, "fmt") && !HasPrefix(callee, "write", "marshal") &&
		(!inPackage(callee, "path/filepath") || callee.Name() == "Glob")
}

// origin says where the first result of a library call comes from.
func (c invocation) origin() Origin {
	switch c.name {
	case "os.ReadDir", "io/ioutil.ReadDir", "io/fs.ReadDir", "path/filepath.Glob", "io/fs.Glob",
		"os.(*File).ReadDir", "os.(*File).Readdir", "os.(*File).Readdirnames",
		"io/fs.(DirEntry).Name", "io/fs.(FileInfo).Name":
		return Listed
	case "flag.Arg", "flag.Args", "flag.(*FlagSet).Arg", "flag.(*FlagSet).Args", "flag.String", "flag.(*FlagSet).String",
		"net/http.(*Request).FormValue", "net/http.(*Request).PostFormValue", "net/http.(*Request).PathValue",
		"net/http.(Header).Get", "net/url.(Values).Get", "bufio.(*Scanner).Text", "bufio.(*Reader).ReadString",
		"os.ReadFile", "io.ReadAll", "archive/tar.(*Reader).Next",
		"github.com/gin-gonic/gin.(*Context).Param", "github.com/gin-gonic/gin.(*Context).Query",
		"github.com/gorilla/mux.Vars", "github.com/go-chi/chi/v5.URLParam", "github.com/spf13/pflag.(*FlagSet).GetString":
		return Input
	}
	return Other
}
