package syntax

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
)

// ImportPath returns the path of an import as it is written.
func ImportPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value)
	return path
}

// WithoutImports returns file without the imports that drop accepts.
func WithoutImports(file *ast.File, drop func(*ast.ImportSpec) bool) *ast.File {
	edited := *file
	edited.Imports = slices.DeleteFunc(slices.Clone(file.Imports), drop)
	edited.Decls = slices.Clone(file.Decls)
	for i, decl := range file.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.IMPORT {
			group := *decl
			group.Specs = slices.DeleteFunc(slices.Clone(decl.Specs), func(spec ast.Spec) bool { return drop(spec.(*ast.ImportSpec)) })
			if len(group.Specs) == 0 && !group.Rparen.IsValid() {
				group.Lparen, group.Rparen = decl.Pos(), decl.End()-1 // only a parenthesised group can be empty
			}
			edited.Decls[i] = &group
		}
	}
	return &edited
}

// WithoutUnusedImports needs no types, so a variable that hides an import's name keeps that import.
func WithoutUnusedImports(file *ast.File, packageName func(path string) string) *ast.File {
	used := map[string]bool{"_": true, ".": true}
	ast.Inspect(file, func(node ast.Node) bool {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if qualifier, ok := selector.X.(*ast.Ident); ok {
				used[qualifier.Name] = true
			}
		}
		return true
	})
	return WithoutImports(file, func(spec *ast.ImportSpec) bool {
		if spec.Name != nil {
			return !used[spec.Name.Name]
		}
		return !used[packageName(ImportPath(spec))]
	})
}
