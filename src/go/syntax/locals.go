package syntax

import (
	"go/ast"
	"go/token"
)

// LocalTypes lists the names of the types that a file's functions define, in order.
func LocalTypes(file *ast.File) (names []token.Pos) {
	ast.Inspect(file, func(node ast.Node) bool {
		if statement, ok := node.(*ast.DeclStmt); ok {
			for _, spec := range statement.Decl.(*ast.GenDecl).Specs {
				if spec, ok := spec.(*ast.TypeSpec); ok && !spec.Assign.IsValid() {
					names = append(names, spec.Name.Pos())
				}
			}
		}
		return true
	})
	return names
}
