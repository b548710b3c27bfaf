package reach

import (
	"fmt"
	"go/ast"
	"go/constant"
	"path/filepath"
	"strings"

	"heddle/source"
)

func (g *graph) addLack(name string, lack source.Diagnostic) {
	if g.standard {
		lack.Category = "library-lack"
	}
	g.add(name, fmt.Sprintf("!%s %d %s/%s", lack.Category, lack.Line, filepath.Base(lack.File), strings.Join(strings.Fields(lack.Message), " ")))
}

// noteRefusal finds what the library's overlays refuse only when they get there.
func (g *graph) noteRefusal(s span, call *ast.CallExpr) {
	if callee, ok := call.Fun.(*ast.Ident); !ok || !g.standard || callee.Name != "unsupported" || len(call.Args) != 1 {
		return
	}
	if what := g.pkg.Info.Types[call.Args[0]].Value; what != nil && what.Kind() == constant.String {
		g.addLack(s.name, source.Diagnostic{Message: constant.StringVal(what)})
	}
}

// holders names the declarations that cannot run because of the diagnostic.
func (g *graph) holders(diagnostic source.Diagnostic) (names []string) {
	for _, s := range g.spans {
		if g.holds(s, diagnostic) {
			names = append(names, s.name)
		}
	}
	if len(names) == 0 || !mentions(diagnostic.Declaration, names) {
		names = append(names, g.otherHolders(diagnostic)...)
	}
	return names
}

func (g *graph) holds(s span, diagnostic source.Diagnostic) bool {
	for _, adjusted := range []bool{false, true} {
		start, end := g.pkg.Fset.PositionFor(s.node.Pos(), adjusted), g.pkg.Fset.PositionFor(s.node.End(), adjusted)
		if filepath.Base(start.Filename) == filepath.Base(diagnostic.File) && start.Line <= diagnostic.Line && diagnostic.Line <= end.Line {
			return true
		}
	}
	return false
}

func mentions(declaration string, names []string) bool {
	for _, name := range names {
		if name == initName || strings.Contains(declaration, name[strings.IndexByte(name, '.')+1:]) {
			return true
		}
	}
	return false
}

// otherHolders places a diagnostic that lies in no declaration that is left.
func (g *graph) otherHolders(diagnostic source.Diagnostic) (names []string) {
	for _, s := range g.spans {
		if function, ok := s.node.(*ast.FuncDecl); ok && function.Body == nil && s.name == diagnostic.Declaration {
			return []string{s.name} // its body was dropped
		}
	}
	if diagnostic.Category == source.UnsupportedAPI || diagnostic.Category == source.Cgo {
		return g.removed(diagnostic.Declaration)
	}
	// It is in an instance of another package's generic code, which is converted where it is named.
	for _, s := range g.spans {
		ast.Inspect(s.node, func(node ast.Node) bool {
			if name, ok := node.(*ast.Ident); ok && g.pkg.Info.Instances[name].Type != nil {
				names = append(names, s.name)
			}
			return true
		})
	}
	if len(names) == 0 {
		return []string{initName}
	}
	return names
}

// removed places a declaration that the loader took out. Whatever named it has a diagnostic of its own,
// but a method is also missed by an interface, and a variable's initialiser by the package.
func (g *graph) removed(declaration string) []string {
	if receiver, method, isMethod := strings.Cut(declaration, "."); isMethod {
		g.add(receiver, "+"+method)
	} else if g.pkg.LostInitialisers[declaration] {
		return []string{initName}
	}
	return []string{declaration}
}
