package syntax

import (
	"go/ast"
	"go/token"
	"slices"
)

// EmptyTables takes the elements out of the package-level slice literals that hold nothing but literals.
// That changes no type, and checking tables such as unicode's is much of the cost of an import.
// Unlike the other edits, it changes file itself.
func EmptyTables(file *ast.File) {
	for _, decl := range file.Decls {
		if group, ok := decl.(*ast.GenDecl); !ok || group.Tok != token.VAR {
			continue
		}
		ast.Inspect(decl, func(node ast.Node) bool {
			if literal, ok := node.(*ast.CompositeLit); ok {
				if slice, ok := literal.Type.(*ast.ArrayType); ok && slice.Len == nil && !slices.ContainsFunc(literal.Elts, namesAnything) {
					literal.Elts = nil
				}
			}
			return true
		})
	}
}

func namesAnything(element ast.Expr) bool {
	if inner, ok := element.(*ast.CompositeLit); ok {
		return inner.Type != nil || slices.ContainsFunc(inner.Elts, namesAnything)
	}
	_, isLiteral := element.(*ast.BasicLit)
	return !isLiteral
}
