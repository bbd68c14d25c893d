package flow

import (
	"go/ast"
	"go/types"
	"strings"
)

// An ending says whether a function always ends in a panic or an exit.
type ending int

const (
	mayReturn ending = iota
	haltsInThisBuild
	haltsInEveryBuild
)

// NoReturn reports whether a call of obj never returns in this build, as os.Exit,
// log.Fatal and first-party functions that end in one of them.
func (w *World) NoReturn(obj types.Object) bool { return w.endingOf(obj) != mayReturn }

// NoReturnHereOnly reports whether a call of obj returns in other builds but not in this one.
func (w *World) NoReturnHereOnly(obj types.Object) bool { return w.endingOf(obj) == haltsInThisBuild }

func (w *World) endingOf(obj types.Object) ending {
	switch obj := obj.(type) {
	case *types.Builtin:
		if obj.Name() == "panic" {
			return haltsInEveryBuild
		}
	case *types.Func:
		if obj.Pkg() == nil || obj.Signature().Results().Len() > 0 {
			return mayReturn
		}
		if isKnownExit(obj) {
			return haltsInEveryBuild
		}
		return Summarize(w, obj, summarizeEnding)
	}
	return mayReturn
}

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

func summarizeEnding(d *Decl) ending {
	if !d.File.Constrained && !d.Text.MayEndInCall() {
		return mayReturn // which spares loading it
	}
	fn := d.Body().Func()
	if fn == nil || fn.Body == nil || len(fn.Body.List) == 0 || hasWayBack(fn.Body) {
		return mayReturn
	}
	last := d.Body().endingOf(fn.Body.List[len(fn.Body.List)-1])
	if d.File.Constrained {
		return min(last, haltsInThisBuild)
	}
	return last
}

// hasWayBack reports whether the body has a return, or a literal that may recover.
func hasWayBack(body *ast.BlockStmt) bool {
	found := false
	ast.Inspect(body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ReturnStmt:
			found = true
		case *ast.DeferStmt:
			_, mayRecover := n.Call.Fun.(*ast.FuncLit)
			found = found || mayRecover
		case *ast.FuncLit:
			return false
		}
		return true
	})
	return found
}

// Halts reports whether stmt is a call that never returns, whatever the build.
// Pins depend on it, and must not differ between platforms.
func (b *Body) Halts(stmt ast.Stmt) bool { return b.endingOf(stmt) == haltsInEveryBuild }

func (b *Body) endingOf(stmt ast.Stmt) ending {
	if stmt, ok := stmt.(*ast.ExprStmt); ok {
		if call, ok := ast.Unparen(stmt.X).(*ast.CallExpr); ok {
			return b.World().endingOf(b.Callee(call))
		}
	}
	return mayReturn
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
