package emit

import (
	"fmt"
	"go/types"
	"strings"
)

// methodTable is the call that gives the descriptor of t the methods of t and *t, or nothing if there are none.
func (c *conversion) methodTable(t types.Type) string {
	if types.IsInterface(t) || isPointer(t) {
		return ""
	}
	onValue, onPointer := c.prog.MethodSets.MethodSet(t), c.prog.MethodSets.MethodSet(types.NewPointer(t))
	var methods []*types.Func
	for selection := range onPointer.Methods() {
		if method := selection.Obj().(*types.Func); method.Signature().TypeParams().Len() == 0 {
			methods = append(methods, method)
		}
	}
	if methods == nil {
		return ""
	}
	var entries []string
	var exported []types.Type
	for _, method := range sortedMethods(methods) {
		entries = append(entries, call("new", quote(c.selectorKey(method)),
			c.methodCode(onValue.Lookup(method.Pkg(), method.Name())), c.methodCode(onPointer.Lookup(method.Pkg(), method.Name()))))
		if method.Exported() {
			exported = append(exported, method.Type())
		}
	}
	return fmt.Sprintf("\n        .WithMethods(() => [%s],\n        () => %s)", list(entries), c.descriptorList(exported))
}

// A methodShape is the C# of a method's parameters and result, after the receiver.
type methodShape struct {
	result     string
	pointer    string   // the type of a pointer to its code
	parameters []string // with their types
	arguments  []string
}

func (c *conversion) shapeOf(signature *types.Signature) methodShape {
	names := c.tupleTypeNames(signature.Params())
	shape := methodShape{result: c.resultName(signature.Results())}
	shape.pointer = generic("delegate*", append(append([]string{"object"}, names...), shape.result))
	for i, name := range names {
		shape.arguments = append(shape.arguments, fmt.Sprint("a", i))
		shape.parameters = append(shape.parameters, name+" "+shape.arguments[i])
	}
	return shape
}

func after(first string, rest []string) string {
	return strings.Join(append([]string{first}, rest...), ", ")
}

// methodCode writes the thunk that calls a method on an interface's data, and gives its address.
func (c *conversion) methodCode(selection *types.Selection) string {
	if selection == nil {
		return "0"
	}
	method, receiver := selection.Obj().(*types.Func), selection.Recv()
	shape := c.shapeOf(method.Signature())
	hint := hintFrom("on "+goText(receiver, c.own[0].Types)) + "_" + method.Name()
	name, fresh := c.shared.member("thunk "+c.identity(receiver)+" "+method.Id(), hint)
	if fresh != "" {
		unboxed := c.unboxed(receiver, "data")
		if isPointer(receiver) && len(selection.Index()) == 1 {
			if named, pointer := receiverOf(method); !pointer {
				checked := call("Go.Receiver", unboxed, quote(c.reflectName(named)), quote(method.Name()))
				unboxed = fmt.Sprintf("%s.As<%s>()", checked, c.typeName(named))
				selection = c.prog.MethodSets.MethodSet(named).Lookup(method.Pkg(), method.Name())
			}
		}
		target := c.functionName(c.prog.MethodValue(selection), nil)
		fmt.Fprintf(&c.shared.text, "    internal static %s %s(%s) => %s(%s);\n",
			shape.result, fresh, after("object data", shape.parameters), target, after(unboxed, shape.arguments))
	}
	return fmt.Sprintf("(nint)(%s)&%s", shape.pointer, name)
}

func (c *conversion) unboxed(t types.Type, data string) string {
	switch {
	case isPointer(t) || isUnsafePointer(t):
		return call("GoAny.UnboxPointer", data)
	case isClass(t):
		return fmt.Sprintf("Go.As<%s>(%s)", c.typeName(t), data)
	}
	return fmt.Sprintf("GoAny.Unbox<%s>(%s)", c.typeName(t), data)
}

func (c *conversion) boxed(t types.Type, value string) string {
	switch {
	case isPointer(t) || isUnsafePointer(t):
		return call("GoAny.OfPointer", c.descriptor(t), value)
	case isClass(t):
		return call("new GoAny", c.descriptor(t), value)
	}
	return call("GoAny.Of", c.descriptor(t), value)
}

// invoker names the function that calls a method through an interface.
func (c *conversion) invoker(method *types.Func) string {
	key := c.selectorKey(method)
	name, fresh := c.calls.member(key, method.Name())
	if fresh != "" {
		shape := c.shapeOf(method.Signature())
		selector := uniqueName(c.calls.taken, strings.TrimPrefix(fresh, "@")+"_selector")
		fmt.Fprintf(&c.calls.text, "    private static readonly int %s = GoSelector.Of(%s);\n", selector, quote(key))
		fmt.Fprintf(&c.calls.text, "    [MethodImpl(MethodImplOptions.AggressiveInlining)]\n    internal static %s %s(%s) => ((%s)self.Type.Code(%s))(%s);\n",
			shape.result, fresh, after("GoAny self", shape.parameters), shape.pointer, selector, after("self.Data", shape.arguments))
	}
	return name
}
