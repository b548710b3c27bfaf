package emit

import (
	"fmt"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// Unsafe code assumes Go's layout, so the runtime translates each step that the types at hand do not prove harmless.
// The library's overlays are written for the CLR's layout, and their pointers pass as they are.

func (f *function) assumesGoLayout() bool {
	pkg := f.sources[outermost(f.fn).Object().Pkg()]
	return !pkg.Overlaid || isInTestFile(pkg, f.fn.Pos())
}

func (f *function) convertUnsafely(result *ssa.Convert) *expression {
	from, to, x := result.X.Type(), result.Type(), f.text(result.X)
	switch {
	case isInteger(to) && f.assumesGoLayout():
		return primary("GoAddress.InGo(%s)", x)
	case isInteger(to):
		return primary("GoAddress.Of(%s)", x)
	case isInteger(from):
		return primary("GoAddress.ToPointer(%s)", x)
	case isPointer(from) && f.assumesGoLayout() && !f.isOnlyRecast(result):
		return primary("GoUnsafe.Pointer<%s>(%s)", f.elementName(result.X), x)
	case isPointer(to):
		return f.view(result)
	}
	return f.same(result.X)
}

// view is the conversion of an unsafe.Pointer to a typed one.
func (f *function) view(cast *ssa.Convert) *expression {
	target, origin := elementOf(cast.Type()), pointerBehind(cast.X)
	if f.isHarmless(cast) || f.assumesGoLayout() && f.isReadAsWords(cast) {
		return f.same(cast.X)
	}
	if f.goesOnlyToAtomics(cast) {
		return primary("GoUnsafe.ViewForAtomics<%s>(%s, %s)", f.typeName(target), f.text(cast.X), quote(goText(target, nil))).at(mayPanic)
	}
	if origin != nil && !f.canView(elementOf(origin.Type()), target) {
		if distance := f.firstFieldDistance(elementOf(origin.Type()), target); distance == "" {
			return f.unsupported(cast, fmt.Sprintf("an unsafe conversion from %s to %s, which the CLR lays out differently",
				goText(origin.Type(), nil), goText(cast.Type(), nil)))
		} else if !f.assumesGoLayout() {
			return primary("%s.Shifted(%s)", f.operand(cast.X), distance)
		}
	}
	if number, ok := cast.X.(*ssa.Convert); !f.assumesGoLayout() && !(ok && isInteger(number.X.Type())) {
		return f.same(cast.X)
	}
	return primary("GoUnsafe.View<%s>(%s, %s)", f.typeName(target), f.text(cast.X), quote(goText(target, nil))).at(mayPanic)
}

// isHarmless recognises (*T)(unsafe.Pointer(p)) where a T lies within *p, at its start, in the CLR too.
func (f *function) isHarmless(cast *ssa.Convert) bool {
	origin := pointerBehind(cast.X)
	if origin == nil || !isPointer(cast.Type()) {
		return false
	}
	actual, view := elementOf(origin.Type()), elementOf(cast.Type())
	return sizeOf(view) <= sizeOf(actual) && f.canView(actual, view)
}

func (f *function) isOnlyRecast(pointer *ssa.Convert) bool {
	cast, ok := f.soleUser(pointer).(*ssa.Convert)
	return ok && f.isHarmless(cast)
}

// pointerBehind is the typed pointer that an unsafe.Pointer was made from in the same expression.
func pointerBehind(value ssa.Value) ssa.Value {
	if made, ok := value.(*ssa.Convert); ok && isPointer(made.X.Type()) {
		return made.X
	}
	return nil
}

// goesOnlyToAtomics reports whether a pointer to a pointer is only for sync/atomic, which can keep a pointer in a number's place.
func (f *function) goesOnlyToAtomics(cast *ssa.Convert) bool {
	if target := elementOf(cast.Type()); sizeOf(target) != 8 || !contains(target, isUnsafePointer) {
		return false
	}
	for _, pointer := range f.copiesOf(cast) {
		for _, user := range f.users[pointer] {
			call, ok := user.(*ssa.Call)
			if !f.holds(user, pointer) && (!ok || call.Call.StaticCallee() == nil || !strings.HasPrefix(strings.TrimLeft(call.Call.StaticCallee().String(), "(*"), "sync/atomic.")) {
				return false
			}
		}
	}
	return true
}

// holds reports whether user puts value in a local variable that never has another.
func (b *body) holds(user ssa.Instruction, value ssa.Value) bool {
	store, ok := user.(*ssa.Store)
	if !ok || store.Val != value {
		return false
	}
	variable, ok := store.Addr.(*ssa.Alloc)
	if !ok || b.initializingStore(variable) != store {
		return false
	}
	for _, other := range b.users[variable][1:] {
		if _, loads := isLoad(other); !loads || b.blockOf[other] == b.fn.Recover {
			return false
		}
	}
	return true
}

// copiesOf lists a value and the reads of the variables that hold it.
func (b *body) copiesOf(value ssa.Value) []ssa.Value {
	copies := []ssa.Value{value}
	for _, user := range b.users[value] {
		if b.holds(user, value) {
			for _, load := range b.users[user.(*ssa.Store).Addr][1:] {
				copies = append(copies, b.copiesOf(load.(ssa.Value))...)
			}
		}
	}
	return copies
}

// isReadAsWords reports whether a cast's result is only read and written through, and notes its addresses if so.
// They stay unsafe.Pointers, so a string, a slice or an interface can be taken for its header.
func (f *function) isReadAsWords(cast *ssa.Convert) bool {
	var addresses []ssa.Value
	var onlyAccessed func(ssa.Value) bool
	onlyAccessed = func(address ssa.Value) bool {
		for _, pointer := range f.copiesOf(address) {
			addresses = append(addresses, pointer)
			for _, user := range f.users[pointer] {
				_, loads := isLoad(user)
				store, stores := user.(*ssa.Store)
				field, selects := user.(*ssa.FieldAddr)
				if f.literals[user] != nil || !(loads || stores && store.Val != pointer || f.holds(user, pointer) || selects && onlyAccessed(field)) {
					return false
				}
			}
		}
		return true
	}
	if sizeOf(elementOf(cast.Type())) > maxArrayElementBytes/4 || !onlyAccessed(cast) {
		return false
	}
	for _, address := range addresses {
		f.wordAddresses[address] = true
	}
	return true
}

func (f *function) wordField(field *ssa.FieldAddr) *expression {
	return primary("GoWords.Field(%s, %d)", f.text(field.X), partOffset(elementOf(field.X.Type()), field.Field)).at(mayPanic)
}

// accessWords reads through such an address, or writes the value given.
func (f *function) accessWords(method string, address ssa.Value, value ...string) string {
	arguments := append([]string{f.text(address), quote(goText(elementOf(address.Type()), nil))}, value...)
	return call("GoWords."+method+"<"+f.elementName(address)+">", arguments...)
}

func (f *function) unsafeBuiltin(name string, arguments []ssa.Value, result *ssa.Call) *expression {
	first := arguments[0]
	switch name {
	case "Add":
		if f.assumesGoLayout() {
			return primary("GoUnsafe.Add(%s, %s)", f.text(first), f.offset(arguments[1]))
		}
		return primary("%s.Add(%s)", f.operand(first), f.offset(arguments[1]))
	case "Slice":
		element := elementOf(first.Type())
		if f.assumesGoLayout() {
			return primary("GoUnsafe.Slice<%s>(%s, %s, %d, %s)", f.typeName(element), f.text(first), f.offset(arguments[1]),
				sizeOf(element), quote(goText(element, nil))).at(mayPanic)
		}
		return primary("Go.UnsafeSlice(%s, %s, %d)", f.text(first), f.offset(arguments[1]), sizeOf(element)).at(mayPanic)
	case "String":
		return primary("Go.UnsafeString(%s, %s)", f.text(first), f.offset(arguments[1])).at(mayPanic)
	case "SliceData", "StringData":
		return primary("%s.Data", f.operand(first))

	// These three are constants, except in a generic function.
	case "Sizeof":
		return primary("Go.Variable(%dUL)", sizeOf(first.Type()))
	case "Alignof":
		return primary("Go.Variable(%dUL)", goSizes.Alignof(first.Type()))
	case "Offsetof":
		if offset, ok := fieldOffset(first); ok {
			return primary("Go.Variable(%dUL)", offset)
		}
	}
	return f.unsupported(result, "this use of "+name)
}

// fieldOffset works out unsafe.Offsetof from the instruction that read the field.
func fieldOffset(value ssa.Value) (int64, bool) {
	if field, ok := value.(*ssa.Field); ok {
		return partOffset(field.X.Type(), field.Field), true
	}
	if load, ok := isLoad(value); ok {
		if field, ok := load.X.(*ssa.FieldAddr); ok {
			if outer, nested := field.X.(*ssa.FieldAddr); !nested || !structOf(elementOf(outer.X.Type())).Field(outer.Field).Embedded() {
				return partOffset(elementOf(field.X.Type()), field.Field), true
			}
		}
	}
	return 0, false
}

// forCompanion is an argument as C# can follow it.
func forCompanion(t types.Type, argument string) string {
	if isUnsafePointer(t) {
		return call("GoUnsafe.Stored", argument)
	}
	return argument
}
