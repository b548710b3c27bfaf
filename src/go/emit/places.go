package emit

import (
	"fmt"
	"go/ast"
	"go/types"
)

// place is a selector, an index or an indirection. Its operands pass through keep, which may put them in temporaries.
func (f *function) place(e ast.Expr, keep func(*expression) *expression) *expression {
	if name := f.functionNamedBy(e); name != nil {
		return f.identifier(name)
	}
	if f.evaluated[e] != nil {
		return f.evaluated[e]
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.place(e.X, keep)
	case *ast.StarExpr:
		return f.dereference(keep(f.pointer(e.X)))
	case *ast.SelectorExpr:
		selection := f.info.Selections[e]
		if selection == nil {
			return f.expression(e.Sel)
		}
		if selection.Kind() != types.FieldVal {
			return f.methodValue(e)
		}
		return f.fields(f.holder(e.X, keep), selection.Index(), keep)
	case *ast.IndexExpr:
		if selector, ok := ast.Unparen(e.X).(*ast.SelectorExpr); ok && isFunction(f.typeOf(e.X)) {
			return f.methodValue(selector)
		}
		return f.indexed(e, keep)
	case *ast.IndexListExpr:
		return f.methodValue(ast.Unparen(e.X).(*ast.SelectorExpr))
	}
	return f.expression(e)
}

// holder is what a field or an element is taken from: a variable, or else a pointer, which is an operand.
func (f *function) holder(e ast.Expr, keep func(*expression) *expression) *expression {
	if isPointer(f.typeOf(e)) {
		return f.pointer(e)
	}
	return f.place(e, keep)
}

// pointer is an operand that is about to be followed, so that later statements know it for not nil.
func (f *function) pointer(e ast.Expr) *expression {
	if variable := f.fixedVariable(e); variable != nil && f.conditional == 0 {
		f.scope.notNil[variable] = true
	}
	return f.expression(e)
}

func inBox(t types.Type, box string) *expression {
	e := named(t, box+".V")
	e.address = func() *expression { return named(types.NewPointer(t), box+".Pointer") }
	return e
}

// behind is the variable that a pointer points at. Its address is that pointer, which is never nil.
func behind(t types.Type, pointer *expression) *expression {
	e := primary(t, "%s.V", pointer.operand())
	e.repeatable, e.pointer = pointer.repeatable, pointer
	e.address = func() *expression { return pointer }
	return e
}

func inLocal(t types.Type, name string) *expression {
	e := named(t, name)
	e.inLocal = true
	return e
}

func (f *function) dereference(pointer *expression) *expression {
	if pointer.asWords {
		return f.words(pointer)
	}
	e := behind(elementOf(pointer.t), f.opened(pointer))
	e.address = func() *expression {
		checked := primary(pointer.t, "%s.NotNil()", e.pointer.operand())
		checked.root, checked.repeatable = e.pointer, pointer.repeatable
		return checked
	}
	return e
}

// unchecked is the address of a variable, for a use that itself panics on nil.
func unchecked(whole *expression) *expression {
	pointer := whole.address()
	if pointer.root != nil {
		return pointer.root
	}
	return pointer
}

// fields follows a path of fields, through any pointers on it.
func (f *function) fields(whole *expression, path []int, keep func(*expression) *expression) *expression {
	for _, index := range path {
		if isPointer(whole.t) {
			whole = f.dereference(keep(whole))
		}
		whole = f.field(whole, index)
	}
	return whole
}

func (f *function) field(whole *expression, index int) *expression {
	t := structOf(whole.t).Field(index).Type()
	if whole.asWords {
		return f.words(primary(types.NewPointer(t), "GoWords.Field(%s, %d)", whole.address().text, partOffset(whole.t, index)))
	}
	name := "." + f.fieldName(whole.t, index)
	e := primary(t, "%s%s", whole.operand(), name)
	if whole.pointer != nil && f.hasAccessor(whole.t, index) {
		e.text = whole.pointer.operand() + name
	}
	e.inLocal, e.repeatable, e.root, e.path = whole.inLocal, whole.repeatable, whole, name
	if whole.path != "" {
		e.root, e.path = whole.root, whole.path+name
	}
	e.address = func() *expression {
		accessor := f.addressAccessor(whole.t, index)
		if accessor == "" {
			return f.fieldAddress(e)
		}
		pointer := primary(types.NewPointer(t), "%s.%s", unchecked(whole).operand(), accessor)
		pointer.repeatable = e.repeatable
		return pointer
	}
	return e
}

// A pointer to a field mentions its object twice.
func (f *function) fieldAddress(field *expression) *expression {
	owner, t := unchecked(field.root), types.NewPointer(field.t)
	if field.repeatable {
		return named(t, owner.operand()+".Inner(ref "+field.text+")")
	}
	return primary(t, "(%s is var %s ? %[2]s.Inner(ref %[2]s.V%s) : default)", owner.exactly().within(shiftLevel), f.temporary("owner"), field.path)
}

func (f *function) indexed(e *ast.IndexExpr, keep func(*expression) *expression) *expression {
	t := f.typeOf(e.X)
	if table := mapOf(t); table != nil {
		entries := f.opened(keep(f.expression(e.X)))
		return f.entry(e, entries, keep(f.assignable(f.lookedAt(e.Index, !f.isAssigned(e)), table.Key())))
	}
	var whole *expression
	if arrayOf(t) != nil {
		whole = f.place(e.X, keep)
	} else {
		whole = keep(f.expression(e.X))
	}
	return f.element(whole, keep(f.integer(e.Index)))
}

func (f *function) element(whole, index *expression) *expression {
	if isString(whole.t) {
		e := primary(types.Typ[types.Byte], "%s[%s]", whole.operand(), f.index(index))
		e.repeatable = whole.repeatable && index.repeatable
		return e
	}
	holder, array, position := whole, arrayOf(whole.t), f.index(index)
	if isPointer(whole.t) {
		array = arrayOf(elementOf(whole.t))
	}
	var e *expression
	arguments := "(" + position + ")"
	if array == nil {
		holder = named(nil, sliceOperand(f.opened(whole)))
		e = primary(elementOf(whole.t), "%s[%s]", holder.text, position)
	} else {
		arguments = fmt.Sprintf("<%s>(%s, %d)", f.typeName(array.Elem()), position, array.Len())
		switch e = primary(array.Elem(), "%s[%s]", whole.operand(), position); {
		case isPointer(whole.t) && f.isUntyped(whole.t):
			e.text = whole.operand() + ".At" + arguments
		case isPointer(whole.t):
			e.text = fmt.Sprintf("%s.V[%s]", whole.operand(), position)
		}
	}
	e.repeatable, e.inLocal = whole.repeatable && index.repeatable, whole.inLocal && arrayOf(whole.t) != nil
	e.address = func() *expression {
		if arrayOf(whole.t) != nil {
			holder = unchecked(whole)
		}
		pointer := primary(types.NewPointer(e.t), "%s.AddressAt%s", holder.operand(), arguments)
		if sharesAddress(e.t) {
			pointer.text = call("Go.EmptyBox", e.text) + ".Pointer"
		}
		pointer.repeatable = e.repeatable
		return pointer
	}
	return e
}

// entry is a tuple for the form with ok.
func (f *function) entry(syntax *ast.IndexExpr, table, key *expression) *expression {
	e := primary(f.typeOf(syntax), "%s[%s]", f.searched(table), key.text)
	if isTuple(e.t) {
		e = called(e.t, f.searched(table)+".Lookup", key.text)
	}
	e.repeatable, e.settable = table.repeatable && key.repeatable, f.isSettable(syntax)
	e.store = func(value string) string {
		if e.settable {
			return e.text + " = " + value
		}
		return call(table.operand()+".Set", key.text, value)
	}
	return e
}

// isSettable reports whether C# can assign to a map's entry, which it refuses if the map came from an indexer.
func (f *function) isSettable(entry *ast.IndexExpr) bool {
	return f.info.Types[entry.X].Addressable() && !hidesInterfaceInKey(f.typeOf(entry.X))
}

// searched is a map to look in or delete from.
func (f *function) searched(table *expression) string {
	if hidesInterfaceInKey(table.t) {
		return call(table.operand()+".OrEmpty", f.descriptor(table.t.Underlying()))
	}
	return table.operand()
}

// Such a key can be unhashable, which panics even when the map is nil.
func hidesInterfaceInKey(t types.Type) bool {
	return mapOf(t) != nil && !types.IsInterface(mapOf(t).Key()) && contains(mapOf(t).Key(), types.IsInterface)
}

// sharesAddress reports whether variables of type t can all be one, as Go's of size zero are.
// In the CLR each empty part still takes a byte.
func sharesAddress(t types.Type) bool {
	const emptyBoxBytes = 256
	return sizeOf(t) == 0 && emptyParts(t) <= emptyBoxBytes
}

func emptyParts(t types.Type) (count float64) {
	if array := arrayOf(t); array != nil && array.Len() > 0 {
		return float64(array.Len()) * emptyParts(array.Elem())
	}
	if fields := structOf(t); fields != nil {
		for field := range fields.Fields() {
			count += emptyParts(field.Type())
		}
	}
	return max(count, 1)
}

// newVariable is a pointer to a new variable with this value, for a declared one or the syntax that makes it.
func (f *function) newVariable(storage any, value *expression) *expression {
	t, name, allocator := types.NewPointer(value.t), f.typeName(value.t), f.allocator(storage, value.t)
	switch {
	case sharesAddress(value.t):
		return primary(t, "Go.EmptyBox<%s>(%s).Pointer", name, value.text)
	case value.text == "default" || value.fresh && value.loose == call("default", name):
		return called(t, allocator+".New<"+name+">")
	case sizeOf(value.t) > maxValueBytes:
		return primary(t, "new GoBox<%s> { V = %s }.Pointer", name, value.text)
	}
	return called(t, allocator+".New", value.exact())
}
