package emit

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// C# evaluates from left to right. Go fixes only the order of calls and receives: its compiler makes a statement's
// calls first and reads variables afterwards, and programs such as "return v, decode(&v)" rely on that.
// So a call that follows a read which it could change moves to a temporary, after every call before it.

type ordering struct {
	*function
	line    int        // of the statement, which is all that a stack can show; 0 within a condition
	hasRead bool       // something is read that a call could change, and no call has taken it yet
	earlier []ast.Expr // the calls so far, which are still in place
	moved   []ast.Expr
}

func (o *ordering) visit(e ast.Expr) {
	if e == nil || o.evaluated[e] != nil || o.isConstant(e) || o.info.Types[e].IsType() {
		return
	}
	switch e := e.(type) {
	case *ast.Ident:
		variable, _ := o.info.ObjectOf(e).(*types.Var)
		o.hasRead = o.hasRead || variable != nil && o.callsCanChange(variable)
	case *ast.ParenExpr:
		o.visit(e.X)
	case *ast.SelectorExpr:
		o.visitSelector(e)
	case *ast.IndexExpr:
		o.visitAll(e.X, e.Index)
		t := o.typeOf(e.X)
		o.hasRead = o.hasRead || isSlice(t) || isPointer(t) || mapOf(t) != nil
	case *ast.IndexListExpr:
		o.visit(e.X)
	case *ast.StarExpr:
		o.visit(e.X)
		o.hasRead = true
	case *ast.UnaryExpr:
		o.visitUnary(e)
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			o.inTurn(e, func(inner *ordering) { inner.hasRead = true }) // each operand is ordered by itself
		} else {
			o.visitAll(e.X, e.Y)
		}
	case *ast.CallExpr:
		if o.info.Types[e.Fun].IsType() && !o.convertsText(e) {
			o.visit(e.Args[0])
			o.hasRead = o.hasRead || isSlice(o.typeOf(e.Args[0])) && arrayOf(o.typeOf(e)) != nil
		} else {
			o.inTurn(e, func(inner *ordering) { inner.visitCall(e) })
		}
	case *ast.SliceExpr:
		o.inTurn(e, func(inner *ordering) { inner.visitAll(e.X, e.Low, e.High, e.Max) })
	case *ast.TypeAssertExpr:
		o.inTurn(e, func(inner *ordering) { inner.visit(e.X) })
	case *ast.KeyValueExpr:
		if name, ok := e.Key.(*ast.Ident); !ok || !isField(o.info.Uses[name]) {
			o.visit(e.Key)
		}
		o.visit(e.Value)
	case *ast.CompositeLit:
		o.hasRead = o.hasRead || o.regroupsFields(e)
		o.visitAll(e.Elts...)
	}
}

func isField(object types.Object) bool {
	variable, ok := object.(*types.Var)
	return ok && variable.IsField()
}

func (o *ordering) visitAll(list ...ast.Expr) {
	for _, e := range list {
		o.visit(e)
	}
}

func (o *ordering) visitUnary(e *ast.UnaryExpr) {
	switch e.Op {
	case token.AND:
		o.visitAddress(e.X, false)
	case token.ARROW:
		o.inTurn(e, func(inner *ordering) { inner.visit(e.X) })
	default:
		o.visit(e.X)
	}
}

func (o *ordering) visitSelector(e *ast.SelectorExpr) {
	selection := o.info.Selections[e]
	if selection == nil {
		o.visit(e.Sel)
		return
	}
	if selection.Kind() == types.MethodExpr {
		return
	}
	_, wantsPointer := namedReceiver(receiverType(selection.Obj()))
	if wantsPointer && !isPointer(o.typeOf(e.X)) {
		o.visitAddress(e.X, false)
	} else {
		o.visit(e.X)
	}
	o.hasRead = o.hasRead || !wantsPointer && isPointer(o.typeOf(e.X)) || selection.Indirect() && len(selection.Index()) > 1
}

// visitAddress visits a variable that is not read. An assignment panics only after its calls.
func (o *ordering) visitAddress(e ast.Expr, assigned bool) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
	case *ast.StarExpr:
		o.visit(e.X)
		o.hasRead = o.hasRead || assigned && !o.isNotNil(e.X)
	case *ast.SelectorExpr:
		selection := o.info.Selections[e]
		if selection == nil {
			return
		}
		if isPointer(o.typeOf(e.X)) {
			o.visit(e.X)
			o.hasRead = o.hasRead || assigned && !o.isNotNil(e.X)
		} else {
			o.visitAddress(e.X, assigned)
		}
		o.hasRead = o.hasRead || o.passesEmbeddedPointer(e)
	case *ast.IndexExpr:
		t := o.typeOf(e.X)
		if arrayOf(t) != nil {
			o.visitAddress(e.X, assigned)
		} else {
			o.visit(e.X)
		}
		o.visit(e.Index)
		o.hasRead = o.hasRead || assigned && mapOf(t) == nil && (arrayOf(t) == nil || !o.isConstant(e.Index))
	default:
		o.visit(e)
	}
}

func (o *ordering) visitCall(e *ast.CallExpr) {
	o.visit(e.Fun)
	if len(e.Args) == 1 && isTuple(o.typeOf(e.Args[0])) {
		o.visitResults(e.Args[0])
	} else {
		o.visitAll(e.Args...)
	}
	// What a call reads, it reads in its turn.
	if builtin := o.builtinCalled(e); builtin == "" || len(e.Args) == 0 || isClass(o.typeOf(e.Args[0])) || builtin == "append" || builtin == "copy" {
		o.hasRead = true
	}
}

// visitResults moves a call whose results are arguments, as C# cannot spread them.
func (o *ordering) visitResults(e ast.Expr) {
	o.move(e, func(inner *ordering) { inner.visitCall(ast.Unparen(e).(*ast.CallExpr)) })
}

func (o *ordering) move(e ast.Expr, visitOperands func(*ordering)) {
	inner := &ordering{function: o.function}
	if o.line != 0 {
		inner.line = o.lineOf(o.callPosition(e))
	}
	visitOperands(inner)
	o.moved = append(append(append(o.moved, o.earlier...), inner.moved...), e)
	o.earlier = nil
}

// inTurn visits what Go's compiler evaluates in order: calls, built-in functions, slicings, assertions and conditions.
func (o *ordering) inTurn(e ast.Expr, visitOperands func(*ordering)) {
	if o.hasRead && o.hasEffect(e) || o.needsOwnLine(e) {
		o.move(e, visitOperands)
		return
	}
	hadRead, before, moved := o.hasRead, len(o.earlier), len(o.moved)
	o.hasRead = false
	visitOperands(o)
	if len(o.moved) > moved {
		before = 0
	}
	if _, receives := e.(*ast.UnaryExpr); o.hasRead || receives || len(o.earlier) > before {
		o.earlier = append(o.earlier[:before], e)
	}
	o.hasRead = hadRead
}

// needsOwnLine reports whether a call on a later line of its statement could ask which line that is.
func (o *ordering) needsOwnLine(e ast.Expr) bool {
	call, ok := e.(*ast.CallExpr)
	return ok && o.line != 0 && o.lineOf(call.Lparen) != o.line && o.mayAskForLine(o.info, call)
}

// callPosition is where Go's stacks show an expression.
func (f *function) callPosition(e ast.Expr) token.Pos {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok && (is[*ast.SelectorExpr](call.Fun) || f.mayAskForLine(f.info, call)) {
		return call.Lparen
	}
	return e.Pos()
}

func (f *function) hasEffect(e ast.Node) bool {
	return !f.onlyComputes(f.info, e)
}

// order makes the calls of a statement that cannot stay in it.
func (f *function) order(pos token.Pos, visit func(*ordering)) {
	o := &ordering{function: f, line: f.lineOf(pos)}
	visit(o)
	for _, e := range o.moved {
		f.evaluated[e] = f.kept(f.callPosition(e), nameFor(e), f.expression(e))
	}
}

func (f *function) orderAll(pos token.Pos, list ...ast.Expr) {
	f.order(pos, func(o *ordering) { o.visitAll(list...) })
}

// kept evaluates a value now, into a temporary.
func (f *function) kept(pos token.Pos, hint string, value *expression) *expression {
	if value.constant || value.t == types.Typ[types.UntypedNil] {
		return value
	}
	kept := inLocal(value.t, f.temporary(hint))
	kept.asWords = value.asWords && isPointer(value.t)
	f.write(pos, "var %s = %s;", kept.text, value.exact())
	return kept
}

// ordered is a condition where no statement can stand before it, so its temporaries are pattern variables.
func (f *function) ordered(operands []ast.Expr, condition func() *expression) *expression {
	o := &ordering{function: f}
	o.visitAll(operands...)
	var steps []string
	for _, e := range o.moved {
		value, name := f.expression(e).exactly(), f.temporary(nameFor(e))
		steps = append(steps, value.within(shiftLevel)+" is var "+name)
		f.evaluated[e] = inLocal(value.t, name)
	}
	result := condition()
	if steps == nil {
		return result
	}
	return at(andLevel, result.t, "%s && %s", strings.Join(steps, " && "), result.within(andLevel))
}

func (f *function) condition(e ast.Expr) *expression {
	return f.ordered([]ast.Expr{e}, func() *expression { return f.expression(e) })
}

// perhaps writes what may not be evaluated.
func (f *function) perhaps(write func()) {
	f.conditional++
	write()
	f.conditional--
}

// nameFor suggests a name for the value of an expression.
func nameFor(e ast.Expr) string {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return strings.ToLower(e.Name[:1]) + e.Name[1:]
	case *ast.SelectorExpr:
		return nameFor(e.Sel)
	case *ast.CallExpr:
		return nameFor(e.Fun)
	case *ast.SliceExpr:
		return "part"
	case *ast.UnaryExpr:
		if e.Op == token.ARROW {
			return "received"
		}
	}
	return "value"
}
