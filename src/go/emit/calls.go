package emit

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
)

var tooManyParameters = fmt.Sprintf("a function value with more than %d parameters", maxDelegateParameters)

func (f *function) call(e *ast.CallExpr) *expression {
	if f.info.Types[e.Fun].IsType() {
		return f.converted(e)
	}
	if name := f.builtinCalled(e); name != "" {
		return f.closed(f.builtin(name, e))
	}
	if f.typeOf(e.Fun).Underlying().(*types.Signature).Params().Len() > maxDelegateParameters && !f.namesMethod(e) {
		return f.unsupported(e, f.typeOf(e), tooManyParameters)
	}
	callee, arguments := f.callParts(e)
	return callee.apply(f.typeOf(e), arguments)
}

// A callee is what C# calls.
type callee struct {
	text       string
	onReceiver bool // it is a method of the first argument
	gathers    bool // it takes variadic arguments one by one
}

func (c callee) apply(t types.Type, arguments []*expression) *expression {
	if c.onReceiver {
		return called(t, arguments[0].operand()+"."+c.text, joined(arguments[1:]))
	}
	return called(t, c.text, joined(arguments))
}

// withoutTypeArguments is the function or method that an expression instantiates, or else the expression.
func (f *function) withoutTypeArguments(e ast.Expr) ast.Expr {
	switch index := ast.Unparen(e).(type) {
	case *ast.IndexListExpr:
		return ast.Unparen(index.X)
	case *ast.IndexExpr:
		if f.info.Types[index.Index].IsType() {
			return ast.Unparen(index.X)
		}
	}
	return ast.Unparen(e)
}

// functionNamedBy is the name in an expression that is a function of a package.
func (f *function) functionNamedBy(e ast.Expr) *ast.Ident {
	name, _ := f.withoutTypeArguments(e).(*ast.Ident)
	if selector, ok := f.withoutTypeArguments(e).(*ast.SelectorExpr); ok && f.info.Selections[selector] == nil {
		name = selector.Sel
	}
	if _, ok := f.info.Uses[name].(*types.Func); ok {
		return name
	}
	return nil
}

func (f *function) methodNamedBy(e ast.Expr) *ast.SelectorExpr {
	if selector, ok := f.withoutTypeArguments(e).(*ast.SelectorExpr); ok {
		if selection := f.info.Selections[selector]; selection != nil && selection.Kind() == types.MethodVal {
			return selector
		}
	}
	return nil
}

// namesMethod reports whether a call's callee is a method in C#, not a value.
func (f *function) namesMethod(e *ast.CallExpr) bool {
	variable := f.localVariable(e.Fun)
	return f.functionNamedBy(e.Fun) != nil || f.methodNamedBy(e.Fun) != nil || variable != nil && f.locals[variable].callable != ""
}

func (f *function) typeArguments(name *ast.Ident) (arguments []types.Type) {
	for argument := range f.info.Instances[name].TypeArgs.Types() {
		arguments = append(arguments, f.substitute(argument))
	}
	return arguments
}

// instanceType is the type of an expression that ends in a name, with any type arguments applied.
func (f *function) instanceType(e ast.Expr, name *ast.Ident) types.Type {
	if instance, ok := f.info.Instances[name]; ok {
		return f.substitute(instance.Type)
	}
	return f.typeOf(e)
}

// callParts gives what C# calls, and its arguments, with a method's receiver first.
func (f *function) callParts(e *ast.CallExpr) (to callee, arguments []*expression) {
	if selector := f.methodNamedBy(e.Fun); selector != nil {
		receiver, method := f.expression(selector.X), f.info.Selections[selector].Obj()
		if f.isPromoted(receiver.t, method) && !f.isPostponed(e) {
			to = callee{text: methodName(method.(*types.Func)), onReceiver: true, gathers: true}
		} else {
			to, receiver = f.selectMethod(receiver, method, f.typeArguments(selector.Sel))
		}
		if f.isPostponed(e) && types.IsInterface(receiver.t) {
			receiver = called(receiver.t, "Go.NotNil", receiver.exact())
		}
		arguments = append(arguments, receiver)
	} else if name := f.functionNamedBy(e.Fun); name != nil {
		to = callee{text: f.functionName(f.info.Uses[name].(*types.Func), f.typeArguments(name)), gathers: true}
	} else {
		to = callee{text: f.callee(e.Fun, f.expression(e.Fun))}
	}
	signature := f.typeOf(e.Fun).Underlying().(*types.Signature)
	return to, append(arguments, f.arguments(e, signature, to.gathers && f.takesParams(signature) && !f.isPostponed(e))...)
}

func (f *function) isPostponed(e *ast.CallExpr) bool {
	return is[*ast.GoStmt](f.parents[e]) || is[*ast.DeferStmt](f.parents[e])
}

// callee is a function value as C# can call it.
func (f *function) callee(syntax ast.Expr, value *expression) string {
	name := f.delegateName(value.t.Underlying().(*types.Signature))
	user, _ := f.parents[syntax].(*ast.CallExpr)
	switch {
	case value.callable != "":
		return value.callable
	case value.level == lambdaLevel && user != nil && f.isPostponed(user) && value.t.(*types.Signature).Params().Len() < maxBoundArguments:
		return value.text
	case value.level == lambdaLevel:
		return "new " + name + "(" + value.text + ")"
	case user != nil && is[*ast.GoStmt](f.parents[user]):
		return call("Go.Startable", f.opened(value).exact())
	}
	return f.opened(value).operand()
}

func (f *function) arguments(e *ast.CallExpr, signature *types.Signature, params bool) []*expression {
	arguments, parameters := f.values(e.Lparen, e.Args), typesOf(signature.Params())
	gathers := signature.Variadic() && !e.Ellipsis.IsValid()
	fixed := len(parameters)
	if gathers {
		fixed--
	}
	for i := range fixed {
		arguments[i] = f.argument(e.Args[min(i, len(e.Args)-1)], arguments[i], parameters[i])
	}
	if !gathers {
		return arguments
	}
	if borrows := f.borrowsGathering(e, parameters[fixed]); borrows || !params {
		return append(slices.Clone(arguments[:fixed]), f.gathered(parameters[fixed], arguments[fixed:], borrows))
	}
	for i := fixed; i < len(arguments); i++ {
		value := f.assignable(arguments[i], elementOf(parameters[fixed]))
		if len(arguments) == fixed+1 && (value.fresh || value.text == "nil") && value.loose != "" { // it could be taken for the slice
			value = &expression{text: value.loose, level: primaryLevel, t: value.t, lead: value.lead}
		}
		arguments[i] = value
	}
	return arguments
}

// gathered is the slice that a variadic function gets.
func (f *function) gathered(t types.Type, elements []*expression, borrowed bool) *expression {
	if len(elements) == 0 {
		return f.zero(t)
	}
	lead := elements[0].lead
	for i, element := range elements {
		elements[i] = f.assignable(element, elementOf(t))
	}
	first := *elements[0]
	first.lead, elements[0] = "", &first
	var e *expression
	if borrowed {
		e = f.closed(f.borrowedSlice(t, elements, ""))
	} else {
		e = f.closed(f.sliceOf(t, elements, ""))
	}
	e.lead = lead
	return e
}

func receiverType(method types.Object) types.Type {
	if function, ok := method.(*types.Func); ok && function.Signature().Recv() != nil {
		return function.Signature().Recv().Type()
	}
	return types.Typ[types.Invalid]
}

// findMethod looks a method up again, since an instance can give a type parameter's method to any type.
func findMethod(t types.Type, method types.Object) (*types.Func, []int) {
	found, path, _ := types.LookupFieldOrMethod(t, true, method.Pkg(), method.Name())
	return found.(*types.Func), path[:len(path)-1]
}

// receiverFor follows embedded fields from a value to what a method takes as its receiver.
func (f *function) receiverFor(value *expression, selected types.Object) (*types.Func, *expression) {
	method, path := findMethod(value.t, selected)
	holder := f.fields(value, path, func(pointer *expression) *expression { return pointer })
	_, wantsPointer := namedReceiver(receiverType(method))
	switch {
	case types.IsInterface(holder.t) || wantsPointer == isPointer(holder.t):
		return method, holder
	case wantsPointer:
		return method, f.closed(holder.address())
	}
	return method, f.dereference(holder)
}

func (f *function) selectMethod(value *expression, selected types.Object, typeArguments []types.Type) (callee, *expression) {
	method, receiver := f.receiverFor(value, selected)
	switch name := interfaceMethod(receiver.t, method); {
	case name != "":
		return callee{text: name, onReceiver: true, gathers: true}, receiver
	case types.IsInterface(receiver.t):
		return callee{text: f.invoker(method)}, f.asInterface(receiver, anyType)
	case isExtension(method):
		return callee{text: methodName(method), onReceiver: true, gathers: true}, receiver
	}
	return callee{text: f.functionName(method, typeArguments), gathers: true}, receiver
}

// methodValue is x.M, or the method expression T.M.
func (f *function) methodValue(e *ast.SelectorExpr) *expression {
	selection, typeArguments := f.info.Selections[e], f.typeArguments(e.Sel)
	t := f.instanceType(e, e.Sel)
	signature := t.(*types.Signature)
	if selection.Kind() == types.MethodExpr {
		return f.functionValue(e, f.methodExpression(signature, selection.Obj(), typeArguments), t)
	}
	if signature.Params().Len() > maxDelegateParameters {
		return f.unsupported(e, t, tooManyParameters)
	}
	method, receiver := f.receiverFor(f.expression(e.X), selection.Obj())
	if types.IsInterface(receiver.t) {
		receiver = called(receiver.t, "Go.NotNil", receiver.exact())
	}
	return called(t, f.binder(receiver.t, method, typeArguments, signature), receiver.text)
}
