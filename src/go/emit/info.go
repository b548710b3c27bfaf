package emit

import (
	"fmt"
	"go/types"

	"heddle/source"
)

// writePackageInfo adds to the info file what a package has beside its declarations: descriptors,
// unnamed structs, initialisation, and the fields and promoted methods of pointers to its structs.
func (c *conversion) writePackageInfo(pkg *source.Package) {
	f := c.newFunction(pkg, "")
	var accessors []string
	for _, name := range pkg.Types.Scope().Names() {
		object := pkg.Types.Scope().Lookup(name)
		if c.lazy[object] != nil && !c.extendsLibrary(pkg) {
			f.lines = append(f.lines, c.lazyHolder(object))
		}
		named, ok := object.Type().(*types.Named)
		if !ok || named.Obj() != object {
			continue
		}
		if !c.converts(pkg, fileAt(pkg, object.Pos())) {
			if isDescribed(named) && c.gainsMethodsInTests(pkg, named) {
				c.startup = append(c.startup, c.descriptor(named)+c.methodTable(named))
			}
			continue
		}
		if isDescribed(named) {
			f.lines = append(f.lines, fmt.Sprintf("public static GoType %s => field ??= %s;", descriptorName(named), c.namedDescriptor(named)))
		}
		if hasOwnInterface(named) {
			f.lines = append(f.lines, restOfInterface(object))
		} else if hasOwnStruct(named) {
			accessors = append(accessors, c.accessors(named)...)
			for _, method := range c.promotedMethods(named) {
				accessors = append(accessors, c.extensionFor(pkg, types.NewPointer(named), method))
			}
		}
	}
	for _, unnamed := range c.structsOf(pkg).unnamed {
		if c.converts(pkg, fileAt(pkg, unnamed.Field(0).Pos())) {
			f.writeStruct(unnamed, nil)
			accessors = append(accessors, c.accessors(unnamed)...)
		}
	}
	attribute := "[GoPackage(" + quote(c.packagePath(pkg.Types)) + ")]\n"
	members := classText(attribute, c.membersClass(pkg.Types), accessors)
	if c.extendsLibrary(pkg) {
		attribute = ""
	}
	functions, methods := c.writeInstances(pkg)
	f.lines, members = append(f.lines, functions...), members+methods
	own := vocabulary{own: className(pkg.Types)}
	c.infoText.WriteString(own.spell(classText(attribute, own.own, append(f.lines, c.initialization(pkg))), nil) + members)
}

// isDescribed reports whether values can have a declared type as it is.
func isDescribed(named *types.Named) bool {
	constraint, isInterface := named.Underlying().(*types.Interface)
	return named.TypeParams().Len() == 0 && (!isInterface || constraint.IsMethodSet())
}

func (c *conversion) gainsMethodsInTests(pkg *source.Package, named *types.Named) bool {
	for method := range c.methodSets.MethodSet(types.NewPointer(named)).Methods() {
		if isInTestFile(pkg, method.Obj().Pos()) {
			return true
		}
	}
	return false
}
