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
