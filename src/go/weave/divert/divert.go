// Package divert sends calls of the standard library's functions to weave's hooks.
//
// A hook is a function in a file of heddle's that is added to the package. It names its targets,
// which have the same receiver, in a directive:
//
//	//heddle:divert Lock      the hook has the target's signature, and takes the call
//	//heddle:intercept Intn   it has one result more, which says whether it took the call
//	//heddle:precede Remove   it has no parameters or results, and the target goes on after it
//
// Each target then starts by calling the hook, whenever the package's inWeave() is true.
package divert

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A hook takes the calls of one target.
type hook struct {
	target    string // F or T.method
	decl      *ast.FuncDecl
	directive string
	isApplied bool
}

// Hooks are those of one package.
type Hooks []hook

// In lists those in a file that was parsed with its comments.
func In(file *ast.File) Hooks {
	var hooks Hooks
	for _, decl := range file.Decls {
		function, ok := decl.(*ast.FuncDecl)
		if !ok || function.Doc == nil {
			continue
		}
		for _, comment := range function.Doc.List {
			words := strings.Fields(comment.Text)
			directive := strings.TrimPrefix(words[0], "//heddle:")
			if !slices.Contains([]string{"divert", "intercept", "precede"}, directive) {
				continue
			}
			for _, name := range words[1:] {
				hooks = append(hooks, hook{target: qualify(function, name), decl: function, directive: directive})
			}
		}
	}
	return hooks
}

// Apply returns the text of one of the package's files, with its targets diverted.
func (hooks Hooks) Apply(text []byte) ([]byte, error) {
	if len(hooks) == 0 {
		return text, nil
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for _, decl := range slices.Backward(file.Decls) {
		function, ok := decl.(*ast.FuncDecl)
		if !ok || function.Body == nil {
			continue
		}
		i := slices.IndexFunc(hooks, func(h hook) bool { return h.target == qualify(function, function.Name.Name) })
		if i < 0 {
			continue
		}
		prologue, err := hooks[i].prologue(function)
		if err != nil {
			return nil, err
		}
		text = slices.Insert(text, int(function.Body.Lbrace-file.FileStart)+1, []byte(prologue+";")...)
		hooks[i].isApplied = true
	}
	return text, nil
}

// Check fails if a target was in none of the files.
func (hooks Hooks) Check() error {
	for _, h := range hooks {
		if !h.isApplied {
			return fmt.Errorf("there is no function %s", h.target)
		}
	}
	return nil
}

func qualify(function *ast.FuncDecl, name string) string {
	if function.Recv == nil {
		return name
	}
	return strings.TrimPrefix(types.ExprString(function.Recv.List[0].Type), "*") + "." + name
}

// prologue is the statement that target has to start with. It fits on one line.
func (h hook) prologue(target *ast.FuncDecl) (string, error) {
	if h.directive == "precede" {
		return fmt.Sprintf("if inWeave() { %s%s() }", receiver(target), h.decl.Name.Name), nil
	}
	results := fieldTypes(target.Type.Results)
	var names []string
	for i := range results {
		names = append(names, fmt.Sprint("result", i))
	}
	if h.directive == "intercept" {
		results = append(results, "bool")
	}
	if !slices.Equal(fieldTypes(h.decl.Type.Params), fieldTypes(target.Type.Params)) ||
		!slices.Equal(fieldTypes(h.decl.Type.Results), results) {
		return "", fmt.Errorf("%s is not declared as weave expects", h.target)
	}
	var arguments []string
	for _, field := range target.Type.Params.List {
		for _, name := range field.Names {
			arguments = append(arguments, name.Name)
		}
	}
	call := fmt.Sprintf("%s%s(%s)", receiver(target), h.decl.Name.Name, strings.Join(arguments, ", "))
	switch {
	case h.directive == "intercept":
		return fmt.Sprintf("if inWeave() { if %[1]s, taken := %[2]s; taken { return %[1]s } }", strings.Join(names, ", "), call), nil
	case len(results) == 0:
		return fmt.Sprintf("if inWeave() { %s; return }", call), nil
	}
	return fmt.Sprintf("if inWeave() { return %s }", call), nil
}

// A receiver with no name is not used, so any will do.
func receiver(function *ast.FuncDecl) string {
	if function.Recv == nil {
		return ""
	}
	field := function.Recv.List[0]
	if len(field.Names) == 0 {
		return "new(" + strings.TrimPrefix(types.ExprString(field.Type), "*") + ")."
	}
	return field.Names[0].Name + "."
}

func fieldTypes(fields *ast.FieldList) []string {
	if fields == nil {
		return nil
	}
	var list []string
	for _, field := range fields.List {
		for range max(1, len(field.Names)) {
			list = append(list, typeText(field.Type))
		}
	}
	return list
}

// typeText leaves out the parameter names of a function type.
func typeText(expression ast.Expr) string {
	if function, ok := expression.(*ast.FuncType); ok {
		return fmt.Sprint("func", fieldTypes(function.Params), fieldTypes(function.Results))
	}
	return types.ExprString(expression)
}
