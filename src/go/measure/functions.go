// Package measure has what coverage and benchmarks need from Go's own libraries.
package measure

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
)

// A File is a source that was built for coverage.
type File struct {
	Name    string   `json:"name"` // in the profile
	Path    string   `json:"path"`
	Reached [][2]int `json:"reached"` // the line and column at which each block that ran begins
}

// A Function is part of a package's exported interface.
type Function struct {
	Name    string `json:"name"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	Reached bool   `json:"reached"`
}

// Functions lists the exported functions that have a body, with such methods of exported types.
func Functions(files []File) ([]Function, error) {
	var functions []Function
	set := token.NewFileSet()
	// A profile's positions take no notice of //line.
	place := func(p token.Pos) []int {
		position := set.PositionFor(p, false)
		return []int{position.Line, position.Column}
	}
	for _, file := range files {
		parsed, err := parser.ParseFile(set, file.Path, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for _, declaration := range parsed.Decls {
			function, ok := declaration.(*ast.FuncDecl)
			if !ok || function.Body == nil || exportedName(function) == "" {
				continue
			}
			start, end := place(function.Body.Lbrace), place(function.Body.Rbrace)
			functions = append(functions, Function{
				Name: exportedName(function), File: file.Name, Line: place(function.Pos())[0],
				Reached: slices.ContainsFunc(file.Reached, func(block [2]int) bool {
					return slices.Compare(start, block[:]) <= 0 && slices.Compare(block[:], end) <= 0
				}),
			})
		}
	}
	return functions, nil
}

// exportedName is empty for a function that another package cannot name.
func exportedName(function *ast.FuncDecl) string {
	if !function.Name.IsExported() {
		return ""
	}
	if function.Recv.NumFields() == 0 {
		return function.Name.Name
	}
	// The first name in a receiver's type is the type's own, before any type parameter.
	for node := range ast.Preorder(function.Recv.List[0].Type) {
		if receiver, ok := node.(*ast.Ident); ok {
			if receiver.IsExported() {
				return receiver.Name + "." + function.Name.Name
			}
			break
		}
	}
	return ""
}
