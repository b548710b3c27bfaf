package emit

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
)

func (f *function) typeOf(e ast.Expr) types.Type {
	return f.substitute(f.info.TypeOf(e))
}

func (f *function) isConstant(e ast.Expr) bool { return f.info.Types[e].Value != nil }

func (f *function) expression(e ast.Expr) *expression {
	if done := f.evaluated[e]; done != nil {
		return done
	}
	if f.isConstant(e) {
		return f.constant(e, f.typeOf(e))
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.expression(e.X)
	case *ast.Ident:
		return f.identifier(e)
	case *ast.SelectorExpr, *ast.IndexExpr, *ast.IndexListExpr, *ast.StarExpr:
		if f.returnsNewZero(e) {
			return f.zero(f.typeOf(e))
		}
		return f.place(e, func(operand *expression) *expression { return operand })
	case *ast.SliceExpr:
		return f.closed(f.slice(e))
	case *ast.TypeAssertExpr:
		return f.assertion(f.expression(e.X), f.typeOf(e.Type), f.typeOf(e))
	case *ast.UnaryExpr:
		return f.unary(e)
	case *ast.BinaryExpr:
		return f.binary(e)
	case *ast.CallExpr:
		return f.call(e)
	case *ast.CompositeLit:
		return f.literal(e)
	case *ast.FuncLit:
		return f.lambda(e)
	}
	panic(fmt.Sprintf("unknown expression %T", e))
}

// returnsNewZero recognises "return *new(T)", which is how generic code spells a zero.
func (f *function) returnsNewZero(e ast.Expr) bool {
	star, ok := e.(*ast.StarExpr)
	if !ok || !is[*ast.ReturnStmt](f.userOf(e)) {
		return false
	}
	call, ok := star.X.(*ast.CallExpr)
	return ok && f.builtinCalled(call) == "new" && f.info.Types[call.Args[0]].IsType()
}

// container is a slice, map or channel to take elements from, or put them in.
func (f *function) container(e ast.Expr) *expression { return f.opened(f.expression(e)) }

// valueAs is an expression as it is assigned to a variable of type t.
func (f *function) valueAs(e ast.Expr, t types.Type) *expression {
	return f.assignable(f.expression(e), t)
}

// values evaluates a list that follows an opening token, or spreads the results of its one call.
func (f *function) values(open token.Pos, list []ast.Expr) (values []*expression) {
	for _, e := range list {
		lead := f.lead(open, e.Pos())
		value := *f.expression(e)
		value.lead, open = lead, e.End()
		values = append(values, &value)
	}
	if len(list) == 1 && f.evaluated[list[0]] != nil {
		if results, ok := values[0].t.(*types.Tuple); ok {
			return items(values[0], results)
		}
	}
	return values
}

func items(whole *expression, results *types.Tuple) (parts []*expression) {
	for i := range results.Len() {
		parts = append(parts, named(results.At(i).Type(), fmt.Sprintf("%s.Item%d", whole.text, i+1)))
	}
	return parts
}

func (f *function) identifier(name *ast.Ident) *expression {
	switch object := f.info.ObjectOf(name).(type) {
	case *types.Nil:
		return named(types.Typ[types.UntypedNil], "nil")
	case *types.Func:
		return f.functionValue(name, f.functionName(object, f.typeArguments(name)), f.instanceType(name, name))
	case *types.Var:
		if f.initialReads[name] {
			return named(object.Type(), lazyClass(object)+".GoInitial")
		}
		return f.variable(object)
	}
	panic("no value for " + name.Name)
}

func (f *function) variable(variable *types.Var) *expression {
	if isGlobal(variable) {
		return inBox(variable.Type(), qualified(variable.Pkg(), memberName(variable)))
	}
	return f.locals[variable]
}

func isGlobal(object types.Object) bool {
	return object.Pkg() != nil && object.Parent() == object.Pkg().Scope()
}

func (f *function) unary(e *ast.UnaryExpr) *expression {
	t := f.typeOf(e)
	switch e.Op {
	case token.AND:
		return f.closed(f.expression(e.X).address().as(t))
	case token.ARROW:
		if isTuple(t) {
			return called(t, f.container(e.X).operand()+".ReceiveOk")
		}
		return called(t, f.container(e.X).operand()+".Receive")
	case token.NOT:
		return negated(f.expression(e.X))
	}
	return f.negation(e.Op, f.expression(e.X))
}

func negated(condition *expression) *expression {
	return prefixed(condition.t, "!", condition)
}

func (f *function) slice(e *ast.SliceExpr) *expression {
	whole, t, method := f.expression(e.X), f.typeOf(e), ".Sub"
	if arrayOf(whole.t) != nil {
		whole = whole.address()
	}
	var text string
	if isPointer(whole.t) {
		text = fmt.Sprintf("%s.AsSlice<%s>(%d)", whole.operand(), f.elementName(t), arrayOf(elementOf(whole.t)).Len())
		if e.High != nil {
			method = ".SubArray"
		}
	} else {
		text = sliceOperand(f.opened(whole))
	}
	if e.Low == nil && e.High == nil {
		if isPointer(whole.t) {
			return primary(t, "%s", text)
		}
		return whole.as(t)
	}
	bounds := []string{"0"}
	if e.Low != nil {
		bounds[0] = f.index(f.integer(e.Low))
	}
	for _, bound := range []ast.Expr{e.High, e.Max} {
		if bound != nil {
			bounds = append(bounds, f.index(f.integer(bound)))
		}
	}
	return called(t, text+method, bounds...)
}

// integer is an index, a size or a count, which may be written as a constant of any kind.
func (f *function) integer(e ast.Expr) *expression {
	if f.isConstant(e) && f.evaluated[e] == nil {
		return f.constant(e, types.Typ[types.Int])
	}
	return f.expression(e)
}

// index is an index or bound of any integer type as a long.
func (f *function) index(value *expression) string {
	if f.typeName(value.t) == "ulong" {
		return call("Go.Index", value.text)
	}
	return value.wide().text
}

// offset is an integer of any type as a long.
func (f *function) offset(value *expression) string {
	if f.typeName(value.t) == "ulong" {
		return f.cast(types.Typ[types.Int], value.variable()).text
	}
	return value.wide().text
}
