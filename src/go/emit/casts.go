package emit

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// recast gives a struct the C# type of another with the same fields.
func (f *function) recast(e *expression, from, to types.Type) *expression {
	if f.typeName(from) == f.typeName(to) {
		return e
	}
	return primary("Go.Cast<%s, %s>(%s)", f.typeName(from), f.typeName(to), e.text)
}

func (f *function) changeType(change *ssa.ChangeType) *expression {
	from, to := change.X.Type(), change.Type()
	if isPointer(from) {
		from, to = elementOf(from), elementOf(to)
	}
	if fields := structOf(from); fields != nil && fields.NumFields() > maxCarrierFields && hasOwnStruct(from) != hasOwnStruct(to) {
		return f.unsupported(change, fmt.Sprintf("a conversion between a declared and an unnamed struct of more than %d fields", maxCarrierFields))
	}
	if overlapsMarkers(from) != overlapsMarkers(to) {
		return f.unsupported(change, "a conversion between a declared and an unnamed struct of numbers with a blank field of size zero")
	}
	return f.recast(f.same(change.X), change.X.Type(), change.Type())
}

func (f *function) convert(result *ssa.Convert, x ssa.Value) *expression {
	from, to := x.Type(), result.Type()
	switch {
	case isUnsafePointer(from) || isUnsafePointer(to):
		return f.convertUnsafely(result)
	case isString(from) && !isString(to) || isString(to) && !isString(from):
		if f.onlyLooksAt(result) {
			return primary("Go.View(%s)", f.text(x)).at(readsMemory)
		}
		return f.convertText(x, to).promptly()
	case f.typeName(from) == f.typeName(to):
		return f.same(x)
	case isFloat(from) && isInteger(to):
		return f.truncate(x, to)
	}
	return f.cast(to, f.variable(x))
}

// truncate follows Go on amd64, which goes through the narrowest signed type that holds the result.
func (f *function) truncate(x ssa.Value, to types.Type) *expression {
	switch f.typeName(to) {
	case "ulong":
		return primary("Go.ToUint64(%s)", f.text(x))
	case "long":
		return primary("Go.ToInt64(%s)", f.text(x))
	case "uint":
		return compound("(uint)Go.ToInt64(%s)", f.text(x))
	}
	return f.narrowed(to, primary("Go.ToInt32(%s)", f.text(x)))
}

// onlyLooksAt reports whether string(bytes) is compared or looked up and then dropped, so that it needs no copy.
func (f *function) onlyLooksAt(text *ssa.Convert) bool {
	if !isSlice(text.X.Type()) || sizeOf(elementOf(text.X.Type())) != 1 || len(f.users[text]) != 1 {
		return false
	}
	user, instructions := f.users[text][0], f.instructions[f.blockOf[text]]
	for _, next := range instructions[slices.Index(instructions, ssa.Instruction(text))+1:] {
		switch next := next.(type) {
		case *ssa.BinOp:
			if next == user {
				return next.Op != token.ADD
			}
		case *ssa.Lookup:
			return next == user
		case *ssa.Convert, *ssa.Slice, *ssa.FieldAddr, *ssa.IndexAddr:
		default:
			if _, ok := isLoad(next); !ok {
				return false
			}
		}
	}
	return false
}

func (f *function) convertText(x ssa.Value, to types.Type) *expression {
	from := x.Type()
	switch text, constant := constantString(x); {
	case isInteger(from):
		return primary("Go.FromRune(%s)", f.offset(x))
	case isSlice(from) && sizeOf(elementOf(from)) == 1:
		return primary("Go.FromBytes(%s)", f.text(x)).at(readsMemory)
	case isSlice(from):
		return primary("Go.FromRunes(%s)", f.text(x)).at(readsMemory)
	case sizeOf(elementOf(to)) != 1:
		return primary("Go.Runes(%s)", f.text(x))
	case constant:
		return primary("Go.Bytes(%s)", bytesConstant(text))
	}
	return primary("Go.Bytes(%s)", f.text(x))
}

// firstFieldDistance is how far a pointer moves between a struct and its first field, either way, or empty
// for other types. Go gives the two one address, but the CLR may put another field first.
func (c *conversion) firstFieldDistance(from, to types.Type) string {
	if offsets := c.offsetsToFirst(from, to); offsets != nil {
		return strings.Join(offsets, " + ")
	}
	if offsets := c.offsetsToFirst(to, from); offsets != nil {
		return "-" + strings.Join(offsets, " - ")
	}
	return ""
}

func (c *conversion) offsetsToFirst(whole, part types.Type) []string {
	var outers []types.Type
	for !types.Identical(whole, part) {
		if structOf(whole) == nil || structOf(whole).NumFields() == 0 {
			return nil
		}
		outers, whole = append(outers, whole), structOf(whole).Field(0).Type()
	}
	var offsets []string
	for _, outer := range outers {
		offsets = append(offsets, c.descriptor(outer)+".FieldOffsets[0]")
	}
	return offsets
}

// canView reports whether a variable of one type can be read as another, with the meaning that it has in Go.
func (c *conversion) canView(actual, view types.Type) bool {
	return liesAsInGo(actual) && liesAsInGo(view) || isSlice(actual) && isString(view) ||
		c.startsWith(actual, view) || c.startsWith(view, actual)
}

// startsWith reports whether whole is laid out as part, or has it first where the CLR has no choice of order.
func (c *conversion) startsWith(whole, part types.Type) bool {
	if c.layout(whole) == c.layout(part) {
		return true
	}
	if array := arrayOf(whole); array != nil {
		other := arrayOf(part)
		return c.startsWith(array.Elem(), part) || other != nil && c.layout(array.Elem()) == c.layout(other.Elem())
	}
	fields := structOf(whole)
	return fields != nil && fields.NumFields() == 1 && c.startsWith(fields.Field(0).Type(), part)
}

func (c *conversion) layout(t types.Type) string {
	if array := arrayOf(t); array != nil {
		return fmt.Sprintf("[%d]%s", array.Len(), c.layout(array.Elem()))
	}
	if fields := structOf(t); fields != nil {
		var parts []string
		if overlapsMarkers(t) {
			parts = append(parts, "explicit")
		}
		for field := range fields.Fields() {
			parts = append(parts, c.layout(field.Type()))
		}
		return call("", parts...)
	}
	if hasInfo(t, types.IsInteger|types.IsFloat|types.IsBoolean) {
		return fmt.Sprint(sizeOf(t))
	}
	return c.typeName(t)
}
