package emit

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"

	"heddle/source"
)

func syntaxOf(pkg *source.Package) []*ast.File {
	files := make([]*ast.File, len(pkg.Files))
	for i, file := range pkg.Files {
		files[i] = file.Syntax
	}
	return files
}

// writeFile writes x.cs: the variables, structs and functions of x.go, in its order.
func (c *conversion) writeFile(pkg *source.Package, file *source.File) {
	var out strings.Builder
	initializers := map[types.Object]*types.Func{}
	for _, initializer := range pkg.Info.InitOrder {
		initializers[initializer.Lhs[0]] = c.initializers[initializer]
	}
	for _, decl := range file.Syntax.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok {
			c.writeFuncDecl(&out, pkg, file, decl)
		}
		for _, object := range declaredBy(pkg, decl) {
			c.writeObject(&out, file, object)
			if initializer := initializers[object]; initializer != nil {
				c.writeFunction(&out, c.prog.FuncValue(initializer), pkg.Types)
			}
		}
	}
	c.addFile(strings.TrimSuffix(file.Name, ".go")+".cs", file.Name, classText(pkg.Types, out.String()))
}

// declaredBy lists the variables and types of a declaration.
func declaredBy(pkg *source.Package, decl ast.Decl) (objects []types.Object) {
	group, ok := decl.(*ast.GenDecl)
	if !ok {
		return nil
	}
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			objects = append(objects, pkg.Info.Defs[spec.Name])
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				objects = append(objects, pkg.Info.Defs[name])
			}
		}
	}
	return objects
}

func (c *conversion) writeObject(out *strings.Builder, file *source.File, object types.Object) {
	if object.Name() == "_" {
		return
	}
	switch object := object.(type) {
	case *types.Var:
		c.writeVariable(out, file, object)
	case *types.TypeName:
		if named, ok := object.Type().(*types.Named); ok && !object.IsAlias() && hasOwnStruct(named) {
			c.writeStruct(out, named)
		}
	}
}

const interop = "global::System.Runtime.InteropServices."

func (c *conversion) writeStruct(out *strings.Builder, named *types.Named) {
	var parameters []string
	for _, index := range storedParameters(named) {
		parameters = append(parameters, c.typeName(named.TypeParams().At(index)))
	}
	explicit := overlapsMarkers(named)
	if explicit {
		fmt.Fprintf(out, "\n    [%sStructLayout(%[1]sLayoutKind.Explicit)]", interop)
	}
	fmt.Fprintf(out, "\n    public struct %s\n    {\n", generic(memberName(named.Obj()), parameters))
	fields := structOf(named)
	for i := range fields.NumFields() {
		fieldType := fields.Field(i).Type()
		if explicit {
			fmt.Fprintf(out, "        [%sFieldOffset(%d)]\n", interop, partOffset(named, i))
		}
		fmt.Fprintf(out, "        public %s %s; // %s\n", c.typeName(fieldType), fieldName(named, i), goText(fieldType, named.Obj().Pkg()))
	}
	out.WriteString("    }\n")
}

func (c *conversion) writeFuncDecl(out *strings.Builder, pkg *source.Package, file *source.File, decl *ast.FuncDecl) {
	object := pkg.Info.Defs[decl.Name].(*types.Func)
	if object.Name() == "_" || object.Signature().TypeParams().Len()+object.Signature().RecvTypeParams().Len() > 0 {
		return
	}
	fn := c.prog.FuncValue(object)
	fmt.Fprintf(out, "\n    // func %s%s", c.goFunctionName(fn), strings.TrimPrefix(goText(object.Type(), pkg.Types), "func"))
	if c.isExternal(fn) {
		c.writeExternal(out, pkg, file, fn)
	} else {
		c.writeFunction(out, fn, pkg.Types)
	}
}

// goText spells a type for a comment.
func goText(t types.Type, from *types.Package) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == from {
			return ""
		}
		return pkg.Name()
	})
}

// writePackageInfo adds a package's descriptors and initialisation to the info file.
func (c *conversion) writePackageInfo(pkg *source.Package) {
	var out strings.Builder
	for _, file := range pkg.Files {
		for _, decl := range file.Syntax.Decls {
			for _, object := range declaredBy(pkg, decl) {
				if named := describedType(object); named == nil {
					continue
				} else if c.converts(pkg, file) {
					fmt.Fprintf(&out, "    public static GoType %s => field ??= %s;\n", descriptorName(named), c.namedDescriptor(named))
				} else if c.gainsMethodsInTests(pkg, named) {
					c.startup = append(c.startup, c.descriptor(named)+c.methodTable(named))
				}
			}
		}
	}
	c.writeInitialization(&out, pkg)
	c.info.WriteString(classText(pkg.Types, out.String()))
}

// describedType is the type that object declares, if values can have it.
func describedType(object types.Object) *types.Named {
	name, ok := object.(*types.TypeName)
	if !ok || name.IsAlias() || name.Name() == "_" {
		return nil
	}
	named := name.Type().(*types.Named)
	if constraint, ok := named.Underlying().(*types.Interface); named.TypeParams().Len() > 0 || ok && !constraint.IsMethodSet() {
		return nil
	}
	return named
}

func (c *conversion) gainsMethodsInTests(pkg *source.Package, named *types.Named) bool {
	for method := range c.prog.MethodSets.MethodSet(types.NewPointer(named)).Methods() {
		if isInTestFile(pkg, method.Obj().Pos()) {
			return true
		}
	}
	return false
}
