package emit

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"strings"

	"heddle/source"
)

// A fileWriter writes x.cs: the declarations of x.go, in its order.
type fileWriter struct {
	*function // for what stands outside functions
	*vocabulary
	file         *source.File
	initializers map[types.Object]*types.Initializer
	classes      string // those that are finished: each run of methods has a part of the extensions' class
	methodNames  map[string]bool
}

func (c *conversion) writeFile(pkg *source.Package, file *source.File) {
	w := &fileWriter{function: c.newFunction(pkg, ""), vocabulary: vocabularyOf(pkg, file), file: file, initializers: map[types.Object]*types.Initializer{}}
	w.commentary = commentaryOf(file.Syntax, file.Syntax.FileStart, file.Syntax.FileEnd)
	w.methodNames = c.hiddenInMembers(pkg)
	for _, initializer := range pkg.Info.InitOrder {
		w.initializers[initializer.Lhs[0]] = initializer
	}
	preamble := w.capture(func() { w.writeCommentsBefore(file.Syntax.Package) })
	for _, decl := range file.Syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			w.writeFunction(decl)
		case *ast.GenDecl:
			w.enterClass(false)
			w.writeGroup(decl)
		}
	}
	w.writeCommentsBefore(file.Syntax.FileEnd)
	w.endClass()
	c.addFile(strings.TrimSuffix(file.Name, ".go")+".cs", file.Name, strings.Join(append(preamble, ""), "\n"), w.vocabulary, w.classes)
}

func (w *fileWriter) endClass() {
	name := className(w.pkg.Types)
	if w.inMembers {
		name = w.membersClass(w.pkg.Types)
	}
	w.classes += w.vocabulary.spell(classText("", name, w.lines), nil)
	w.lines = nil
}

// enterClass goes on in the extensions' class, or in the package's.
func (w *fileWriter) enterClass(members bool) {
	if members != w.inMembers && w.lines != nil {
		w.endClass()
	}
	w.inMembers, w.hasMembers = members, w.hasMembers || members
}

// add adds the C# of a function that f wrote.
func (w *fileWriter) add(f *function, text string) {
	if w.inMembers {
		maps.Copy(f.hidden, w.methodNames)
	}
	w.lines = append(w.lines, w.vocabulary.spell(text, f.hidden))
}

func fileAt(pkg *source.Package, pos token.Pos) *source.File {
	for _, file := range pkg.Files {
		if file.Syntax.FileStart <= pos && pos <= file.Syntax.FileEnd {
			return file
		}
	}
	panic("no file holds this position")
}

// within starts a function that goes on with the file's comments.
func (w *fileWriter) within(goName string) *function {
	f := w.newFunction(w.pkg, goName)
	f.commentary = w.commentary
	return f
}

func (w *fileWriter) writeGroup(group *ast.GenDecl) {
	if group.Lparen.IsValid() && group.Tok != token.IMPORT {
		w.writeDocumentation(nil, group.Pos())
	}
	for _, spec := range group.Specs {
		doc, pos := group.Doc, group.Pos()
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			if group.Lparen.IsValid() {
				doc, pos = spec.Doc, spec.Pos()
			}
			w.writeType(doc, pos, spec)
		case *ast.ValueSpec:
			if group.Lparen.IsValid() {
				doc, pos = spec.Doc, spec.Pos()
			}
			w.writeValues(doc, pos, spec)
		}
	}
}

func (w *fileWriter) writeValues(doc *ast.CommentGroup, pos token.Pos, spec *ast.ValueSpec) {
	w.writeDocumentation(doc, pos)
	for i, name := range spec.Names {
		switch object := w.info.Defs[name].(type) {
		case *types.Const:
			if name.Name == "_" {
				continue
			}
			text, declared := w.declareConstant(spec, i, func() string { return memberName(object) })
			if declared {
				text = w.accessOf(object) + " " + text
			}
			w.write(name.Pos(), "%s", text)
		case *types.Var:
			if name.Name != "_" {
				w.writeVariable(object)
			}
			if initializer := w.initializers[object]; initializer != nil {
				f := w.within("init")
				w.add(f, f.initializer(initializer))
			}
		}
	}
	w.writeCommentAfter(spec.End())
}

func (w *fileWriter) writeType(doc *ast.CommentGroup, pos token.Pos, spec *ast.TypeSpec) {
	object := w.info.Defs[spec.Name]
	switch defines := object != nil && spec.Name.Name != "_" && !spec.Assign.IsValid(); {
	case defines && hasOwnStruct(object.Type()):
		w.writeDocumentation(doc, pos)
		w.writeStruct(object.Type(), spec)
	case defines && hasOwnInterface(object.Type()):
		w.writeDocumentation(doc, pos)
		w.writeInterface(spec, object.Type())
	default:
		w.writeDocumentation(nil, pos)
		w.lines = append(w.lines, w.quoted(pos, "type ", spec))
	}
	w.writeCommentAfter(spec.End())
}

func (w *fileWriter) writeFunction(decl *ast.FuncDecl) {
	object := w.info.Defs[decl.Name].(*types.Func)
	if object.Name() == "_" {
		return
	}
	w.enterClass(isExtension(object) && !w.isExternal(object))
	signature := "func " + w.goFunctionName(object) + strings.TrimPrefix(goText(object.Type(), w.pkg.Types), "func")
	if typeParametersOf(object) != nil {
		w.writeDocumentation(nil, decl.Pos())
		w.write(decl.Pos(), "// %s\n// is generic. Each assembly that uses it has its copies in package_info.cs, as GoShared.%s...",
			strings.Replace(signature, "[...][", "[", 1), copyPrefix(object))
		w.takeBefore(decl.End())
		w.writeCommentAfter(decl.End())
		return
	}
	w.writeDocumentation(decl.Doc, decl.Pos())
	if w.hidesPart(object.Type()) || w.hidesPart(receiverType(object)) {
		w.write(decl.Pos(), "// %s", signature)
	}
	switch f := w.within(w.goFunctionName(object)); {
	case w.isExternal(object):
		w.add(f, f.external(w.file, decl, object))
		if isExtension(object) {
			w.enterClass(true)
			f = w.within(f.goName)
			w.add(f, f.externalExtension(object))
		}
	case isExtension(object):
		w.add(f, f.method("public", methodName(object), decl, object.Signature()))
	default:
		w.add(f, f.method(w.accessOf(object), w.declaredName(object), decl, object.Signature()))
	}
	w.writeCommentAfter(decl.End())
}

// writeCopy writes a generic function for one list of type arguments.
func (c *conversion) writeCopy(name string, object *types.Func, arguments []types.Type) {
	pkg, decl := c.sources[object.Pkg()], c.declarationOf(object)
	f := c.newFunction(pkg, c.goFunctionName(object))
	f.substitution = c.newSubstitution(object, decl, arguments)
	f.commentary = commentaryOf(fileAt(pkg, decl.Pos()).Syntax, decl.Pos(), decl.End())
	spelled := make([]string, len(arguments))
	for i, argument := range arguments {
		spelled[i] = goText(argument, c.own[0].Types)
	}
	c.shared.add("\n// %s.%s, for %s\n%s", object.Pkg().Name(), f.goName, strings.Join(spelled, ", "), f.method("public", name, decl, object.Signature()))
}

// goText spells a type for a comment or a message.
func goText(t types.Type, from *types.Package) string {
	return printable(types.TypeString(t, func(pkg *types.Package) string {
		if pkg == from {
			return ""
		}
		return pkg.Name()
	}))
}
