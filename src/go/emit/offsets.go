package emit

import (
	"fmt"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// Go code reaches a field by adding its offset to the struct's address. Where the CLR lays the struct out
// differently, the offset can still be translated if one expression shows both the struct and the field's type.

// fieldAtOffset describes (*view)(unsafe.Pointer(uintptr(unsafe.Pointer(p)) + offset)), or the same with unsafe.Add.
// moved is the sum, and base its first operand.
func fieldAtOffset(moved, base ssa.Value) (whole, view types.Type, ok bool) {
	if sum, isBinary := moved.(*ssa.BinOp); isBinary && sum.Op != token.ADD || isArithmetic(base) {
		return nil, nil, false
	}
	origin := pointerBehind(base)
	if origin == nil || structOf(elementOf(origin.Type())) == nil || liesAsInGo(elementOf(origin.Type())) {
		return nil, nil, false
	}
	for len(*moved.Referrers()) == 1 {
		next, converts := (*moved.Referrers())[0].(*ssa.Convert)
		if !converts || isInteger(next.Type()) {
			break
		}
		if isPointer(next.Type()) {
			return elementOf(origin.Type()), elementOf(next.Type()), true
		}
		moved = next
	}
	return nil, nil, false
}

func reachesField(value ssa.Value) bool {
	sum, ok := value.(*ssa.BinOp)
	if ok {
		_, _, ok = fieldAtOffset(sum, sum.X)
	}
	return ok
}

// storedOffset is C# for where the CLR keeps the field of whole that Go keeps at offset, if it can be read as view.
func (f *function) storedOffset(whole, view types.Type, offset ssa.Value) string {
	var arms strings.Builder
	listed := map[int64]bool{}
	var list func(outer types.Type, goStart int64, storedStart string)
	list = func(outer types.Type, goStart int64, storedStart string) {
		for i := range structOf(outer).NumFields() {
			field, goOffset := structOf(outer).Field(i).Type(), goStart+partOffset(outer, i)
			stored := fmt.Sprintf("%s%s.FieldOffsets[%d]", storedStart, f.descriptor(outer), i)
			if f.layout(field) == f.layout(view) && !listed[goOffset] {
				listed[goOffset] = true
				fmt.Fprintf(&arms, "%d => %s, ", goOffset, stored)
			} else if structOf(field) != nil {
				list(field, goOffset, stored+" + ")
			}
		}
	}
	list(whole, 0, "")
	reason := fmt.Sprintf("arithmetic on a pointer to %s that reaches no field like %s", goText(whole, nil), goText(view, nil))
	return fmt.Sprintf("(Go.Variable<long>(%s) switch { %s_ => Go.Unsupported<int>(%s) })", f.index(offset), &arms, quote(reason))
}

// reflectedBase recognises an offset that is added to the address in a reflect.Value, whose type is known only
// at run time. It returns the call that gives the address, and the offset.
func reflectedBase(moved any) (address *ssa.Call, offset ssa.Value) {
	var base ssa.Value
	switch moved := moved.(type) {
	case *ssa.BinOp:
		if moved.Op == token.ADD {
			base, offset = moved.X, moved.Y
		}
	case *ssa.Call:
		if builtin, ok := moved.Call.Value.(*ssa.Builtin); ok && builtin.Name() == "Add" {
			base, offset = moved.Call.Args[0], moved.Call.Args[1]
		}
	}
	for converted, ok := base.(*ssa.Convert); ok; converted, ok = base.(*ssa.Convert) {
		base = converted.X
	}
	if address, ok := base.(*ssa.Call); ok && address.Call.StaticCallee() != nil {
		switch address.Call.StaticCallee().String() {
		case "(reflect.Value).UnsafeAddr", "(reflect.Value).Pointer", "(reflect.Value).UnsafePointer":
			return address, offset
		}
	}
	return nil, nil
}

// reflectedOffset asks reflect's overlay to translate the offset.
func (f *function) reflectedOffset(address *ssa.Call, offset ssa.Value) string {
	method := address.Call.StaticCallee()
	return fmt.Sprintf("%s(%s, %t, %s)", qualified(method.Object().Pkg(), f.class, "storedOffsetFrom"),
		f.text(address.Call.Args[0]), method.Name() != "UnsafeAddr", f.index(offset))
}

// readsStringAsBytes recognises *(*[]byte)(unsafe.Pointer(&header)), where header is a string, or a string
// and a capacity. It returns C# for a pointer to such a slice, or nothing.
func (f *function) readsStringAsBytes(cast *ssa.Convert, header types.Type) string {
	view := elementOf(cast.Type())
	if !isSlice(view) || sizeOf(elementOf(view)) != 1 || len(f.users[cast]) != 1 {
		return ""
	}
	if _, reads := isLoad(f.users[cast][0]); !reads {
		return ""
	}
	field := ""
	if fields := structOf(header); fields != nil && fields.NumFields() == 2 && hasInfo(fields.Field(1).Type(), types.IsInteger) {
		field = "." + fieldName(header, 0)
		if !isString(fields.Field(0).Type()) {
			return ""
		}
	} else if !isString(header) {
		return ""
	}
	return fmt.Sprintf("Go.New(Go.View(%s.As<%s>()%s))", f.operand(cast.X), f.typeName(header), field)
}
