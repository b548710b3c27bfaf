package convert

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"heddle/source"
)

// lastCalls lists the lines of test files with a call that is given a test, and after which its function does nothing.
// A t.Fatal that is reached only through such calls leaves none of the test unrun.
func lastCalls(packages ...*source.Package) string {
	var lines strings.Builder
	for _, pkg := range packages {
		if pkg == nil {
			continue
		}
		finder := callFinder{pkg.Info, func(call *ast.CallExpr, file *source.File) {
			for line := pkg.Fset.PositionFor(call.Pos(), false).Line; line <= pkg.Fset.PositionFor(call.Lparen, false).Line; line++ {
				fmt.Fprintf(&lines, " %s:%d", file.Name, line)
			}
		}, nil}
		for _, finder.file = range pkg.Files {
			if finder.file.IsTest {
				ast.Inspect(finder.file.Syntax, finder.visit)
			}
		}
	}
	return lines.String() + " "
}

type callFinder struct {
	info  *types.Info
	found func(*ast.CallExpr, *source.File)
	file  *source.File
}

func (f *callFinder) visit(node ast.Node) bool {
	switch function := node.(type) {
	case *ast.FuncDecl:
		if function.Body != nil {
			f.lastOf(function.Body.List)
		}
	case *ast.FuncLit:
		f.lastOf(function.Body.List)
	}
	return true
}

func (f *callFinder) lastOf(statements []ast.Stmt) {
	for _, statement := range slices.Backward(statements) {
		if !f.doesNothing(statement) {
			f.last(statement)
			return
		}
	}
}

func (f *callFinder) last(statement ast.Stmt) {
	switch statement := statement.(type) {
	case *ast.ExprStmt:
		if call, ok := statement.X.(*ast.CallExpr); ok && f.isGivenTest(call) {
			f.found(call, f.file)
		}
	case *ast.BlockStmt:
		f.lastOf(statement.List)
	case *ast.IfStmt:
		f.last(statement.Body)
		f.last(statement.Else)
	case *ast.SwitchStmt:
		f.lastOfClauses(statement.Body)
	case *ast.TypeSwitchStmt:
		f.lastOfClauses(statement.Body)
	case *ast.SelectStmt:
		f.lastOfClauses(statement.Body)
	}
}

func (f *callFinder) lastOfClauses(body *ast.BlockStmt) {
	for _, clause := range body.List {
		switch clause := clause.(type) {
		case *ast.CaseClause:
			f.lastOf(clause.Body)
		case *ast.CommClause:
			f.lastOf(clause.Body)
		}
	}
}

// doesNothing is true of what tests of the collector end with.
func (f *callFinder) doesNothing(statement ast.Stmt) bool {
	if expression, ok := statement.(*ast.ExprStmt); ok {
		if call, ok := expression.X.(*ast.CallExpr); ok {
			selector, _ := call.Fun.(*ast.SelectorExpr)
			return selector != nil && f.isFunction(selector.Sel, "runtime.KeepAlive")
		}
	}
	return false
}

func (f *callFinder) isFunction(name *ast.Ident, fullName string) bool {
	function, ok := f.info.Uses[name].(*types.Func)
	return ok && function.FullName() == fullName
}

func (f *callFinder) isGivenTest(call *ast.CallExpr) bool {
	operands := call.Args
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		operands = append([]ast.Expr{selector.X}, operands...)
	}
	return slices.ContainsFunc(operands, func(operand ast.Expr) bool {
		t := f.info.TypeOf(operand)
		return t != nil && strings.HasPrefix(strings.TrimPrefix(t.String(), "*"), "testing.")
	})
}
