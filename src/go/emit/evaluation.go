package emit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

type spans []ast.Node

func (s spans) hold(pos token.Pos) bool {
	return slices.ContainsFunc(s, func(node ast.Node) bool { return node.Pos() <= pos && pos < node.End() })
}

// findEvaluationRules finds what the SSA does not say about when, and whether, Go evaluates an operand.
func (f *function) findEvaluationRules() {
	if f.fn.Syntax() == nil {
		return
	}
	info := f.infos[outermost(f.fn).Object().Pkg()]
	ast.Inspect(f.fn.Syntax(), func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit:
			return node == f.fn.Syntax()
		case *ast.SwitchStmt:
			if node.Tag != nil {
				f.inOrder = append(f.inOrder, node.Tag)
			}
		case *ast.CommClause:
			if node.Comm != nil {
				f.inOrder = append(f.inOrder, node.Comm)
			}
		case *ast.CallExpr:
			if info.Types[node].Value != nil {
				f.unevaluated = append(f.unevaluated, node)
			}
		case *ast.RangeStmt:
			if isBlank(node.Value) && arrayOf(info.TypeOf(node.X)) != nil && !callsOrReceives(info, node.X) {
				f.unevaluated = append(f.unevaluated, node.X)
			}
		}
		return true
	})
}

func isBlank(e ast.Expr) bool {
	name, ok := e.(*ast.Ident)
	return e == nil || ok && name.Name == "_"
}

func callsOrReceives(info *types.Info, e ast.Expr) bool {
	for node := range ast.Preorder(e) {
		if call, ok := node.(*ast.CallExpr); ok && !info.Types[call.Fun].IsType() && info.Types[call].Value == nil {
			return true
		}
		if operation, ok := node.(*ast.UnaryExpr); ok && operation.Op == token.ARROW {
			return true
		}
	}
	return false
}
