package emit

import (
	"cmp"
	"fmt"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/ssa"
)

func boxAddress(box string) *expression {
	e := named(box + ".Pointer")
	e.place, e.owner, e.box = box+".V", e.text, box
	return e
}

func localAddress(name string) *expression {
	return &expression{place: name, inLocal: true, repeatable: true}
}

func (f *function) allocate(variable *ssa.Alloc) {
	if parameter := f.parameterVariables[variable]; parameter != nil {
		f.values[variable] = localAddress(f.text(parameter))
	} else if f.values[variable] != nil || len(f.users[variable]) == 0 {
		return
	} else if store := f.initializingStore(variable); store != nil {
		f.undeclared[store] = variable
	} else {
		f.declare(variable, f.lineOf(variable.Pos()), "")
	}
}

// declare writes a variable's declaration. With no initial value it is zero.
func (f *function) declare(variable *ssa.Alloc, line int, initial string) {
	name, typeName := f.local(variable.Comment), f.elementName(variable)
	if f.isLocal(variable) {
		f.statement(line, "%s %s = %s;", typeName, name, cmp.Or(initial, "default"))
		f.values[variable] = localAddress(name)
		return
	}
	switch {
	case sharesAddress(elementOf(variable.Type())):
		f.statement(line, "var %s = Go.EmptyBox<%s>(%s);", name, typeName, cmp.Or(initial, "default"))
	case initial == "":
		f.statement(line, "var %s = new GoBox<%s>();", name, typeName)
	default:
		f.statement(line, "var %s = new GoBox<%s> { V = %s };", name, typeName, initial)
	}
	f.values[variable] = boxAddress(name)
}

// sharesAddress reports whether variables of type t can all be one, as Go's of size zero are.
// In the CLR each empty part still takes a byte.
func sharesAddress(t types.Type) bool {
	const emptyBoxBytes = 256
	return sizeOf(t) == 0 && emptyParts(t) <= emptyBoxBytes
}

func emptyParts(t types.Type) (count float64) {
	if array := arrayOf(t); array != nil && array.Len() > 0 {
		return float64(array.Len()) * emptyParts(array.Elem())
	}
	if fields := structOf(t); fields != nil {
		for field := range fields.Fields() {
			count += emptyParts(field.Type())
		}
	}
	return max(count, 1)
}

// place is the variable that an address points at.
func (f *function) place(address ssa.Value) string {
	if e := f.use(address); e.place != "" {
		return e.place
	}
	return fmt.Sprintf("%s.As<%s>()", f.operand(address), f.elementName(address))
}

func (f *function) store(store *ssa.Store) string {
	_, constant := store.Val.(*ssa.Const)
	switch array := arrayOf(store.Val.Type()); {
	case f.wordAddresses[store.Addr]:
		return f.accessWords("Write", store.Addr, f.text(store.Val))
	case array != nil && array.Len() > 1 && !constant && !f.use(store.Addr).inLocal && f.use(store.Val).numbers == nil:
		return call("Go.Assign", "ref "+f.place(store.Addr), f.text(store.Val))
	}
	return f.place(store.Addr) + " = " + f.text(store.Val)
}

func (f *function) load(address ssa.Value) *expression {
	if f.wordAddresses[address] {
		return primary("%s", f.accessWords("Read", address)).at(readsMemory)
	}
	if isRangeState(address) {
		return primary("Go.EndRange(ref %s)", f.place(address)).at(hasEffect)
	}
	e := primary("%s", f.place(address))
	if from := f.use(address); from.inLocal {
		e.repeatable = from.repeatable
		return e.at(readsLocal)
	}
	return e.at(readsMemory)
}

// ownerOfAddress is a repeatable pointer into the object that an address is in, if there is one.
func (f *function) ownerOfAddress(address ssa.Value) string {
	if e := f.use(address); e.owner != "" || !e.repeatable {
		return e.owner
	}
	return f.operand(address)
}

// A pointer to a field mentions its object twice.
func (f *function) nameRepeatedOperands(instruction ssa.Instruction) {
	if field, ok := instruction.(*ssa.FieldAddr); ok && f.needsPointer(field) && f.ownerOfAddress(field.X) == "" {
		f.settleNow(field.X)
	}
}

// within is the address of a part of what whole points at.
func (f *function) within(whole ssa.Value, place string) *expression {
	outer := f.use(whole)
	e := &expression{place: place, primary: true, inLocal: outer.inLocal, repeatable: outer.repeatable && outer.place != ""}
	if outer.place == "" {
		e.at(mayPanic)
	}
	return e
}

// withheld is the reason why a field of package runtime has no true value, if its tag gives one.
// No feature is missing, so there is no diagnostic, and a waiver may cover the test that touches it.
func withheld(holder types.Type, index int) string {
	if pkg := structOf(holder).Field(index).Pkg(); pkg == nil || pkg.Path() != "runtime" {
		return ""
	}
	return reflect.StructTag(structOf(holder).Tag(index)).Get("heddle")
}

func (f *function) fieldAddress(field *ssa.FieldAddr) *expression {
	if reason := withheld(elementOf(field.X.Type()), field.Field); reason != "" {
		return primary("Go.Unsupported<GoPtr>(%s)", quote(reason)).at(hasEffect)
	}
	if f.wordAddresses[field] {
		return f.wordField(field)
	}
	e := f.within(field.X, f.place(field.X)+"."+fieldName(elementOf(field.X.Type()), field.Field))
	if f.needsPointer(field) {
		e.owner = f.ownerOfAddress(field.X)
		e.text = fmt.Sprintf("%s.Inner(ref %s)", e.owner, e.place)
	}
	return e
}

func (f *function) elementAddress(element *ssa.IndexAddr) *expression {
	holder, arguments := f.sliceOperand(element.X), fmt.Sprintf("<%s>(%s)", f.elementName(element), f.index(element.Index))
	if !isSlice(element.X.Type()) {
		arguments = fmt.Sprintf("<%s>(%s, %d)", f.elementName(element), f.index(element.Index), arrayOf(elementOf(element.X.Type())).Len())
	}
	if f.needsPointer(element) && sharesAddress(elementOf(element.Type())) {
		return primary("Go.EmptyBox(%s.At%s).Pointer", holder, arguments).at(mayPanic)
	} else if f.needsPointer(element) {
		return primary("%s.Address%s", holder, arguments).at(mayPanic)
	}
	e := &expression{place: holder + ".At" + arguments}
	if array := f.use(element.X); array.place != "" {
		e.place, e.inLocal = array.place+".At"+arguments, array.inLocal
	}
	return e.at(mayPanic)
}
