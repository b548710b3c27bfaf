package emit

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A ranging is a range statement that is being written.
type ranging struct {
	*function
	*ast.RangeStmt
	loop     *breakable
	left     []ast.Expr
	arrivals []func()
	assigned []*expression // for a loop that assigns its targets, and does not declare them
	declares bool
}

func (f *function) writeRange(s *ast.RangeStmt) {
	r := &ranging{function: f, RangeStmt: s, loop: &breakable{statement: s}, left: []ast.Expr{s.Key, s.Value}, declares: s.Tok == token.DEFINE}
	t := f.typeOf(s.X)
	if isFunction(t) {
		r.writeCall(t.Underlying().(*types.Signature))
		return
	}
	array := arrayOf(t)
	if isPointer(t) {
		array = arrayOf(elementOf(t))
	}
	if array != nil && isBlank(s.Value) && !f.callsOrReceives(s.X) {
		f.writeLoop(r.loop, func() { r.writeCount(f.number(array.Len(), intType), true) })
		return
	}
	f.orderAll(s.Pos(), s.X)
	over := f.expression(s.X)
	if array == nil && !isEmptySlice(t) {
		over = f.opened(over)
	}
	f.writeLoop(r.loop, func() {
		switch {
		case isInteger(t):
			r.writeCount(over, f.isFixed(s.X))
		case isString(t):
			r.writeForeach(over.operand()+".Runes", intType, types.Typ[types.Rune])
		case mapOf(t) != nil:
			r.writeForeach(over.operand(), mapOf(t).Key(), elementOf(t))
		case array != nil || isEmptySlice(t):
			r.writeIndexed(over)
		case isSlice(t) && isBlank(s.Value):
			r.writeCount(primary(intType, "%s.Len", over.operand()), f.isFixed(s.X))
		case isSlice(t) && isBlank(s.Key):
			r.left = r.left[1:]
			r.writeForeach(over.operand(), elementOf(t))
		case isSlice(t):
			r.writeForeach(over.operand()+".Indexed", intType, elementOf(t))
		default:
			r.writeForeach(over.operand(), elementOf(t))
		}
	})
}

func (f *function) callsOrReceives(e ast.Expr) bool {
	return frameHas(e, func(node ast.Node) bool {
		call, calls := node.(*ast.CallExpr)
		operation, operates := node.(*ast.UnaryExpr)
		return calls && !f.info.Types[call.Fun].IsType() && !f.isConstant(call) || operates && operation.Op == token.ARROW
	})
}

// shareVariables declares the variables before the loop, if one is shared and the language has one for all iterations.
func (r *ranging) shareVariables() {
	if variables := r.definedBy(r.RangeStmt); r.declares && !r.hasOwnVariables(r.RangeStmt) && slices.ContainsFunc(variables, r.isShared) {
		for _, variable := range variables {
			r.declare(r.Pos(), variable, nil)
		}
		r.declares = false
	}
}

// name names the C# variable that has target i's value in each iteration. Unless it is renewed, closures cannot share it.
func (r *ranging) name(i int, t types.Type, renewed bool) string {
	if isBlank(r.left[i]) {
		return "_"
	}
	if !r.declares {
		value := inLocal(t, r.helperName([]string{"key", "item"}[i]))
		r.assigned = append(r.assigned, value)
		return value.text
	}
	variable := r.definedAt(r.left[i])
	u := r.usageOf(variable)
	// C# would copy a foreach variable's array each time that it is indexed.
	copied := u.changed || r.isBoxed(variable) || u.captured && !renewed || contains(t, func(part types.Type) bool { return arrayOf(part) != nil })
	name, arrive := r.receive(r.Pos(), variable, copied)
	r.arrivals = append(r.arrivals, arrive)
	return name
}

func (r *ranging) startIteration() {
	for _, arrive := range r.arrivals {
		arrive()
	}
	if r.assigned == nil {
		return
	}
	left := slices.DeleteFunc(slices.Clone(r.left), isBlank)
	if r.Tok == token.ASSIGN {
		r.assignReceived(r.Pos(), left, r.assigned)
		return
	}
	for i, name := range left {
		r.assignOne(r.Pos(), target{place: r.locals[r.definedAt(name)]}, r.assigned[i])
	}
}

// assignReceived assigns values that are at hand already.
func (f *function) assignReceived(pos token.Pos, left []ast.Expr, values []*expression) {
	f.order(pos, func(o *ordering) {
		for _, e := range left {
			o.visitAddress(e, true)
		}
	})
	together := len(left) == 1 || f.canAssignTogether(left, nil)
	f.assign(pos, f.targets(left, !together), values, together)
}

func (r *ranging) writeForeach(source string, parts ...types.Type) {
	r.shareVariables()
	names := make([]string, len(parts))
	for i, t := range parts {
		names[i] = r.name(i, t, true)
	}
	if len(names) == 1 && names[0] == "_" || len(names) == 2 && names[0] == "_" && names[1] == "_" {
		names = []string{r.helperName("unused")}
	}
	r.write(r.Pos(), "foreach (var %s in %s)", tuple(names), source)
	r.writeLoopBody(r.loop, r.Body, r.startIteration, nil)
}

// writeCount counts from zero to a limit, which is read once.
func (r *ranging) writeCount(limit *expression, isFixed bool) {
	t := types.Default(limit.t)
	if r.Key != nil && !isBlank(r.Key) && isInteger(r.typeOf(r.Key)) {
		t = r.typeOf(r.Key)
	}
	r.writeCounter(t, limit, isFixed)
	r.writeLoopBody(r.loop, r.Body, r.startIteration, nil)
}

func (r *ranging) writeCounter(t types.Type, limit *expression, isFixed bool) *expression {
	r.shareVariables()
	counter := r.name(0, t, false)
	if counter == "_" {
		counter = r.helperName("i")
	}
	first, end := "", limit.within(shiftLevel)
	if !isFixed {
		end = r.helperName("count")
		first = fmt.Sprintf(", %s = %s", end, limit.text)
	}
	r.write(r.Pos(), "for (%s %s = 0%s; %[2]s < %[4]s; %[2]s++)", r.typeName(t), counter, first, end)
	return inLocal(t, counter)
}

// writeIndexed ranges over a copy of an array, a pointer to one, or a slice of empty elements.
func (r *ranging) writeIndexed(over *expression) {
	if !r.isFixed(r.X) {
		over = r.kept(r.Pos(), nameFor(r.X), over)
	}
	counter := r.writeCounter(intType, r.lengthOf("len", over), true)
	if !isBlank(r.Value) {
		element := r.element(over, counter)
		if r.declares {
			r.arrivals = append(r.arrivals, func() { r.declare(r.Pos(), r.definedAt(r.Value), element) })
		} else {
			r.assigned = append(r.assigned, element)
		}
	}
	r.writeLoopBody(r.loop, r.Body, r.startIteration, nil)
}

// writeCall ranges over a function, which gets the loop's body as a lambda.
func (r *ranging) writeCall(iterator *types.Signature) {
	pos, yield := r.Pos(), iterator.Params().At(0).Type().Underlying().(*types.Signature)
	r.orderAll(pos, r.X)
	callee := r.callee(r.X, r.expression(r.X))
	r.loop.isLoop, r.loop.state = true, r.helperName("loop")
	r.write(pos, "var %s = new GoRange();", r.loop.state)
	parameters := make([]string, yield.Params().Len())
	lines, _ := r.scoped(func() {
		r.scope.lambda = true
		for i, t := range typesOf(yield.Params()) {
			name := r.name(i, t, true)
			if name == "_" {
				name = r.helperName(fmt.Sprint("arg", i))
			}
			parameters[i] = r.typeName(t) + " " + name
		}
		r.write(pos, "%s.Enter();", r.loop.state)
		r.withLender(r.Body, func() {
			r.startIteration()
			r.enclosed(r.loop, func() { r.writeBlock(r.Body) })
		})
		r.write(r.Body.Rbrace, "return %s.Continue();", r.loop.state)
	})
	attributes := r.attributes(r.closureNames[r.RangeStmt], r.RangeStmt, r.Body)
	r.write(pos, "%s(%s);", callee, r.lambdaValue(r.RangeStmt, yield, attributes, strings.Join(parameters, ", "), "\n"+braces(lines, r.Body.Rbrace)).text)
	r.write(r.Body.Rbrace, "%s.End();", r.loop.state)
	for i, exit := range r.loop.exits {
		r.write(r.Body.Rbrace, "if (%s.Exit == %d)", r.loop.state, i+1)
		r.writeBraced(token.NoPos, exit)
	}
}
