// Package reach writes down what each declaration of a package refers to, and what it lacks in C#.
// heddle joins these graphs to learn which of its dependencies' lacks a package can reach; doc/protocols.md has the format.
package reach

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"heddle/source"
)

// FileName is the graph's file in the converted folder.
const FileName = ".heddle_graph"

// initName stands for all that runs when the package is initialised.
const initName = "init"

type graph struct {
	pkg      *source.Package
	standard bool
	words    map[string]map[string]bool // by declaration
	spans    []span
}

type span struct {
	name string
	file *source.File
	node ast.Node
}

// Graph describes a production package, with the diagnostics of its loading and conversion.
func Graph(pkg *source.Package, standard bool, diagnostics []source.Diagnostic) []byte {
	g := &graph{pkg: pkg, standard: standard, words: map[string]map[string]bool{initName: {"?Error": true}}}
	for _, imported := range pkg.Imports {
		g.add(initName, imported.Types.Path()+" "+initName)
	}
	for _, file := range pkg.Files {
		g.addLinknames(file)
		for _, decl := range file.Syntax.Decls {
			g.declare(file, decl)
		}
	}
	for _, s := range g.spans {
		g.scan(s)
	}
	for _, diagnostic := range diagnostics {
		for _, name := range g.holders(diagnostic) {
			g.addLack(name, diagnostic)
		}
	}
	var text bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(g.words)) {
		fmt.Fprintf(&text, "%s\t%s\n", name, strings.Join(slices.Sorted(maps.Keys(g.words[name])), "\t"))
	}
	return text.Bytes()
}

func (g *graph) add(name, word string) {
	if g.words[name] == nil {
		g.words[name] = map[string]bool{}
	}
	g.words[name][word] = true
}

func (g *graph) declare(file *source.File, decl ast.Decl) {
	note := func(name *ast.Ident, node ast.Node) string {
		declared := initName
		if object := g.pkg.Info.Defs[name]; object != nil && name.Name != "_" {
			declared = nameOf(object)
			g.addImplied(declared, object)
		}
		g.spans = append(g.spans, span{declared, file, node})
		return declared
	}
	if function, ok := decl.(*ast.FuncDecl); ok {
		if function.Name.Name != "_" {
			note(function.Name, function)
		}
		return
	}
	for _, spec := range decl.(*ast.GenDecl).Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			note(spec.Name, spec)
		case *ast.ValueSpec:
			runs := g.callsAnything(spec)
			for _, name := range spec.Names {
				if runs {
					g.add(initName, note(name, spec))
				} else if name.Name != "_" {
					note(name, spec)
				}
			}
		}
	}
}

// addImplied adds what an object's syntax does not name.
func (g *graph) addImplied(name string, object types.Object) {
	switch object := object.(type) {
	case *types.Const:
		if named, ok := object.Type().(*types.Named); ok {
			g.refer(name, named.Obj())
		}
	case *types.Func:
		if receiver, method, isMethod := strings.Cut(name, "."); isMethod {
			g.add(receiver, "+"+method)
		}
	case *types.TypeName:
		// A promoted method is as much the package's to call as one that it declares.
		if _, isStruct := object.Type().Underlying().(*types.Struct); isStruct && object.Exported() && !g.standard {
			for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
				if method.Obj().Exported() && len(method.Index()) > 1 {
					g.refer(name+"."+method.Obj().Name(), method.Obj())
				}
			}
		}
	}
}

func (g *graph) callsAnything(spec *ast.ValueSpec) (calls bool) {
	ast.Inspect(spec, func(node ast.Node) bool {
		if call, ok := node.(*ast.CallExpr); ok {
			callee := g.pkg.Info.Types[call.Fun]
			calls = calls || !callee.IsType() && !callee.IsBuiltin()
		}
		_, isLiteral := node.(*ast.FuncLit)
		return !isLiteral
	})
	return calls
}

// addLinknames joins the two names of a function both ways, since either may be the one with the body.
func (g *graph) addLinknames(file *source.File) {
	for _, group := range file.Syntax.Comments {
		for _, comment := range group.List {
			rest, ok := strings.CutPrefix(comment.Text, "//go:linkname ")
			if words := strings.Fields(rest); ok && len(words) == 2 {
				if dot := strings.LastIndexByte(words[1], '.'); dot > 0 {
					g.add(words[0], words[1][:dot]+" "+words[1][dot+1:])
				}
				if !g.standard && hasBody(file.Syntax, words[0]) {
					g.add(initName, words[0]) // whoever calls it does not name it
				}
			}
		}
	}
}

func hasBody(file *ast.File, name string) bool {
	return slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
		function, ok := decl.(*ast.FuncDecl)
		return ok && function.Recv == nil && function.Name.Name == name && function.Body != nil
	})
}

// nameOf is Name or Type.Method, and empty for what is neither at the top of a package nor a method of such a type.
func nameOf(object types.Object) string {
	function, isFunction := object.(*types.Func)
	switch {
	case object.Pkg() == nil:
		return ""
	case isFunction && function.Signature().Recv() != nil:
		receiver := types.Unalias(function.Signature().Recv().Type())
		if pointer, ok := receiver.(*types.Pointer); ok {
			receiver = types.Unalias(pointer.Elem())
		}
		if named, ok := receiver.(*types.Named); ok && !types.IsInterface(named) {
			return named.Obj().Name() + "." + function.Name()
		}
		return ""
	case isFunction || object.Parent() == object.Pkg().Scope():
		return object.Name()
	}
	return ""
}

func (g *graph) refer(from string, object types.Object) {
	name := nameOf(object)
	if function, ok := object.(*types.Func); ok && g.listsMethods(function) {
		g.add(from, "?*")
	}
	if constant, ok := object.(*types.Const); ok {
		if _, hasMethods := types.Unalias(constant.Type()).(*types.Named); !hasMethods {
			return
		}
	}
	switch {
	case name == "" || object.Pkg() == types.Unsafe:
	case object.Pkg() == g.pkg.Types:
		g.add(from, name)
	default:
		g.add(from, object.Pkg().Path()+" "+name)
	}
}

// listsMethods reports whether a call of the function can lead to any exported method.
func (g *graph) listsMethods(function *types.Func) bool {
	return function.Pkg() != nil && function.Pkg().Path() == "reflect" && function.Pkg() != g.pkg.Types &&
		slices.Contains([]string{"Method", "MethodByName", "Methods"}, function.Name())
}

func (g *graph) scan(s span) {
	var visit func(node ast.Node) bool
	inspect := func(nodes ...ast.Node) bool {
		for _, node := range nodes {
			if node != nil {
				ast.Inspect(node, visit)
			}
		}
		return false
	}
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			if object := g.pkg.Info.Uses[node]; object != nil {
				g.refer(s.name, object)
			}
		case *ast.InterfaceType:
			for _, method := range node.Methods.List {
				for _, name := range method.Names {
					g.add(s.name, "?"+name.Name)
				}
			}
		case *ast.CallExpr:
			g.noteRefusal(s, node)
		case *ast.IfStmt:
			if g.isAlways(node.Cond, false) {
				return inspect(node.Init, node.Cond, node.Else)
			} else if g.isAlways(node.Cond, true) {
				return inspect(node.Init, node.Cond, node.Body)
			}
		case *ast.BinaryExpr:
			if node.Op == token.LAND && g.isAlways(node.X, false) || node.Op == token.LOR && g.isAlways(node.X, true) {
				return inspect(node.X)
			}
		}
		return true
	}
	inspect(s.node)
}

// isAlways sees through the constants by which portable code leaves its assembly aside.
func (g *graph) isAlways(condition ast.Expr, want bool) bool {
	if value := g.pkg.Info.Types[condition].Value; value != nil {
		return value.String() == fmt.Sprint(want)
	}
	both, ok := ast.Unparen(condition).(*ast.BinaryExpr)
	return ok && both.Op == map[bool]token.Token{false: token.LAND, true: token.LOR}[want] && (g.isAlways(both.X, want) || g.isAlways(both.Y, want))
}
