package emit

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// An interface that a package declares with methods is a struct around a GoAny. Any other is a GoAny.

func isInterface(t types.Type) bool {
	_, isParameter := types.Unalias(t).(*types.TypeParam)
	return types.IsInterface(t) && !isParameter
}

func hasOwnInterface(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || !isInterface(t) || named.TypeParams().Len() > 0 || named.Obj().Pkg() != nil && !isPackageLevel(named) {
		return false
	}
	methods := named.Underlying().(*types.Interface)
	return methods.IsMethodSet() && methods.NumMethods() > 0
}

// interfaceMethod names a method of an interface's struct. It is empty if only an invoker can call it.
func interfaceMethod(t types.Type, method *types.Func) string {
	if !hasOwnInterface(t) {
		return ""
	}
	object, name := types.Unalias(t).(*types.Named).Obj(), methodName(method)
	switch {
	case !method.Exported() && method.Pkg() != object.Pkg():
		return ""
	case name == "Any" || object.Pkg() != nil && name == memberName(object):
		return name + "_"
	}
	return name
}

// writeInterface writes the methods in the order of their declarations, with those of an embedded interface in its place.
func (w *fileWriter) writeInterface(spec *ast.TypeSpec, t types.Type) {
	elements := []*ast.Field{{Type: spec.Type}}
	if syntax, ok := spec.Type.(*ast.InterfaceType); ok {
		elements = syntax.Methods.List
	}
	written := map[string]bool{"": true}
	w.write(spec.Pos(), "public readonly partial struct %s", memberName(w.info.Defs[spec.Name]))
	w.writeBraced(spec.End()-1, func() {
		for _, element := range elements {
			w.writeDocumentation(element.Doc, element.Pos())
			for _, method := range methodsOf(w.info, element) {
				if name := interfaceMethod(t, method); !written[name] {
					written[name] = true
					w.write(element.Pos(), "%s", w.forwarder(name, method))
				}
			}
			w.writeCommentAfter(element.End())
		}
		w.writeCommentsBefore(spec.End())
	})
}

func methodsOf(info *types.Info, element *ast.Field) []*types.Func {
	if element.Names != nil {
		return []*types.Func{info.Defs[element.Names[0]].(*types.Func)}
	}
	if embedded, ok := info.TypeOf(element.Type).Underlying().(*types.Interface); ok {
		return slices.Collect(embedded.Methods())
	}
	return nil
}

func (w *fileWriter) forwarder(name string, method *types.Func) string {
	f, signature := w.newFunction(w.pkg, ""), method.Signature()
	self := f.claim("Any")
	parameters, arguments := f.passedOn(slices.Collect(signature.Params().Variables()), signature)
	return fmt.Sprintf("public %s %s(%s) => %s;", f.namedResults(signature.Results()), name, parameters, call(f.invoker(method), after(self, arguments)))
}

// interfaceRest is the part of an interface's struct that is the same for all.
const interfaceRest = `public readonly partial struct # : IGoInterface
{
    public readonly GoAny Any;
    public #(GoAny value) => Any = value;
    public static implicit operator #(GoNil _) => default;
    public static implicit operator GoAny(# value) => value.Any;
    public static bool operator ==(# a, GoNil _) => a.Any.Type is null;
    public static bool operator !=(# a, GoNil _) => a.Any.Type is not null;
    public static bool operator ==(# a, # b) => a.Any == b.Any;
    public static bool operator !=(# a, # b) => a.Any != b.Any;
    public override string ToString() => Any.ToString();
}`

func restOfInterface(object types.Object) string {
	return strings.ReplaceAll(interfaceRest, "#", memberName(object))
}

// asInterface gives one interface's value the type of another.
func (c *conversion) asInterface(value *expression, t types.Type) *expression {
	switch name := c.typeName(t); name {
	case c.typeName(value.t):
		return value.as(t)
	case "GoAny":
		return &expression{text: value.text, level: value.level, t: t, loose: value.operand() + ".Any", repeatable: value.repeatable}
	default:
		return called(t, "new "+name, value.text)
	}
}

// anyOperand is an interface's GoAny, before a dot.
func (c *conversion) anyOperand(value *expression) string {
	return c.asInterface(value, anyType).operand()
}

// boxed puts a value in a GoAny. C# does that by itself for Go's int, string and bool, and a pointer to a package's struct.
func (c *conversion) boxed(value *expression) *expression {
	t := types.Unalias(types.Default(value.t))
	pointer, _ := t.(*types.Pointer)
	switch {
	case t == intType || t == types.Typ[types.String] || t == boolType || pointer != nil && describesItself(pointer.Elem()):
		e := &expression{text: value.text, level: value.level, t: anyType, loose: prefixed(anyType, "(GoAny)", value.exactly()).text}
		if (t == intType || pointer != nil) && value.loose != "" {
			e.text, e.level = value.exact(), value.exactly().level
		}
		return e
	case describesItself(t):
		return called(anyType, "GoAny.Of", value.exact())
	case isPointer(t) || isUnsafePointer(t):
		return called(anyType, "GoAny.OfPointer", c.descriptor(t), value.text)
	case isFunction(t):
		return called(anyType, "new GoAny", c.descriptor(t), value.exact())
	case isClass(t):
		return called(anyType, "new GoAny", c.descriptor(t), value.operand()+".Untyped")
	}
	return called(anyType, "GoAny.Of", c.descriptor(t), value.exact())
}

// describesItself reports whether the runtime's GoDeclared can find a type's descriptor from its C# type.
func describesItself(t types.Type) bool {
	return hasOwnStruct(t) && types.Unalias(t).(*types.Named).TypeParams().Len() == 0 && !isHuge(t)
}

func (c *conversion) unboxed(t types.Type, data string) string {
	switch {
	case isUnsafePointer(t):
		return call("GoAny.UnboxPointer", data)
	case isPointer(t):
		return c.typedPointer(called(nil, "GoAny.UnboxPointer", data), t).text
	case isClass(t):
		return fmt.Sprintf("Go.Cast<object, %s>(%s)", c.typeName(t), data)
	}
	return fmt.Sprintf("GoAny.Unbox<%s>(%s)", c.typeName(t), data)
}

// assertion gives a result of type t, which is a tuple for the form with ok.
func (c *conversion) assertion(value *expression, wanted, t types.Type) *expression {
	method := "Assert"
	if types.IsInterface(wanted) {
		method = "AssertInterface"
	}
	if isTuple(t) {
		return primary(t, "%s.Try%s<%s>(%s)", c.anyOperand(value), method, c.typeName(wanted), c.descriptor(wanted))
	}
	return primary(t, "%s.%s<%s>(%s, %s)", c.anyOperand(value), method, c.typeName(wanted), c.descriptor(wanted), c.descriptor(value.t))
}

// invoker names the function that calls a method through a GoAny.
func (c *conversion) invoker(method *types.Func) string {
	key, shape := c.selectorKey(method), c.shapeOf(method.Signature())
	name, fresh := c.calls.member(key+shape.pointer, method.Name())
	if fresh != "" {
		selector := uniqueName(c.calls.taken, strings.TrimPrefix(fresh, "@")+"_selector")
		c.calls.add("private static readonly int %s = GoSelector.Of(%s);", selector, quote(key))
		c.calls.add("[MethodImpl(AggressiveInlining)]\ninternal static %s %s(%s) => ((%s)self.Type.CodeToCall(%s))(%s);",
			shape.result, fresh, after("GoAny self", shape.parameters), shape.pointer, selector, after("self.Data", shape.arguments))
	}
	return name
}
