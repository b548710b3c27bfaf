package emit

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
)

// Unsafe code assumes Go's layout, so the runtime translates each step that the types at hand do not prove harmless.
// The library's overlays are written for the CLR's layout, and their pointers pass as they are.

func (f *function) assumesGoLayout() bool {
	return !f.pkg.Overlaid || isInTestFile(f.pkg, f.statement.Pos())
}

func (f *function) convertUnsafely(e *ast.CallExpr, value *expression, to types.Type) *expression {
	switch {
	case isInteger(to) && f.assumesGoLayout():
		return called(to, "GoAddress.InGo", value.text)
	case isInteger(to):
		return called(to, "GoAddress.Of", value.text)
	case isInteger(value.t):
		return called(to, "GoAddress.ToPointer", value.text)
	case isPointer(value.t) && f.assumesGoLayout() && !f.isHarmless(f.userOf(e)):
		return called(to, "GoUnsafe.Pointer<"+f.elementName(value.t)+">", value.text)
	case isPointer(to):
		return f.typedPointer(f.view(e, value, elementOf(to)), to)
	case isPointer(value.t):
		return primary(to, "%s.Untyped", value.operand())
	}
	return value.as(to)
}

// typedPointer gives a GoPtr the pointer type t.
func (c *conversion) typedPointer(pointer *expression, t types.Type) *expression {
	e := called(t, generic(pointer.operand()+".Typed", c.typeArgumentsOf(t)))
	e.repeatable, e.asWords = pointer.repeatable, pointer.asWords
	return e
}

// userOf is the node around an expression and its parentheses.
func (f *function) userOf(e ast.Node) ast.Node {
	for is[*ast.ParenExpr](f.parents[e]) {
		e = f.parents[e]
	}
	return f.parents[e]
}

// view is the conversion of an unsafe.Pointer to a typed one.
func (f *function) view(cast *ast.CallExpr, pointer *expression, target types.Type) *expression {
	check := func(method string) *expression {
		if array := arrayOf(target); array != nil && isHuge(target) {
			return called(nil, "GoUnsafe.ViewRow<"+f.elementName(target)+">", pointer.text, decimal(array.Len()), quote(goText(target, nil)))
		}
		return called(nil, "GoUnsafe."+method+"<"+f.typeName(target)+">", pointer.text, quote(goText(target, nil)))
	}
	source := f.typeBehind(cast.Args[0])
	switch {
	case f.isHarmless(cast):
		return pointer
	case f.assumesGoLayout() && sizeOf(target) <= maxValueBytes && f.allUses(cast, f.onlyAccesses):
		words := pointer.as(nil)
		words.asWords = true
		return words
	case sizeOf(target) == 8 && contains(target, isUnsafePointer) && f.allUses(cast, f.goesToAtomics):
		return check("ViewForAtomics")
	case isPointer(source) && !f.canView(elementOf(source), target):
		if distance := f.firstFieldDistance(elementOf(source), target); distance == "" {
			return f.unsupported(cast, pointer.t, fmt.Sprintf("an unsafe conversion from %s to %s, which the CLR lays out differently",
				goText(source, nil), goText(f.typeOf(cast), nil)))
		} else if !f.assumesGoLayout() {
			return primary(nil, "%s.Shifted(%s)", pointer.operand(), distance)
		}
	case !f.assumesGoLayout() && !isInteger(source):
		return pointer
	}
	return check("View")
}

// typeBehind is the type that an unsafe.Pointer was converted from in the same expression, or else its own.
func (f *function) typeBehind(pointer ast.Expr) types.Type {
	if made, ok := ast.Unparen(pointer).(*ast.CallExpr); ok && f.info.Types[made.Fun].IsType() {
		return f.typeOf(made.Args[0])
	}
	return f.typeOf(pointer)
}

// isHarmless recognises (*T)(unsafe.Pointer(p)) where a T lies within *p, at its start, in the CLR too.
func (f *function) isHarmless(node ast.Node) bool {
	cast, ok := node.(*ast.CallExpr)
	if !ok || !f.info.Types[cast.Fun].IsType() || !isPointer(f.typeOf(cast)) || !isPointer(f.typeBehind(cast.Args[0])) {
		return false
	}
	actual, view := elementOf(f.typeBehind(cast.Args[0])), elementOf(f.typeOf(cast))
	return sizeOf(view) <= sizeOf(actual) && f.canView(actual, view)
}

// allUses tests the use of a value, or each use of the variable that is declared to hold it and no other.
func (f *function) allUses(value ast.Expr, test func(ast.Expr) bool) bool {
	var left, right []ast.Expr
	switch user := f.userOf(value).(type) {
	case *ast.AssignStmt:
		left, right = user.Lhs, user.Rhs
	case *ast.ValueSpec:
		left, right = asExpressions(user.Names), user.Values
	}
	index := slices.IndexFunc(right, func(e ast.Expr) bool { return ast.Unparen(e) == value })
	if index < 0 {
		return test(value)
	}
	variable := f.fixedVariable(left[index])
	return variable != nil && f.definedAt(left[index]) != nil && isPointer(f.substitute(variable.Type())) &&
		!slices.ContainsFunc(f.usageOf(variable).uses, func(use *ast.Ident) bool { return !test(use) })
}

// goesToAtomics reports whether a pointer is only for sync/atomic, which can keep a pointer in a number's place.
func (f *function) goesToAtomics(pointer ast.Expr) bool {
	user := f.userOf(pointer)
	if is[*ast.SelectorExpr](user) {
		user = f.userOf(user)
	}
	call, ok := user.(*ast.CallExpr)
	return ok && staticCallee(f.info, call) != nil && staticCallee(f.info, call).Pkg().Path() == "sync/atomic"
}

// onlyAccesses reports whether a pointer is only read or written through. It can then stay an unsafe.Pointer,
// so a string, a slice or an interface can be taken for its header.
func (f *function) onlyAccesses(pointer ast.Expr) bool {
	place, _ := f.userOf(pointer).(ast.Expr)
	if selector, ok := place.(*ast.SelectorExpr); ok && f.info.Selections[selector].Kind() != types.FieldVal || !ok && !is[*ast.StarExpr](place) {
		return false
	}
	whole := f.outermostPart(place)
	for part := ast.Node(whole); part != place; part = innerPart(part) {
		if is[*ast.IndexExpr](part) {
			return false
		}
	}
	return !f.isAddressed(whole)
}

func innerPart(part ast.Node) ast.Node {
	if selector, ok := part.(*ast.SelectorExpr); ok {
		return selector.X
	}
	return part.(*ast.ParenExpr).X
}

// mayBeWords reports whether a place in this file could be one that words stands for.
func (f *function) mayBeWords() bool {
	return f.assumesGoLayout() && slices.ContainsFunc(fileAt(f.pkg, f.statement.Pos()).Syntax.Imports, func(spec *ast.ImportSpec) bool {
		return spec.Path.Value == `"unsafe"`
	})
}

// words is the variable that such a pointer points at.
func (f *function) words(pointer *expression) *expression {
	t := elementOf(pointer.t)
	name, described := f.typeName(t), quote(goText(t, nil))
	e := called(t, "GoWords.Read<"+name+">", pointer.text, described)
	e.asWords = !isPointer(t) && !isUnsafePointer(t)
	e.address = func() *expression { return pointer }
	e.store = func(value string) string { return call("GoWords.Write<"+name+">", pointer.text, described, value) }
	return e
}

func (f *function) unsafeBuiltin(name string, e *ast.CallExpr, arguments []*expression) *expression {
	t, first := f.typeOf(e), arguments[0]
	if len(e.Args) > 1 && f.isConstant(e.Args[1]) {
		arguments[1] = f.integer(e.Args[1])
	}
	if isNil(first) {
		first = f.zero(types.Typ[types.UnsafePointer])
	}
	switch {
	case name == "Add" && f.assumesGoLayout():
		return called(t, "GoUnsafe.Add", first.text, f.offset(arguments[1]))
	case name == "Add":
		return called(t, first.operand()+".Add", f.offset(arguments[1]))
	case name == "Slice" && f.assumesGoLayout():
		return called(t, "GoUnsafe.Slice<"+f.elementName(t)+">", first.text, f.offset(arguments[1]), decimal(sizeOf(elementOf(t))), quote(goText(elementOf(t), nil)))
	case name == "Slice":
		return primary(t, "Go.UnsafeSlice(%s, %s, %d).Typed<%s>()", first.text, f.offset(arguments[1]), sizeOf(elementOf(t)), f.elementName(t))
	case name == "String":
		return called(t, "Go.UnsafeString", first.text, f.offset(arguments[1]))
	case name == "SliceData":
		return primary(t, "%s.Data", f.opened(first).operand())
	case name == "StringData":
		return f.typedPointer(primary(nil, "%s.Data", first.operand()), t)
	}
	return f.unsupported(e, t, "this use of "+name)
}

// measure is Sizeof, Alignof or Offsetof, which are constants except in a generic function.
func (f *function) measure(name string, e *ast.CallExpr) *expression {
	var bytes int64
	switch operand := ast.Unparen(e.Args[0]); name {
	case "Sizeof":
		bytes = sizeOf(f.typeOf(operand))
	case "Alignof":
		bytes = goSizes.Alignof(f.typeOf(operand))
	default:
		t := f.typeOf(operand.(*ast.SelectorExpr).X)
		if isPointer(t) {
			t = elementOf(t)
		}
		for _, index := range f.info.Selections[operand.(*ast.SelectorExpr)].Index() {
			bytes, t = bytes+partOffset(t, index), structOf(t).Field(index).Type()
		}
	}
	return f.number(bytes, f.typeOf(e)).variable()
}

// forCompanion is an argument as C# can follow it.
func forCompanion(t types.Type, argument string) string {
	if isUnsafePointer(t) {
		return call("GoUnsafe.Stored", argument)
	}
	return argument
}
