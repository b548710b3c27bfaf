package emit

import (
	"go/ast"
	"go/constant"
	"go/types"
	"strings"
)

// builtinCalled names the built-in function that a call calls, if any.
func builtinCalled(info *types.Info, call *ast.CallExpr) string {
	name, _ := ast.Unparen(call.Fun).(*ast.Ident)
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		name = selector.Sel
	}
	if builtin, ok := info.Uses[name].(*types.Builtin); ok {
		return builtin.Name()
	}
	return ""
}

func (f *function) builtinCalled(call *ast.CallExpr) string { return builtinCalled(f.info, call) }

func (f *function) builtin(name string, e *ast.CallExpr) *expression {
	t := f.typeOf(e)
	switch name {
	case "make":
		return f.make(e, t, e.Args[1:])
	case "new":
		if f.info.Types[e.Args[0]].IsType() {
			return f.newVariable(e, primary(elementOf(t), "default"))
		}
		return f.newVariable(e, f.valueAs(e.Args[0], elementOf(t)))
	case "len", "cap":
		return f.length(name, e.Args[0])
	case "recover":
		if f.rangeBody() != nil {
			return primary(t, "Go.Recover(null)") // to Go's compiler, the loop's body is another function
		}
		return called(t, "Go.Recover", f.panic)
	case "Sizeof", "Alignof", "Offsetof":
		return f.measure(name, e)
	case "append":
		if count := f.zerosAppended(e); count != nil {
			operands := f.values(e.Lparen, []ast.Expr{e.Args[0], count})
			return called(t, f.opened(f.assignable(operands[0], t)).operand()+".AppendZeros", f.offset(operands[1]))
		}
	}
	return f.builtinOf(name, e, f.values(e.Lparen, e.Args))
}

func (f *function) builtinOf(name string, e *ast.CallExpr, arguments []*expression) *expression {
	t := f.typeOf(e)
	switch name {
	case "append":
		return f.append(e, f.opened(f.assignable(arguments[0], t)), arguments[1:])
	case "copy":
		return f.copy(f.opened(arguments[0]), arguments[1])
	case "delete":
		key := f.assignable(arguments[1], mapOf(arguments[0].t).Key())
		return called(t, f.searched(f.opened(arguments[0]))+".Delete", key.text)
	case "clear":
		if isEmptySlice(arguments[0].t) {
			return called(t, sliceOperand(arguments[0])+".CopyFrom", "default")
		}
		return called(t, f.opened(arguments[0]).operand()+".Clear")
	case "close":
		return called(t, arguments[0].operand()+".Close")
	case "min", "max":
		return extreme(name, t, arguments)
	case "complex":
		return called(t, "new "+f.typeName(t), joined(arguments))
	case "real":
		return primary(t, "%s.Real", arguments[0].operand())
	case "imag":
		return primary(t, "%s.Imaginary", arguments[0].operand())
	case "print", "println":
		for i, argument := range arguments {
			arguments[i] = f.assignable(argument.as(argument.t.Underlying()), anyType)
			if types.IsInterface(argument.t) {
				arguments[i] = f.boxed(argument)
			}
		}
		return called(t, "Go.P"+name[1:], joined(arguments))
	case "panic":
		return at(lambdaLevel, t, "throw Go.Panic(%s)", f.assignable(arguments[0], anyType).text)
	}
	return f.unsafeBuiltin(name, e, arguments)
}

func (f *function) make(syntax ast.Expr, t types.Type, sizes []ast.Expr) *expression {
	var arguments []string
	for _, size := range sizes {
		arguments = append(arguments, f.offset(f.integer(size)))
	}
	switch {
	case isEmptySlice(t):
		return called(t, "GoEmptySlice.Make<"+f.elementName(t)+">", arguments...)
	case isSlice(t):
		return called(t, f.allocator(syntax, elementOf(t))+".Make<"+f.elementName(t)+">", arguments...)
	case mapOf(t) != nil:
		return called(t, f.maker(t), append([]string{f.descriptor(t)}, arguments...)...)
	}
	return called(t, f.maker(t), append(arguments, "0")[0])
}

// maker is the constructor of a map or channel.
func (c *conversion) maker(t types.Type) string {
	return generic("new "+familyOf(t), c.typeNames(partsOf(t)))
}

func (f *function) length(name string, of ast.Expr) *expression {
	t := f.typeOf(of)
	if isPointer(t) {
		t = elementOf(t)
	}
	if arrayOf(t) == nil {
		return f.lengthOf(name, f.expression(of))
	}
	length := f.number(arrayOf(t).Len(), intType)
	if _, isGeneric := f.info.TypeOf(of).(*types.TypeParam); !isGeneric && !f.callsOrReceives(of) {
		return length
	}
	return called(intType, "Go.After", f.expression(of).exact(), length.exact())
}

func (f *function) lengthOf(name string, of *expression) *expression {
	member := strings.ToUpper(name[:1]) + name[1:]
	switch {
	case isPointer(of.t):
		return f.number(arrayOf(elementOf(of.t)).Len(), intType)
	case arrayOf(of.t) != nil:
		return f.number(arrayOf(of.t).Len(), intType)
	}
	e := primary(intType, "%s.%s", sliceOperand(of), member)
	e.repeatable = of.repeatable && !isClass(of.t)
	return e
}

func (f *function) append(e *ast.CallExpr, slice *expression, more []*expression) *expression {
	t, spreads := slice.t, e.Ellipsis.IsValid()
	if len(more) == 0 {
		return slice
	}
	if spreads && !isString(more[0].t) {
		more[0] = f.opened(f.assignable(more[0], t))
	}
	if isEmptySlice(t) {
		if !spreads {
			more[0] = f.opened(f.gathered(t, more, false))
		}
		return called(t, sliceOperand(slice)+".Append", more[0].text)
	}
	var added string
	switch {
	case spreads && f.isConstant(e.Args[1]) && is[*ast.BasicLit](e.Args[1]):
		added = bytesConstant(constant.StringVal(f.info.Types[e.Args[1]].Value))
	case spreads:
		added = more[0].operand() + ".Span"
	case len(more) == 1:
		return called(t, slice.operand()+".Append", joined([]*expression{f.assignable(more[0], elementOf(t))}))
	default:
		for i, value := range more {
			more[i] = f.assignable(value, elementOf(t))
		}
		added = bracketed(more, "")
	}
	return called(t, slice.operand()+".AppendAll", added)
}

// zerosAppended gives the n of append(s, make([]T, n)...), or nil.
func (f *function) zerosAppended(e *ast.CallExpr) ast.Expr {
	made, ok := ast.Unparen(e.Args[len(e.Args)-1]).(*ast.CallExpr)
	if !ok || !e.Ellipsis.IsValid() || f.builtinCalled(made) != "make" || len(made.Args) != 2 ||
		f.evaluated[made] != nil || isEmptySlice(f.typeOf(e)) || !isInteger(f.typeOf(made.Args[1])) {
		return nil
	}
	return made.Args[1]
}

func (f *function) copy(to, from *expression) *expression {
	if isString(from.t) {
		return called(intType, "Go.Copy", to.exact(), call("Go.View", from.exact()))
	}
	if from = f.opened(f.assignable(from, to.t)); isEmptySlice(to.t) {
		return called(intType, sliceOperand(to)+".CopyFrom", from.text)
	}
	return called(intType, "Go.Copy", to.exact(), from.exact())
}

// .NET's Min and Max treat NaN and negative zero as Go's do.
func extreme(name string, t types.Type, values []*expression) *expression {
	function := "Math.M" + name[1:]
	if isString(t) {
		function = "Go.M" + name[1:]
	}
	result := values[0]
	for _, value := range values[1:] {
		result = called(t, function, result.exact(), value.exact())
	}
	return result
}
