package emit

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"hash/fnv"
	"slices"
	"strings"

	"heddle/source"
)

// A declaredStruct is a C# struct with Go's names for its fields. Any other struct is one of the runtime's carriers.
type declaredStruct struct {
	pkg  *types.Package
	name string
}

func (d *declaredStruct) qualified() string { return qualified(d.pkg, d.name) }

// A structIndex has the structs that a package writes out, but for those in generic declarations.
type structIndex struct {
	byFirstField map[token.Pos]*declaredStruct
	unnamed      []*types.Struct // one for each name that no declaration of the package has
}

// declaredStruct is nil for a carrier. A type that a function defines is stored as the struct that it is defined as.
func (c *conversion) declaredStruct(t types.Type) *declaredStruct {
	if hasOwnStruct(t) {
		object := types.Unalias(t).(*types.Named).Obj()
		return &declaredStruct{object.Pkg(), memberName(object)}
	}
	if fields := structOf(t); fields != nil && fields.NumFields() > 0 {
		return c.structsOf(c.sources[fields.Field(0).Pkg()]).byFirstField[fields.Field(0).Pos()]
	}
	return nil
}

func (c *conversion) structsOf(pkg *source.Package) *structIndex {
	if c.structs[pkg] != nil {
		return c.structs[pkg]
	}
	index, taken := &structIndex{byFirstField: map[token.Pos]*declaredStruct{}}, map[string]bool{}
	c.structs[pkg] = index
	for _, file := range pkg.Files {
		ast.PreorderStack(file.Syntax, nil, func(node ast.Node, stack []ast.Node) bool {
			syntax, ok := node.(*ast.StructType)
			if !ok {
				return !isGeneric(pkg.Info, node)
			}
			// The runtime takes such a type for its carrier, so the two have to lie alike.
			fields, _ := pkg.Info.TypeOf(syntax).(*types.Struct)
			if fields == nil || fields.NumFields() == 0 || fields.NumFields() > maxCarrierFields {
				return true
			}
			if name, isNew := c.nameStruct(pkg, fields, stack, taken); name != "" {
				if index.byFirstField[fields.Field(0).Pos()] = (&declaredStruct{pkg.Types, name}); isNew {
					index.unnamed = append(index.unnamed, fields)
				}
			}
			return true
		})
	}
	return index
}

func isGeneric(info *types.Info, declaration ast.Node) bool {
	switch declaration := declaration.(type) {
	case *ast.TypeSpec:
		return declaration.TypeParams != nil
	case *ast.FuncDecl:
		function, ok := info.Defs[declaration.Name].(*types.Func)
		return ok && typeParametersOf(function) != nil
	}
	return false
}

// nameStruct names a struct by the type that it defines, and else by its fields. Importers, which do not see
// the bodies of functions, have to arrive at the same name, and so do identical types.
func (c *conversion) nameStruct(pkg *source.Package, fields *types.Struct, stack []ast.Node, taken map[string]bool) (name string, isNew bool) {
	if spec, ok := stack[len(stack)-1].(*ast.TypeSpec); ok && !spec.Assign.IsValid() && spec.Name.Name != "_" {
		object, within := pkg.Info.Defs[spec.Name], "init"
		if isGlobal(object) && overlapsMarkers(object.Type()) {
			return "", false
		} else if isGlobal(object) {
			return memberName(object), false
		}
		if decl, ok := stack[1].(*ast.FuncDecl); ok {
			within = decl.Name.Name
		}
		return uniqueName(taken, basicPlane(object.Name()+"_in_"+within)), true
	}
	const namedFields = 3
	for i := range min(fields.NumFields(), namedFields) {
		letters := []rune(sanitize(fields.Field(i).Name()))
		name += strings.ToUpper(string(letters[0])) + string(letters[1:])
	}
	hash := fnv.New32a()
	hash.Write([]byte(c.identity(fields)))
	name = fmt.Sprintf("%s_%06x", name, hash.Sum32()>>8)
	isNew, taken[name] = !taken[name], true
	return name, isNew
}

// nameTypeParameters gives those of a package's structs their Go names, where these hide nothing in C#.
func (c *conversion) nameTypeParameters(pkg *source.Package) {
	for _, name := range pkg.Types.Scope().Names() {
		object := pkg.Types.Scope().Lookup(name)
		if named, ok := object.Type().(*types.Named); ok && named.Obj() == object && hasOwnStruct(named) {
			for parameter := range named.TypeParams().TypeParams() {
				name := parameter.Obj().Name()

				if token.IsExported(name) && escapeLocal(name) == name && !hasField(named, name) && pkg.Types.Scope().Lookup(name) == nil {
					c.spelled[parameter] = name
				}
			}
		}
	}
}

const interop = "global::System.Runtime.InteropServices."

// writeStruct writes a declared struct. Its syntax, if it is given, has the fields' lines and comments.
func (f *function) writeStruct(t types.Type, spec *ast.TypeSpec) {
	var pos, end token.Pos
	var syntax []*ast.Field
	if spec != nil {
		pos, end, syntax = spec.Pos(), spec.End()-1, fieldSyntax(spec)
	}
	if overlapsMarkers(t) {
		f.write(pos, "[%sStructLayout(%[1]sLayoutKind.Explicit)]", interop)
	}
	f.write(pos, "public struct %s", generic(f.declaredStruct(t).name, f.typeParameterNames(t)))
	f.writeBraced(end, func() {
		for i := range structOf(t).NumFields() {
			if syntax == nil {
				f.writeField(pos, t, i)
				continue
			}
			f.writeDocumentation(syntax[i].Doc, syntax[i].Pos())
			f.writeField(syntax[i].Pos(), t, i)
			f.writeCommentAfter(syntax[i].End())
		}
		f.writeCommentsBefore(end)
	})
}

func (c *conversion) typeParameterNames(t types.Type) (names []string) {
	if named, ok := t.(*types.Named); ok {
		for parameter := range named.TypeParams().TypeParams() {
			names = append(names, c.typeName(parameter))
		}
	}
	return names
}

// fieldSyntax gives the declaration of each field, or nil if the struct is another type's.
func fieldSyntax(spec *ast.TypeSpec) (fields []*ast.Field) {
	if syntax, ok := spec.Type.(*ast.StructType); ok {
		for _, field := range syntax.Fields.List {
			for range max(len(field.Names), 1) {
				fields = append(fields, field)
			}
		}
	}
	return fields
}

func (f *function) writeField(pos token.Pos, holder types.Type, i int) {
	t, name, offset := structOf(holder).Field(i).Type(), f.fieldName(holder, i), ""
	if overlapsMarkers(holder) {
		offset = fmt.Sprintf("[%sFieldOffset(%d)] ", interop, partOffset(holder, i))
	}
	if !f.closesCycle(holder, t) {
		f.write(pos, "%spublic %s %s;%s", offset, f.typeName(t), name, f.typeNote(t))
		return
	}
	stored, runtime := strings.TrimPrefix(name, "@")+"_stored", "Go"
	if hasField(holder, runtime) {
		runtime = "global::go.Go"
	}
	f.write(pos, "public readonly ref %s %s => ref %s.Retyped<%s, %[1]s>(%[5]s);%s", f.typeName(t), name, runtime, f.erasedName(t), stored, f.typeNote(t))
	f.write(pos, "%sprivate %s %s;", offset, f.erasedName(t), stored)
}

func hasField(t types.Type, name string) bool {
	return slices.ContainsFunc(slices.Collect(structOf(t).Fields()), func(field *types.Var) bool { return field.Name() == name })
}

// fieldName selects field i of a struct type. A carrier's fields are numbered, so Go's name goes in a comment.
func (c *conversion) fieldName(t types.Type, i int) string {
	fields, declared := structOf(t), c.declaredStruct(t)
	name := fields.Field(i).Name()
	if declared == nil {
		path := ""
		for count := fields.NumFields(); count > maxCarrierFields && i >= maxCarrierFields-1; count -= maxCarrierFields - 1 {
			path += fmt.Sprintf("F%d.", maxCarrierFields-1)
			i -= maxCarrierFields - 1
		}
		return fmt.Sprintf("%sF%d/*%s*/", path, i, name)
	}
	if name == "_" {
		return fmt.Sprintf("_%d_blank", i)
	}
	if keywords[name] {
		name = "@" + name
	}
	if name = basicPlane(name); name == declared.name {
		return name + "_"
	}
	return name
}
