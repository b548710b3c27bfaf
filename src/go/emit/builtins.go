package emit

import (
	"fmt"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// builtin is a call of a built-in function. The result is nil under go and defer.
func (f *function) builtin(name string, arguments []ssa.Value, result *ssa.Call) *expression {
	if e := f.emptySliceBuiltin(name, arguments); e != nil {
		return e
	}
	if name == indexingBuiltin && len(arguments) == 2 {
		return f.element(arguments[0], arguments[1])
	}
	texts := f.texts(arguments)
	switch name {
	case "len", "cap":
		return f.length(name, arguments[0]).promptly()
	case "append":
		return f.append(arguments[0], arguments[1]).at(hasEffect)
	case "copy":
		if isString(arguments[1].Type()) {
			texts[1] = call("Go.View", texts[1])
		}
		return effect("Go.Copy<"+f.elementName(arguments[0])+">", texts...)
	case "delete":
		t := arguments[0].Type()
		return effect("Go.Delete<"+f.typeName(t.Underlying().(*types.Map).Key())+">", f.searched(arguments[0]), texts[1])
	case "clear":
		if isSlice(arguments[0].Type()) {
			return effect("Go.Clear<"+f.elementName(arguments[0])+">", texts...)
		}
		return effect("Go.Clear", texts...)
	case "close":
		return effect("Go.Close", texts...)
	case "min", "max":
		return extreme(name, result.Type(), texts).promptly()
	case "complex":
		return primary("%s", call("new "+f.typeName(result.Type()), texts...)).promptly()
	case "real":
		return primary("%s.Real", f.operand(arguments[0])).promptly()
	case "imag":
		return primary("%s.Imaginary", f.operand(arguments[0])).promptly()
	case "print", "println":
		for i, argument := range arguments {
			texts[i] = f.boxed(argument.Type().Underlying(), texts[i])
		}
		return effect("Go.P"+name[1:], texts...)
	case "panic":
		return effect("throw Go.Panic", texts...)
	case "recover":
		return effect("Go.Recover", "recoverable")
	case "ssa:deferstack":
		return named("defers")
	case "ssa:wrapnilchk":
		receiver, _ := types.Unalias(elementOf(arguments[0].Type())).(*types.Named)
		method, _ := constantString(arguments[2])
		return primary("Go.Receiver(%s, %s, %s)", texts[0], quote(f.reflectName(receiver)), quote(method)).at(mayPanic)
	}
	return f.unsafeBuiltin(name, arguments, result)
}

func effect(function string, arguments ...string) *expression {
	return primary("%s", call(function, arguments...)).at(hasEffect)
}

func (f *function) length(name string, of ssa.Value) *expression {
	member := strings.ToUpper(name[:1]) + name[1:]
	if isClass(of.Type()) {
		return primary("Go.%s(%s)", member, f.text(of)).at(readsMemory)
	}
	return primary("%s.%s", f.sliceOperand(of), member)
}

func (f *function) append(slice, more ssa.Value) *expression {
	element, size := f.elementName(slice), sizeOf(elementOf(slice.Type()))
	added := fmt.Sprintf("%s.Span<%s>()", f.operand(more), element)
	if text, constant := constantString(more); constant {
		added = bytesConstant(text)
	} else if isString(more.Type()) {
		added = f.operand(more) + ".Span"
	} else if elements := f.use(more).elements; len(elements) == 1 {
		return primary("Go.AppendOne<%s>(%s, %s, %d)", element, f.text(slice), elements[0], size)
	} else if len(elements) > 1 {
		added = "[" + list(elements) + "]"
	}
	return primary("Go.Append<%s>(%s, %s, %d)", element, f.text(slice), added, size)
}

// .NET's Min and Max treat NaN and negative zero as Go's do.
func extreme(name string, t types.Type, values []string) *expression {
	function := "Math.M" + name[1:]
	if isString(t) {
		function = "Go.M" + name[1:]
	}
	text := values[0]
	for _, value := range values[1:] {
		text = call(function, text, value)
	}
	return &expression{text: text, primary: len(values) > 1}
}
