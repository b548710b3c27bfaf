package emit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A target is a place to assign, a variable to declare, or neither, for the blank identifier.
type target struct {
	place    *expression
	variable *types.Var
}

func (f *function) typeOfTarget(to target) types.Type {
	if to.variable != nil {
		return f.substitute(to.variable.Type())
	}
	return to.place.t
}

// targets evaluates the left side. If it is pinned, its operands are in temporaries, and no assignment changes them.
func (f *function) targets(list []ast.Expr, pinned bool) (targets []target) {
	for _, e := range list {
		keep := func(operand *expression) *expression {
			if pinned {
				return f.kept(e.Pos(), "operand", operand)
			}
			return operand
		}
		switch variable := f.definedAt(e); {
		case isBlank(e):
			targets = append(targets, target{})
		case variable != nil && isGlobal(variable):
			targets = append(targets, target{place: f.variable(variable)})
		case variable != nil:
			targets = append(targets, target{variable: variable})
		default:
			targets = append(targets, target{place: f.place(e, keep)})
		}
	}
	return targets
}

func (f *function) writeAssignment(left []ast.Expr, operator token.Pos, right []ast.Expr) {
	if len(left) == 1 && f.declareFunction(left[0], right[0]) {
		return
	}
	pos := left[0].Pos()
	if len(right) == 1 && f.callPosition(right[0]) != right[0].Pos() {
		pos = f.callPosition(right[0])
	}
	together := len(left) == 1 || f.canAssignTogether(left, right)
	f.order(pos, func(o *ordering) {
		for _, e := range left {
			o.visitAddress(e, true)
		}
		o.visitAll(right...)
	})
	targets := f.targets(left, !together)
	values := f.values(operator, right)
	f.assign(pos, targets, values, together)
	if variable := f.fixedVariable(left[0]); variable != nil && len(left) == 1 && f.makesVariable(right[0]) {
		f.scope.notNil[variable] = true
	}
}

func (f *function) makesVariable(e ast.Expr) bool {
	if call, ok := e.(*ast.CallExpr); ok {
		return f.builtinCalled(call) == "new"
	}
	operation, ok := e.(*ast.UnaryExpr)
	return ok && operation.Op == token.AND
}

// canAssignTogether reports whether C#'s assignment to a tuple does as Go's. That finds all of its places first, where
// Go may assign to one before it panics at the next, unless it has read that place too.
func (f *function) canAssignTogether(left, right []ast.Expr) bool {
	followed := map[*types.Var]bool{}
	for i, e := range left {
		pointer, mayPanic := f.panicsIn(e)
		isRead := func(read ast.Expr) bool { return types.ExprString(read) == types.ExprString(e) && !f.hasEffect(e) }
		if i > 0 && mayPanic && !followed[pointer] && !slices.ContainsFunc(right, isRead) {
			return false
		}
		followed[pointer] = pointer != nil
		if index, ok := ast.Unparen(e).(*ast.IndexExpr); ok && mapOf(f.typeOf(index.X)) != nil {
			return false
		}
		if !isBlank(e) && f.localVariable(e) == nil && (arrayOf(f.typeOf(e)) != nil || f.mayBeWords()) {
			return false
		}
	}
	return true
}

// panicsIn reports whether finding a place can panic, and the variable, if that being nil is the only cause.
func (f *function) panicsIn(e ast.Expr) (pointer *types.Var, mayPanic bool) {
	switch e := ast.Unparen(e).(type) {
	case *ast.StarExpr:
		return f.localVariable(e.X), !f.isNotNil(e.X)
	case *ast.SelectorExpr:
		switch {
		case f.info.Selections[e] == nil:
			return nil, false
		case f.passesEmbeddedPointer(e):
			return nil, true
		case isPointer(f.typeOf(e.X)):
			return f.localVariable(e.X), !f.isNotNil(e.X)
		}
		return f.panicsIn(e.X)
	case *ast.IndexExpr:
		if arrayOf(f.typeOf(e.X)) != nil && f.isConstant(e.Index) {
			return f.panicsIn(e.X)
		}
		return nil, true
	}
	return nil, false
}

// assign gives each target its value, or its part of the one value.
func (f *function) assign(pos token.Pos, targets []target, values []*expression, together bool) {
	if len(targets) == 1 {
		f.assignOne(pos, targets[0], values[0])
		return
	}
	var parts []*expression
	if len(values) == 1 {
		parts = items(values[0], values[0].t.(*types.Tuple))
	} else {
		parts = values
		for i, to := range targets {
			if to == (target{}) {
				values[i] = values[i].exactly()
			} else {
				values[i] = f.assignable(values[i], f.typeOfTarget(to))
			}
		}
	}
	// C# must not convert a part, or store it by a call. Such a target, and those after it, are assigned afterwards.
	left, later := make([]string, len(targets)), map[int]*expression{}
	for i, to := range targets {
		switch part := parts[i]; {
		case to == (target{}):
			left[i] = "_"
		case to.variable != nil && !f.isBoxed(to.variable) && f.isStoredAlike(part.t, f.typeOfTarget(to)):
			left[i] = f.declaration(to.variable, part)
		case together && len(later) == 0 && to.place != nil && f.isStoredAlike(part.t, to.place.t) && to.place.store == nil && f.assignment(to.place, part) == to.place.text+" = "+part.text:
			left[i] = to.place.text
		default:
			later[i] = inLocal(part.t, f.temporary("value"))
			left[i] = f.typeName(part.t) + " " + later[i].text
		}
	}
	f.write(pos, "%s = %s;", deconstruction(left), tupleOf(values))
	for i, to := range targets {
		if later[i] != nil {
			f.assignOne(pos, to, later[i])
		}
	}
}

// declaration is a variable as one of several that a statement assigns.
func (f *function) declaration(variable *types.Var, value *expression) string {
	f.wordPointers[variable] = value.asWords && isPointer(value.t)
	name, isNew := f.nameVariable(variable)
	switch {
	case !isNew:
		return name
	case value.loose != "":
		return f.typeName(value.t) + " " + name
	}
	return "var " + name
}

func deconstruction(left []string) string {
	names, declares := make([]string, len(left)), false
	for i, text := range left {
		name, inferred := strings.CutPrefix(text, "var ")
		if names[i], declares = name, declares || inferred; !inferred && text != "_" {
			return call("", left...)
		}
	}
	if declares {
		return call("var ", names...)
	}
	return call("", left...)
}

func (f *function) assignOne(pos token.Pos, to target, value *expression) {
	switch {
	case to.variable != nil:
		f.declare(pos, to.variable, value)
	case to.place != nil && to.place.inLocal && to.place.text == value.text && token.IsIdentifier(value.text):
	case to.place != nil:
		f.write(pos, "%s;", f.assignment(to.place, f.assignable(value, to.place.t)))
	default:
		f.write(pos, "_ = %s;", value.exact())
	}
}

func (f *function) assignment(place, value *expression) string {
	if place.store != nil {
		return place.store(value.text)
	}
	if array := arrayOf(place.t); array != nil && array.Len() > 1 && !place.inLocal && !value.fresh {
		return call("Go.Assign", "ref "+place.text, value.text)
	}
	return place.text + " = " + value.text
}

// writeUpdate writes "left op= right", or with no right, left++ or left--.
func (f *function) writeUpdate(left ast.Expr, op token.Token, right ast.Expr) {
	pos := left.Pos()
	f.order(pos, func(o *ordering) {
		o.visit(left)
		_, mayPanic := f.panicsIn(left)
		o.hasRead = o.hasRead || mayPanic
		o.visit(right)
	})
	place := f.place(left, func(operand *expression) *expression {
		if operand.repeatable || f.updatesInPlace(left, op, right) {
			return operand
		}
		return f.kept(pos, "operand", operand)
	})
	inPlace := (place.store == nil || place.settable) && f.updatesInPlace(left, op, right)
	switch {
	case inPlace && right == nil:
		f.write(pos, "%s%s%[2]s;", place.text, op)
	case inPlace && isShift(op):
		f.write(pos, "%s %s= %s;", place.text, op, f.smallCount(right))
	case inPlace:
		f.write(pos, "%s %s= %s;", place.text, op, f.expression(right).text)
	case right == nil:
		f.write(pos, "%s;", f.assignment(place, f.arithmetic(op, place, f.one(place.t), nil)))
	case isShift(op):
		f.write(pos, "%s;", f.assignment(place, f.shift(op, place, right)))
	default:
		f.write(pos, "%s;", f.assignment(place, f.arithmetic(op, place, f.expression(right), right)))
	}
}

// updatesInPlace reports whether C#'s compound assignment does as Go's.
func (f *function) updatesInPlace(left ast.Expr, op token.Token, right ast.Expr) bool {
	t := f.typeOf(left)
	if index, ok := ast.Unparen(left).(*ast.IndexExpr); ok && mapOf(f.typeOf(index.X)) != nil && !f.isSettable(index) || f.mayBeWords() && f.localVariable(left) == nil {
		return false
	}
	switch op {
	case token.SHL, token.SHR:
		return f.isSmallCount(t, right)
	case token.QUO, token.REM:
		return !isInteger(t) || f.isSafeDivisor(right)
	}
	return op != token.AND_NOT && (right != nil || !hasInfo(t, types.IsComplex))
}
