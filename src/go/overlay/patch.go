package overlay

import (
	"go/ast"
	"go/token"
	"path/filepath"
	"strconv"
	"strings"

	"heddle/syntax"
)

// Patch returns the originals without the declarations that the overlay replaces or removes.
func (o *Overlay) Patch(fset *token.FileSet, originals []*ast.File) []*ast.File {
	replaced := map[string]bool{}
	for _, file := range o.Files {
		for _, name := range syntax.DeclaredNames(file) {
			replaced[name] = name != "init" && name != "_"
		}
	}
	var patched []*ast.File
	for _, file := range originals {
		base := filepath.Base(fset.File(file.FileStart).Name())
		patched = append(patched, syntax.Without(file, func(d syntax.Declaration) bool {
			return replaced[d.Name] || o.removed[d.Name] || o.removed[d.Receiver] || o.removed[base+":"+d.Name]
		}))
	}
	return patched
}

// Expand replaces each string literal of the overlay that is exactly a key of facts.
func (o *Overlay) Expand(facts map[string]string) {
	for _, file := range o.Files {
		for node := range ast.Preorder(file) {
			if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
				if fact, known := facts[strings.Trim(literal.Value, `"`)]; known {
					literal.Value = strconv.Quote(fact)
				}
			}
		}
	}
}
