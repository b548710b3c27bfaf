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
	onValue, onPointer := c.methodSets.MethodSet(t), c.methodSets.MethodSet(types.NewPointer(t))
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
	return fmt.Sprintf("\n    .WithMethods(() => [%s],\n    () => %s)", list(entries), c.descriptorList(exported))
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

// forward is a wrapper's call of a method on a value. Go names the method if a nil pointer has to be followed for it.
func (c *conversion) forward(value *expression, selected types.Object, typeArguments []types.Type, arguments []string) string {
	if method, path := findMethod(value.t, selected); len(path) == 0 && isPointer(value.t) {
		if declarer, pointer := receiverOf(method); !pointer {
			value = named(value.t, call("Go.Receiver", value.text, quote(c.reflectName(declarer)), quote(method.Name())))
		}
	}
	callee, receiver := c.newFunction(c.own[0], "").selectMethod(value, selected, typeArguments)
	operands := []*expression{receiver}
	for _, argument := range arguments {
		operands = append(operands, named(nil, argument))
	}
	return callee.apply(nil, operands).text
}

func (c *conversion) wrapperName(receiver types.Type, method types.Object, role string) string {
	return hintFrom(strings.ReplaceAll(goText(receiver, c.own[0].Types), "*", "ptr ")) + "_" + sanitize(method.Name()) + "_" + role
}

// methodCode writes the thunk that calls a method on an interface's data, and gives its address.
func (c *conversion) methodCode(selection *types.Selection) string {
	if selection == nil {
		return "0"
	}
	method, receiver := selection.Obj().(*types.Func), selection.Recv()
	shape := c.shapeOf(method.Signature())
	name, fresh := c.shared.member("thunk "+c.identity(receiver)+" "+method.Id(), c.wrapperName(receiver, method, "thunk"))
	if fresh != "" {
		body := c.forward(named(receiver, c.unboxed(receiver, "data")), method, nil, shape.arguments)
		c.shared.add("internal static %s %s(%s) => %s;", shape.result, fresh, after("object data", shape.parameters), body)
	}
	return fmt.Sprintf("(nint)(%s)&%s", shape.pointer, name)
}

// methodExpression names a static method for T.M, which has this signature.
func (c *conversion) methodExpression(signature *types.Signature, selected types.Object, typeArguments []types.Type) string {
	receiver := signature.Params().At(0).Type()
	name, fresh := c.shared.member(fmt.Sprint("expression ", c.delegateName(signature), c.identity(receiver), selected.Id(), c.identityList(typeArguments)), c.wrapperName(receiver, selected, "function"))
	if fresh != "" {
		shape := c.shapeOf(signature)
		body := c.forward(named(receiver, shape.arguments[0]), selected, typeArguments, shape.arguments[1:])
		c.shared.add("%s\ninternal static %s %s(%s) => %s;", c.wrapperAttribute(receiver, selected, ""), shape.result, fresh, strings.Join(shape.parameters, ", "), body)
	}
	return name
}

// binder names the static method that makes a method value of a receiver.
func (c *conversion) binder(receiver types.Type, method *types.Func, typeArguments []types.Type, signature *types.Signature) string {
	name, fresh := c.shared.member(fmt.Sprint("value ", c.typeName(receiver), c.identity(receiver), method.Id(), c.identityList(typeArguments)), c.wrapperName(receiver, method, "value"))
	if fresh != "" {
		shape := c.shapeOf(signature)
		body := c.forward(named(receiver, "receiver"), method, typeArguments, shape.arguments)
		c.shared.add("internal static %s %s(%s receiver) =>\n    new %s(%s (%s) => %s);", c.typeName(signature), fresh, c.typeName(receiver),
			c.delegateName(signature), c.wrapperAttribute(receiverType(method), method, "-fm"), strings.Join(shape.parameters, ", "), body)
	}
	return name
}
