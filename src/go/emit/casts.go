package emit

import (
	"fmt"
	"go/ast"
	"go/types"
)

// isStoredAlike reports whether a value can be assigned to a variable of another type as it is.
func (f *function) isStoredAlike(from, to types.Type) bool {
	return f.typeName(from) == f.typeName(to)
}

// assignable is Go's implicit conversion.
func (f *function) assignable(value *expression, t types.Type) *expression {
	var result *expression
	switch {
	case isNil(value):
		result = f.zero(t)
	case types.IsInterface(t) && !types.IsInterface(value.t):
		result = f.asInterface(f.boxed(value), t)
	case types.IsInterface(t):
		result = f.asInterface(value, t)
	case !f.isStoredAlike(value.t, t):
		result = f.recast(value, t)
	default:
		return value.as(t)
	}
	result.lead = value.lead
	return result
}

// recast gives a value another type that is laid out alike, as a struct with the same fields is.
func (f *function) recast(value *expression, t types.Type) *expression {
	from, to := value.t, t
	if isPointer(from) {
		from, to = elementOf(from), elementOf(to)
	}
	if fields := structOf(from); fields != nil && fields.NumFields() > maxCarrierFields && hasOwnStruct(from) != hasOwnStruct(to) {
		return f.unsupported(f.statement, t, fmt.Sprintf("a conversion between a declared and an unnamed struct of more than %d fields", maxCarrierFields))
	}
	if overlapsMarkers(from) != overlapsMarkers(to) {
		return f.unsupported(f.statement, t, "a conversion between a declared and an unnamed struct of numbers with a blank field of size zero")
	}
	switch {
	case f.isStoredAlike(value.t, t):
		return value.as(t)
	case partsOf(t) != nil && !isFunction(t):
		return withArguments(value, t, f.typeArgumentsOf(t))
	}
	return primary(t, "Go.Cast<%s, %s>(%s)", f.typeName(value.t), f.typeName(t), value.text)
}

// converted is an explicit conversion.
func (f *function) converted(e *ast.CallExpr) *expression {
	to, operand, allocator := f.typeOf(e), e.Args[0], f.allocator(e, types.Typ[types.Byte])
	if f.isConstant(operand) && basicOf(to) != nil && !isUnsafePointer(to) {
		return f.constant(operand, to).variable() // in a generic function
	}
	if f.isConstant(operand) && isSlice(to) && sizeOf(elementOf(to)) == 1 && is[*ast.BasicLit](operand) {
		return called(to, allocator+".Bytes", bytesConstant(stringValue(f.info.Types[operand].Value)))
	}
	value := f.expression(operand)
	switch from := value.t; {
	case isNil(value) || types.IsInterface(to):
		return f.assignable(value, to).exactly()
	case isUnsafePointer(from) || isUnsafePointer(to):
		return f.convertUnsafely(e, value, to)
	case f.convertsText(e):
		return f.convertText(allocator, value, to, f.isConstant(operand))
	case isSlice(from) && !isSlice(to):
		return f.sliceToArray(value, to)
	case basicOf(to) == nil:
		return f.recast(value, to)
	case f.typeName(from) == f.typeName(to):
		return value.as(to)
	case isFloat(from) && isInteger(to):
		return f.truncate(value, to)
	}
	return f.cast(to, value.wide().variable())
}

func (f *function) sliceToArray(slice *expression, to types.Type) *expression {
	if isPointer(to) {
		return called(to, generic(slice.operand()+".ArrayPointer", f.typeArgumentsOf(to)), decimal(arrayOf(elementOf(to)).Len()))
	}
	if arrayOf(to).Len() == 0 {
		return called(to, "Go.After", slice.exact(), f.zero(to).exact())
	}
	return f.dereference(f.sliceToArray(slice, types.NewPointer(to)))
}

// truncate follows Go on amd64, which goes through the narrowest signed type that holds the result.
func (f *function) truncate(value *expression, to types.Type) *expression {
	switch f.typeName(to) {
	case "ulong":
		return called(to, "Go.ToUint64", value.text)
	case "long":
		return called(to, "Go.ToInt64", value.text)
	case "uint":
		return f.cast(to, called(to, "Go.ToInt64", value.text))
	}
	return f.narrowed(called(to, "Go.ToInt32", value.text), false)
}

func (f *function) convertsText(e *ast.CallExpr) bool {
	from, to := f.typeOf(e.Args[0]), f.typeOf(e)
	return isString(from) && isSlice(to) || isString(to) && !isString(from)
}

// lookedAt is an operand. If it is only compared or looked up, string(bytes) needs no copy.
func (f *function) lookedAt(e ast.Expr, onlyLooks bool) *expression {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if ok && onlyLooks && f.evaluated[call] == nil && f.info.Types[call.Fun].IsType() && isString(f.typeOf(call)) {
		if from := f.typeOf(call.Args[0]); isSlice(from) && sizeOf(elementOf(from)) == 1 {
			return called(f.typeOf(call), "Go.View", f.expression(call.Args[0]).exact())
		}
	}
	return f.expression(e)
}

func (f *function) convertText(allocator string, value *expression, to types.Type, isConstant bool) *expression {
	switch from := value.t; {
	case isInteger(from):
		return called(to, allocator+".FromRune", f.offset(value))
	case isSlice(from) && sizeOf(elementOf(from)) == 1:
		return called(to, allocator+".FromBytes", value.text)
	case isSlice(from):
		return called(to, "Go.FromRunes", value.text)
	case sizeOf(elementOf(to)) != 1:
		return called(to, "Go.Runes", value.text)
	case isConstant:
		return called(to, allocator+".Bytes", value.operand()+".Span")
	}
	return called(to, allocator+".Bytes", value.exact())
}

// zero is the zero value of a type.
func (f *function) zero(t types.Type) *expression {
	e := named(t, "default")
	e.fresh, e.loose = true, call("default", f.typeName(t))
	switch {
	case isFunction(t):
		e.text = "null"
	case partsOf(t) != nil || isUnsafePointer(t) || types.IsInterface(t):
		e.text = "nil"
	case isString(t):
		e.text = `""`
	case hasInfo(t, types.IsBoolean):
		e.text = "false"
	case hasInfo(t, types.IsInteger|types.IsFloat):
		e.text = "0"
	}
	return e
}
