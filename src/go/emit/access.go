package emit

import (
	"go/ast"
	"go/types"

	"heddle/source"
)

// accessOf is the modifier of a package's function, variable or constant. What Go does not export is internal, unless
// other assemblies need it: for their copies of a generic function, their method tables, or the library's companions.
func (c *conversion) accessOf(object types.Object) string {
	pkg := c.sources[object.Pkg()]
	if object.Exported() || pkg.Overlaid || receiverType(object) != types.Typ[types.Invalid] || c.usedByGenerics(pkg)[object] {
		return "public"
	}
	return "internal"
}

func (c *conversion) usedByGenerics(pkg *source.Package) map[types.Object]bool {
	if c.genericUses[pkg] != nil {
		return c.genericUses[pkg]
	}
	used := map[types.Object]bool{}
	for _, file := range pkg.Files {
		for _, decl := range file.Syntax.Decls {
			if file.IsTest || !isGeneric(pkg.Info, decl) {
				continue
			}
			for node := range ast.Preorder(decl) {
				if name, ok := node.(*ast.Ident); ok {
					used[pkg.Info.Uses[name]] = true
				}
			}
		}
	}
	c.genericUses[pkg] = used
	return used
}

func (c *conversion) canName(object types.Object) bool {
	return c.isOwn(object.Pkg()) || c.accessOf(object) == "public"
}
