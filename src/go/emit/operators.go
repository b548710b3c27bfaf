package emit

import (
	"fmt"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// narrowed undoes C#'s widening of small integers to int.
func (f *function) narrowed(t types.Type, e *expression) *expression {
	if isInteger(t) && sizeOf(t) < 4 {
		return f.cast(t, e)
	}
	return e
}

func (f *function) cast(t types.Type, e *expression) *expression {
	return compound("(%s)%s", f.typeName(t), e.operand())
}

// variable is a value as C# will not fold it: its compiler rejects overflow among constants.
func (f *function) variable(value ssa.Value) *expression {
	if e := f.use(value); e.numbers != nil {
		return primary("Go.Variable(%s)", e.text)
	}
	return f.use(value)
}

func (f *function) negation(operation *ssa.UnOp) *expression {
	t, x := operation.Type(), f.variable(operation.X).operand()
	switch {
	case operation.Op == token.XOR:
		return f.narrowed(t, compound("~%s", x))
	case isUnsigned(t):
		return f.narrowed(t, compound("0 - %s", x))
	}
	return f.narrowed(t, compound("-%s", x))
}

func (f *function) binary(operation *ssa.BinOp) *expression {
	t, x, y := operation.Type(), f.operand(operation.X), f.operand(operation.Y)
	if f.use(operation.Y).numbers != nil {
		x = f.variable(operation.X).operand()
	}
	switch operation.Op {
	case token.EQL, token.NEQ:
		return f.equality(operation)
	case token.LSS:
		return primary("(%s < %s)", x, y) // bare, it could start a list of type arguments
	case token.LEQ, token.GTR, token.GEQ:
		return compound("%s %s %s", x, operation.Op, y)
	case token.SHL, token.SHR:
		return f.shift(operation, x)
	case token.AND_NOT:
		return f.narrowed(t, compound("%s & ~%s", x, y))
	case token.QUO, token.REM:
		if isInteger(t) {
			return f.division(operation, x)
		}
	}
	return f.narrowed(t, compound("%s %s %s", x, operation.Op, y))
}

func (f *function) division(operation *ssa.BinOp, x string) *expression {
	t := operation.Type()
	if divisor, ok := constantInteger(operation.Y); ok && divisor != 0 && int64(divisor) != -1 {
		return f.narrowed(t, compound("%s %s %s", x, operation.Op, f.operand(operation.Y)))
	}
	y := f.variable(operation.Y)
	if isUnsigned(t) || sizeOf(t) < 4 {
		return f.narrowed(t, compound("%s %s %s", x, operation.Op, y.operand())).at(mayPanic)
	}
	name := map[token.Token]string{token.QUO: "Go.Div", token.REM: "Go.Rem"}[operation.Op]
	return primary("%s(%s, %s)", name, x, y.text).at(mayPanic)
}

// C# masks a shift's count, so only a count known to be small uses its operators.
func (f *function) shift(operation *ssa.BinOp, x string) *expression {
	t := operation.Type()
	width := uint64(8 * sizeOf(t))
	if count, ok := constantInteger(operation.Y); ok && count < width {
		return f.narrowed(t, compound("%s %s %d", x, operation.Op, count))
	}
	if masked, ok := operation.Y.(*ssa.BinOp); ok && masked.Op == token.AND {
		if mask, ok := constantInteger(masked.Y); ok && mask < width {
			return f.narrowed(t, compound("%s %s (int)%s", x, operation.Op, f.operand(masked)))
		}
	}
	count, timing := f.text(operation.Y), anytime
	if !isUnsigned(operation.Y.Type()) {
		count, timing = call("Go.Count", count), mayPanic
	}
	e := primary("%s(%s, %s)", map[token.Token]string{token.SHL: "Go.Shl", token.SHR: "Go.Shr"}[operation.Op], x, count)
	if width < 64 {
		e = f.cast(t, e)
	}
	return e.at(timing)
}

func isNil(value ssa.Value) bool {
	constant, ok := value.(*ssa.Const)
	return ok && (constant.IsNil() || constant.Type() == types.Typ[types.UntypedNil])
}

func (f *function) equality(operation *ssa.BinOp) *expression {
	x, y := operation.X, operation.Y
	if _, constant := x.(*ssa.Const); constant {
		x, y = y, x
	}
	t := x.Type()
	if isNil(x) && isNil(y) {
		return primary("Go.Variable(%t)", operation.Op == token.EQL)
	}
	var equal *expression
	switch text, isText := constantString(y); {
	case isNil(y) && !isClass(t):
		equal = primary("%s.IsNil", f.operand(x))
	case isText && text == "":
		return compound("%s.Length %s 0", f.operand(x), operation.Op)
	case isText:
		equal = primary("%s.Is(%s)", f.operand(x), bytesConstant(text))
	case isNil(y):
		return compound("(object)%s %s null", f.operand(x), operation.Op)
	case isUnsafePointer(t) && f.assumesGoLayout():
		equal = primary("GoUnsafe.Equal(%s, %s)", f.text(x), f.text(y))
	case structOf(t) == nil && arrayOf(t) == nil:
		return compound("%s %s %s", f.operand(x), operation.Op, f.operand(y)).at(comparisonTiming(t))
	default:
		equal = primary("%s", f.equal(t, f.operand(x), f.recast(f.use(y), y.Type(), t).operand())).at(comparisonTiming(t))
	}
	if operation.Op == token.NEQ {
		return compound("!%s", equal.text).at(equal.timing)
	}
	return equal
}

func comparisonTiming(t types.Type) timing {
	if contains(t, types.IsInterface) {
		return mayPanic
	}
	return anytime
}

// equal compares two values of a type.
func (c *conversion) equal(t types.Type, x, y string) string {
	if sizeOf(t) > maxArrayElementBytes/4 {
		return call(c.descriptor(t)+".EqualLarge", x, y)
	}
	if arrayOf(t) != nil {
		return call(c.descriptor(t)+".Equal", x, y)
	}
	fields := structOf(t)
	if fields == nil {
		return x + " == " + y
	}
	name, fresh := c.shared.member("equal "+c.identity(t), hintFrom("equal "+goText(t, c.own[0].Types)))
	if fresh != "" {
		conditions := []string{"true"}
		for i := range fields.NumFields() {
			if field := fields.Field(i); field.Name() != "_" {
				conditions = append(conditions, c.equal(field.Type(), "x."+fieldName(t, i), "y."+fieldName(t, i)))
			}
		}
		fmt.Fprintf(&c.shared.text, "    internal static bool %s(%[2]s x, %[2]s y) => %s;\n",
			fresh, c.typeName(t), strings.Join(conditions[min(1, len(conditions)-1):], " && "))
	}
	return call(name, x, y)
}
