package flow

import (
	"go/ast"
	"go/types"
	"strings"
)

// neverReturns is the summary of a function that always ends in a panic or an exit.
type neverReturns bool

// NoReturn reports whether a call of obj never returns, as os.Exit, log.Fatal
// and first-party functions that end in one of them.
func (w *World) NoReturn(obj types.Object) bool {
	switch obj := obj.(type) {
	case *types.Builtin:
		return obj.Name() == "panic"
	case *types.Func:
		if obj.Pkg() == nil || obj.Signature().Results().Len() > 0 {
			return false
		}
		return isKnownExit(obj) || bool(Summarize(w, obj, endsInExit))
	}
	return false
}

// WasNoReturn reports whether NoReturn has said yes about a first-party function.
func (w *World) WasNoReturn(obj types.Object) bool { return bool(Published[neverReturns](w, obj)) }

func isKnownExit(fn *types.Func) bool {
	name := fn.Name()
	fatal := strings.HasPrefix(name, "Fatal") || strings.HasPrefix(name, "Panic")
	switch ImportPath(fn.Pkg()) {
	case "os", "syscall":
		return name == "Exit"
	case "runtime":
		return name == "Goexit"
	case "testing":
		return fatal || name == "FailNow" || name == "Skip" || name == "Skipf" || name == "SkipNow"
	case "log", "github.com/sirupsen/logrus", "go.uber.org/zap", "github.com/charmbracelet/log":
		return fatal
	case "k8s.io/klog", "k8s.io/klog/v2", "github.com/golang/glog":
		return fatal || strings.HasPrefix(name, "Exit")
	}
	return false
}

func endsInExit(d *Decl) neverReturns {
	b := d.Body()
	if b.Func() == nil || b.Func().Body == nil || len(b.Func().Body.List) == 0 {
		return false
	}
	list := b.Func().Body.List
	mayReturn := false
	ast.Inspect(b.Func().Body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ReturnStmt:
			mayReturn = true
		case *ast.DeferStmt:
			_, mayRecover := n.Call.Fun.(*ast.FuncLit)
			mayReturn = mayReturn || mayRecover
		case *ast.FuncLit:
			return false
		}
		return true
	})
	return neverReturns(!mayReturn && b.Halts(list[len(list)-1]))
}

// Halts reports whether stmt is a call that never returns.
func (b *Body) Halts(stmt ast.Stmt) bool {
	if stmt, ok := stmt.(*ast.ExprStmt); ok {
		call, ok := ast.Unparen(stmt.X).(*ast.CallExpr)
		return ok && b.World().NoReturn(b.Callee(call))
	}
	return false
}

// Statements returns the statements of a block or of a clause, else nil.
func Statements(n ast.Node) []ast.Stmt {
	switch n := n.(type) {
	case *ast.BlockStmt:
		return n.List
	case *ast.CaseClause:
		return n.Body
	case *ast.CommClause:
		return n.Body
	}
	return nil
}
