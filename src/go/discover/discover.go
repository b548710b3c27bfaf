// Package discover finds a package's tests by the go command's rules, and the test files that it leaves out.
package discover

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Kind is a kind of function that the test host registers.
type Kind string

const (
	Test      Kind = "test"
	Example   Kind = "example"
	Fuzz      Kind = "fuzz"
	Benchmark Kind = "benchmark"
	Main      Kind = "main"
)

// A Declaration is one such function.
type Declaration struct {
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	File string `json:"file"`
	Line int    `json:"line"`
	Runs bool   `json:"runs"`

	Output    string `json:"-"`
	Unordered bool   `json:"-"`
}

// A form is how the functions of one kind are named and what they take.
type form struct {
	kind              Kind
	prefix, parameter string
}

var forms = []form{{Test, "Test", "T"}, {Fuzz, "Fuzz", "F"}, {Benchmark, "Benchmark", "B"}}

// InFile returns a test file's declarations in source order, as far as it can be parsed.
// The go command reports syntax errors and wrong signatures.
func InFile(path string) []Declaration {
	fset := token.NewFileSet()
	file, _ := parser.ParseFile(fset, path, nil, parser.ParseComments|parser.SkipObjectResolution)
	if file == nil {
		return nil
	}
	examples := map[string]*doc.Example{}
	if slices.ContainsFunc(file.Decls, isExample) {
		for _, example := range doc.Examples(file) {
			examples["Example"+example.Name] = example
		}
	}
	var found []Declaration
	for _, decl := range file.Decls {
		function, ok := decl.(*ast.FuncDecl)
		if !ok || function.Recv != nil {
			continue
		}
		at := fset.PositionFor(function.Pos(), false)
		d := Declaration{Name: function.Name.Name, File: filepath.Base(at.Filename), Line: at.Line, Runs: true}
		if example := examples[d.Name]; example != nil {
			d.Kind, d.Output, d.Unordered = Example, example.Output, example.Unordered
			d.Runs = example.Output != "" || example.EmptyOutput
			found = append(found, d)
		} else if form, ok := formOf(function); ok && takes(function, form.parameter) {
			d.Kind = form.kind
			found = append(found, d)
		}
	}
	return found
}

func isExample(decl ast.Decl) bool {
	function, ok := decl.(*ast.FuncDecl)
	return ok && strings.HasPrefix(function.Name.Name, "Example")
}

func formOf(function *ast.FuncDecl) (form, bool) {
	if function.Name.Name == "TestMain" && !takes(function, "T") {
		return form{Main, "TestMain", "M"}, true
	}
	for _, f := range forms {
		if rest, ok := strings.CutPrefix(function.Name.Name, f.prefix); ok {
			next, _ := utf8.DecodeRuneInString(rest)
			return f, !unicode.IsLower(next)
		}
	}
	return form{}, false
}

// takes looks at the name alone. Type-checking the host settles whether it is testing's.
func takes(function *ast.FuncDecl, typeName string) bool {
	signature := function.Type
	if signature.TypeParams != nil || signature.Results.NumFields() > 0 || signature.Params.NumFields() != 1 {
		return false
	}
	pointer, ok := signature.Params.List[0].Type.(*ast.StarExpr)
	if !ok {
		return false
	}
	name, _ := pointer.X.(*ast.Ident)
	if qualified, ok := pointer.X.(*ast.SelectorExpr); ok {
		name = qualified.Sel
	}
	return name != nil && name.Name == typeName
}
