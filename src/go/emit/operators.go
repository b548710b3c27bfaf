package emit

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

var levels = map[token.Token]precedence{
	token.LOR: orLevel, token.LAND: andLevel, token.OR: bitOrLevel, token.XOR: bitXorLevel, token.AND: bitAndLevel,
	token.EQL: equalityLevel, token.NEQ: equalityLevel,
	token.LSS: relationLevel, token.LEQ: relationLevel, token.GTR: relationLevel, token.GEQ: relationLevel,
	token.SHL: shiftLevel, token.SHR: shiftLevel, token.ADD: sumLevel, token.SUB: sumLevel,
	token.MUL: productLevel, token.QUO: productLevel, token.REM: productLevel,
}

func isShift(op token.Token) bool { return op == token.SHL || op == token.SHR }

// infix has more parentheses than C# needs where few remember the precedence: with bits' operators, and && within ||.
func infix(t types.Type, x *expression, op token.Token, lead string, y *expression) *expression {
	level := levels[op]
	left, right := x.within(level), y.within(level+1)
	if level == shiftLevel || level >= bitOrLevel && level <= bitAndLevel {
		if right = y.within(unaryLevel); x.level != level {
			left = x.within(unaryLevel)
		}
	} else if level == equalityLevel || level == relationLevel {
		left, right = x.within(sumLevel), y.within(sumLevel)
	} else if level == andLevel {
		right = y.within(level)
	} else if level == orLevel {
		if right = y.within(bitOrLevel); x.level != level {
			left = x.within(bitOrLevel)
		}
	}
	if lead == "" {
		lead = " "
	} else {
		lead, right = indented(lead), indented(right)
	}
	e := at(level, t, "%s %s%s%s", left, op, lead, right)
	e.repeatable = x.repeatable && y.repeatable
	return e
}

func (f *function) binary(e *ast.BinaryExpr) *expression {
	t := f.typeOf(e)
	if e.Op == token.LAND || e.Op == token.LOR {
		x, lead := f.condition(e.X), f.lead(e.OpPos, e.Y.Pos())
		var y *expression
		f.perhaps(func() { y = f.condition(e.Y) })
		return infix(t, x, e.Op, lead, y)
	}
	if isShift(e.Op) {
		if f.isConstant(e.X) {
			return f.shift(e.Op, f.constant(e.X, t), e.Y)
		}
		return f.shift(e.Op, f.expression(e.X), e.Y)
	}
	compares := levels[e.Op] == equalityLevel || levels[e.Op] == relationLevel
	x, lead := f.lookedAt(e.X, compares && !f.hasEffect(e.Y)), f.lead(e.OpPos, e.Y.Pos())
	y := *f.lookedAt(e.Y, compares)
	switch y.lead = lead; levels[e.Op] {
	case equalityLevel:
		return f.equality(e.Op, x, &y).as(t)
	case relationLevel:
		return operation(t, x, e.Op, &y)
	}
	return f.arithmetic(e.Op, x.as(t), &y, e.Y)
}

// operation applies an operator that means the same in C#.
func operation(t types.Type, x *expression, op token.Token, y *expression) *expression {
	if x.loose != "" && y.loose != "" || x.constant && y.constant {
		x = x.variable().exactly()
	}
	return infix(t, x.wide(), op, y.lead, y.wide())
}

// narrowed undoes C#'s widening of small integers to int. If the result fits anyway, an operator can do without.
func (f *function) narrowed(e *expression, fits bool) *expression {
	if !isInteger(e.t) || sizeOf(e.t) >= 4 {
		return e
	}
	narrow := f.cast(e.t, e)
	if fits {
		narrow.widened = e
	}
	return narrow
}

func (f *function) cast(t types.Type, e *expression) *expression {
	result := prefixed(t, "("+f.typeName(t)+")", e)
	result.repeatable = e.repeatable
	return result
}

func (f *function) negation(op token.Token, x *expression) *expression {
	switch x = x.variable(); {
	case op == token.ADD:
		return x
	case op == token.XOR:
		return f.narrowed(prefixed(x.t, "~", x), false)
	case isUnsigned(x.t):
		return f.narrowed(at(sumLevel, x.t, "0 - %s", x.within(productLevel)), false)
	}
	return f.narrowed(prefixed(x.t, "-", x), false)
}

// arithmetic applies any operator but a shift or comparison. divisor is y's syntax, if it has any.
func (f *function) arithmetic(op token.Token, x, y *expression, divisor ast.Expr) *expression {
	t := x.t
	switch {
	case op == token.AND_NOT:
		mask := y.exactly().wide()
		complement := prefixed(t, "~", mask)
		complement.constant, complement.repeatable = y.constant, y.repeatable
		return f.narrowed(operation(t, x, token.AND, complement), true)
	case op != token.QUO && op != token.REM || !isInteger(t):
		return f.narrowed(operation(t, x, op, y), op == token.AND || op == token.OR || op == token.XOR)
	case f.isSafeDivisor(divisor):
		return f.narrowed(operation(t, x, op, y), true)
	case isUnsigned(t) || sizeOf(t) < 4:
		return f.narrowed(operation(t, x, op, y.variable()), isUnsigned(t))
	}
	return called(t, map[token.Token]string{token.QUO: "Go.Div", token.REM: "Go.Rem"}[op], x.exact(), y.exact())
}

// isSafeDivisor reports whether C#'s division can neither overflow nor be rejected.
func (f *function) isSafeDivisor(e ast.Expr) bool {
	return f.isConstant(e) && f.bitsOf(e) != 0 && int64(f.bitsOf(e)) != -1
}

func (f *function) bitsOf(e ast.Expr) uint64 { return integerBits(f.info.Types[e].Value) }

// C# masks a shift's count, so only a count known to be small uses its operators.
func (f *function) isSmallCount(t types.Type, count ast.Expr) bool {
	if masked, ok := ast.Unparen(count).(*ast.BinaryExpr); ok && masked.Op == token.AND && !f.isConstant(count) {
		count = masked.Y
	}
	return f.isConstant(count) && f.bitsOf(count) < uint64(8*sizeOf(t))
}

func (f *function) smallCount(count ast.Expr) string {
	if f.isConstant(count) {
		return f.constant(count, types.Typ[types.Int32]).within(unaryLevel)
	}
	return f.cast(types.Typ[types.Int32], f.expression(count).wide().variable()).text
}

func (f *function) shift(op token.Token, x *expression, count ast.Expr) *expression {
	t := x.t
	if f.isSmallCount(t, count) {
		if f.isConstant(count) {
			x = x.variable()
		}
		amount := at(unaryLevel, nil, "%s", f.smallCount(count))
		amount.repeatable = f.isConstant(count)
		return f.narrowed(infix(t, x.exactly().wide(), op, "", amount), op == token.SHR)
	}
	var amount string
	if f.isConstant(count) {
		amount = f.constant(count, types.Typ[types.Uint64]).text
	} else if value := f.expression(count); isUnsigned(value.t) {
		amount = value.text
	} else {
		amount = call("Go.Count", value.text)
	}
	e := called(t, map[token.Token]string{token.SHL: "Go.Shl", token.SHR: "Go.Shr"}[op], x.exact(), amount)
	if sizeOf(t) < 8 {
		return f.cast(t, e)
	}
	return e
}

func isNil(e *expression) bool { return e.t == types.Typ[types.UntypedNil] }

func (f *function) equality(op token.Token, x, y *expression) *expression {
	switch {
	case isNil(x):
		return f.equality(op, y, x)
	case isNil(y):
		return infix(boolType, x.exactly(), op, "", f.zero(x.t))
	case types.IsInterface(x.t) && !types.IsInterface(y.t):
		y = f.assignable(y, x.t).exactly()
	case !types.IsInterface(x.t) && types.IsInterface(y.t):
		x = f.assignable(x, y.t).exactly()
	case types.IsInterface(x.t) && !f.isStoredAlike(x.t, y.t):
		x, y = f.assignable(x, anyType).exactly(), f.assignable(y, anyType).exactly()
	case partsOf(x.t) != nil:
		y = f.assignable(y, x.t)
	}
	var equal *expression
	switch t := x.t; {
	case isUnsafePointer(t) && f.assumesGoLayout():
		equal = called(boolType, "GoUnsafe.Equal", x.text, y.text)
	case structOf(t) == nil && arrayOf(t) == nil:
		return operation(boolType, x, op, y)
	default:
		equal = primary(boolType, "%s", f.equal(t, x.exact(), f.assignable(y, t).exact()))
	}
	if op == token.NEQ {
		return negated(equal)
	}
	return equal
}

// equal compares two values of a type.
func (c *conversion) equal(t types.Type, x, y string) string {
	if sizeOf(t) > maxValueBytes {
		return call(c.descriptor(t)+".EqualLarge", x, y)
	}
	if arrayOf(t) != nil {
		return call(c.descriptor(t)+".Equal", x, y)
	}
	fields := structOf(t)
	if fields == nil {
		return x + " == " + y
	}
	name, fresh := c.shared.member("equal "+c.identity(t)+c.typeName(t), hintFrom("equal "+goText(t, c.own[0].Types)))
	if fresh != "" {
		conditions := []string{"true"}
		for i := range fields.NumFields() {
			if field := fields.Field(i); field.Name() != "_" {
				conditions = append(conditions, c.equal(field.Type(), "x."+c.fieldName(t, i), "y."+c.fieldName(t, i)))
			}
		}
		c.shared.add("internal static bool %s(%[2]s x, %[2]s y) => %s;", fresh, c.typeName(t), strings.Join(conditions[min(1, len(conditions)-1):], " && "))
	}
	return call(name, x, y)
}
