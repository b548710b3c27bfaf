// Package syntax takes declarations, bodies and imports out of parsed Go.
// Trees are shared between type checks, so the edits return copies.
package syntax

import (
	"go/ast"
	"go/token"
	"slices"
)

// A Declaration is one name that a file declares at package level.
type Declaration struct {
	Name     string   // F, or T.m for a method
	Receiver string   // T for a method
	Node     ast.Node // the *ast.FuncDecl, *ast.TypeSpec or *ast.ValueSpec
}

// Declarations lists what file declares, in order.
func Declarations(file *ast.File) []Declaration {
	var found []Declaration
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			found = append(found, function(decl))
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					found = append(found, Declaration{Name: spec.Name.Name, Node: spec})
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						found = append(found, Declaration{Name: name.Name, Node: spec})
					}
				}
			}
		}
	}
	return found
}

// DeclaredNames lists the names of file's declarations.
func DeclaredNames(file *ast.File) []string {
	var names []string
	for _, d := range Declarations(file) {
		names = append(names, d.Name)
	}
	return names
}

func function(decl *ast.FuncDecl) Declaration {
	if name, _ := receiver(decl); name != "" {
		return Declaration{Name: name + "." + decl.Name.Name, Receiver: name, Node: decl}
	}
	return Declaration{Name: decl.Name.Name, Node: decl}
}

func receiver(decl *ast.FuncDecl) (name string, generic bool) {
	if decl.Recv == nil || len(decl.Recv.List) == 0 {
		return "", false
	}
	for expression := decl.Recv.List[0].Type; ; {
		switch e := ast.Unparen(expression).(type) {
		case *ast.StarExpr:
			expression = e.X
		case *ast.IndexExpr:
			expression, generic = e.X, true
		case *ast.IndexListExpr:
			expression, generic = e.X, true
		case *ast.Ident:
			return e.Name, generic
		default:
			return "", false
		}
	}
}

// IsGeneric reports whether a function or its receiver has type parameters.
func IsGeneric(decl *ast.FuncDecl) bool {
	_, generic := receiver(decl)
	return generic || decl.Type.TypeParams != nil
}

// WithoutBodies returns file with no body on the functions that drop accepts.
func WithoutBodies(file *ast.File, drop func(*ast.FuncDecl) bool) *ast.File {
	edited := *file
	edited.Decls = slices.Clone(file.Decls)
	for i, decl := range file.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil && drop(decl) {
			bodiless := *decl
			bodiless.Body = nil
			edited.Decls[i] = &bodiless
		}
	}
	return &edited
}

// Without returns file without the declarations that drop accepts.
func Without(file *ast.File, drop func(Declaration) bool) *ast.File {
	edited := *file
	edited.Decls = nil
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if !drop(function(decl)) {
				edited.Decls = append(edited.Decls, decl)
			}
		case *ast.GenDecl:
			group := *decl
			if group.Specs = specsWithout(decl, drop); len(group.Specs) > 0 {
				edited.Decls = append(edited.Decls, &group)
			}
		}
	}
	return &edited
}

func specsWithout(group *ast.GenDecl, drop func(Declaration) bool) []ast.Spec {
	var kept []ast.Spec
	var repeated *ast.ValueSpec // what a constant with no value of its own repeats
	edited := false
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			if !drop(Declaration{Name: spec.Name.Name, Node: spec}) {
				kept = append(kept, spec)
			}
		case *ast.ValueSpec:
			if len(spec.Values) > 0 {
				repeated = spec
			}
			rest := valuesWithout(spec, drop)
			edited = edited || rest != spec
			switch {
			case group.Tok == token.CONST && rest == nil:
				kept = append(kept, placeholder(spec.Pos()))
			case group.Tok == token.CONST && edited && repeated != nil && len(rest.Values) == 0:
				kept = append(kept, &ast.ValueSpec{Names: rest.Names, Type: repeated.Type, Values: repeated.Values})
			case rest != nil:
				kept = append(kept, rest)
			}
		default:
			kept = append(kept, spec)
		}
	}
	return kept
}

// valuesWithout blanks the dropped names of spec, and returns nil if that is all of them.
func valuesWithout(spec *ast.ValueSpec, drop func(Declaration) bool) *ast.ValueSpec {
	rest := *spec
	rest.Names = slices.Clone(spec.Names)
	dropped := 0
	for i, name := range spec.Names {
		if drop(Declaration{Name: name.Name, Node: spec}) {
			rest.Names[i] = &ast.Ident{NamePos: name.NamePos, Name: "_"}
			dropped++
		}
	}
	switch dropped {
	case 0:
		return spec
	case len(spec.Names):
		return nil
	}
	return &rest
}

// placeholder keeps iota's count for the constants that follow.
func placeholder(at token.Pos) *ast.ValueSpec {
	return &ast.ValueSpec{
		Names:  []*ast.Ident{{NamePos: at, Name: "_"}},
		Values: []ast.Expr{&ast.BasicLit{ValuePos: at, Kind: token.INT, Value: "0"}},
	}
}
