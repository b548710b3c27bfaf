package emit

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A literal is a composite literal, put back together from go/ssa's variable and its stores.
type literal struct {
	t       types.Type // the struct or array
	indices []int      // of the field or element that each value goes to
	values  []ssa.Value
}

// maxArrayElementBytes is the CLR's limit.
const maxArrayElementBytes = 65535

// gatherLiteral makes one instruction of a literal: the load or slicing that ends it, or else the variable itself.
func (b *body) gatherLiteral(instruction ssa.Instruction) {
	variable, ok := instruction.(*ssa.Alloc)
	users := b.users[variable]
	if !ok || len(users) == 0 {
		return
	}
	t, consumer, parts := elementOf(variable.Type()), users[len(users)-1], users[:len(users)-1]
	if slicing, ok := consumer.(*ssa.Slice); ok && variable.Comment == "makeslice" {
		b.removed[variable] = true
		b.literals[slicing] = &literal{t: t, values: []ssa.Value{slicing.High}}
		return
	}
	if !slices.Contains([]string{"complit", "slicelit", "varargs"}, variable.Comment) || b.storeThrough(consumer) != nil {
		return
	}
	gathered := &literal{t: t}
	var last ssa.Instruction = variable
	for _, part := range parts {
		store := b.storeThrough(part)
		if store == nil {
			return
		}
		gathered.indices, gathered.values = append(gathered.indices, partIndex(part)), append(gathered.values, store.Val)
		last = store
	}
	if gathered.isWritable(variable.Comment != "complit") {
		b.replaceWithLiteral(variable, gathered, last)
	}
}

func (b *body) replaceWithLiteral(variable *ssa.Alloc, gathered *literal, last ssa.Instruction) {
	users := b.users[variable]
	for _, part := range users[:len(users)-1] {
		b.removed[part], b.removed[b.storeThrough(part)] = true, true
	}
	whole := users[len(users)-1]
	if _, loaded := isLoad(whole); !loaded && variable.Comment == "complit" {
		whole = variable
	}
	b.removed[variable], b.removed[whole] = true, true
	b.literals[whole], b.movedTo[last] = gathered, whole
}

// storeThrough is the store that is the only use of the address of a field or of a fixed element.
func (b *body) storeThrough(part ssa.Instruction) *ssa.Store {
	if address, ok := part.(ssa.Value); ok && b.literals[part] == nil && partIndex(part) >= 0 && len(b.users[address]) == 1 {
		if store, ok := b.users[address][0].(*ssa.Store); ok && store.Addr == address {
			return store
		}
	}
	return nil
}

func partIndex(part ssa.Instruction) int {
	switch part := part.(type) {
	case *ssa.FieldAddr:
		return part.Field
	case *ssa.IndexAddr:
		if index, ok := constantInteger(part.Index); ok {
			return int(index)
		}
	}
	return -1
}

// isWritable reports whether one C# expression can build the literal, in order and without a sea of zeros.
func (l *literal) isWritable(asSlice bool) bool {
	if fields := structOf(l.t); fields != nil {
		return (hasOwnStruct(l.t) || fields.NumFields() <= maxCarrierFields) && sizeOf(l.t) <= maxArrayElementBytes/4
	}
	array := arrayOf(l.t)
	if array == nil || sizeOf(array.Elem()) > maxArrayElementBytes/4 {
		return false
	}
	allConstant := !slices.ContainsFunc(l.values, func(value ssa.Value) bool { _, ok := value.(*ssa.Const); return !ok })
	dense := array.Len() <= 4*int64(len(l.values))+256
	return dense && (allConstant || slices.IsSorted(l.indices))
}

func (f *function) literal(instruction ssa.Instruction, l *literal) *expression {
	if slicing, ok := instruction.(*ssa.Slice); ok && slicing.X.(*ssa.Alloc).Comment == "makeslice" {
		array := arrayOf(l.t)
		return primary("%s(%s, %d)", f.maker(array.Elem()), f.offset(slicing.High), array.Len()).at(mayPanic)
	}
	if _, ok := instruction.(*ssa.Slice); ok {
		return f.sliceLiteral(l)
	}
	value := f.valueLiteral(l)
	if _, ok := instruction.(*ssa.Alloc); ok && sharesAddress(l.t) {
		return primary("Go.EmptyBox(%s).Pointer", value.text)
	} else if ok {
		return primary("Go.New(%s)", value.text)
	}
	return value
}

func (f *function) valueLiteral(l *literal) *expression {
	name := f.typeName(l.t)
	numberType, numbers := f.numbers(l)
	var e *expression
	switch array := arrayOf(l.t); {
	case len(l.values) == 0:
		e = primary("default(%s)", name)
	case array == nil:
		var fields []string
		for i, value := range l.values {
			if _, constant := value.(*ssa.Const); !constant || structOf(l.t).Field(l.indices[i]).Name() != "_" {
				fields = append(fields, fieldName(l.t, l.indices[i])+" = "+f.text(value))
			}
		}
		e = primary("new %s { %s }", name, list(fields))
	case numbers != nil:
		e = primary("Go.Array<%s, %s>([%s])", name, numberType, list(numbers))
	default:
		e = primary("Go.Array<%s, %s>([%s])", name, f.typeName(array.Elem()), list(f.elements(l)))
	}
	e.numbers = numbers
	return e
}

func (f *function) sliceLiteral(l *literal) *expression {
	element := elementOf(l.t)
	elements := f.elements(l)
	e := primary("GoSlice.Of<%[1]s>(new %[1]s[] { %s })", f.typeName(element), list(elements))
	if numberType, numbers := f.numbers(l); numbers != nil && basicOf(element) == nil {
		e = primary("Go.Table<%s, %s>([%s])", f.typeName(element), numberType, list(numbers))
	}
	e.elements = elements
	return e
}

func (f *function) elements(l *literal) []string {
	elements := slices.Repeat([]string{"default"}, int(arrayOf(l.t).Len()))
	for i, value := range l.values {
		if elements[l.indices[i]] = f.text(value); basicOf(value.Type()) != nil && f.use(value).numbers != nil {
			elements[l.indices[i]] = f.use(value).numbers[0]
		}
	}
	return elements
}

// numbers flattens a constant literal that is made of one kind of number, and so lies in memory as an array of them.
func (f *function) numbers(l *literal) (numberType string, numbers []string) {
	const maxZeros = 1 << 12
	basic := soleNumberType(l.t)
	if basic == nil || slices.ContainsFunc(l.values, func(value ssa.Value) bool { return f.use(value).numbers == nil }) {
		return "", nil
	}
	count, given := sizeOf(l.t)/sizeOf(basic), 0
	for _, value := range l.values {
		given += len(f.use(value).numbers)
	}
	if count > int64(4*given+maxZeros) {
		return "", nil
	}
	zero := "0"
	if basic.Kind() == types.Bool {
		zero = "false"
	}
	numbers = slices.Repeat([]string{zero}, int(count))
	for i, value := range l.values {
		copy(numbers[partOffset(l.t, l.indices[i])/sizeOf(basic):], f.use(value).numbers)
	}
	return f.typeName(basic), numbers
}

func partOffset(t types.Type, index int) int64 {
	if array := arrayOf(t); array != nil {
		return int64(index) * sizeOf(array.Elem())
	}
	return goSizes.Offsetsof(slices.Collect(structOf(t).Fields()))[index]
}

func soleNumberType(t types.Type) *types.Basic {
	if array := arrayOf(t); array != nil && array.Len() > 0 {
		return soleNumberType(array.Elem())
	}
	if fields := structOf(t); fields != nil && fields.NumFields() > 0 {
		first := soleNumberType(fields.Field(0).Type())
		for field := range fields.Fields() {
			if field.Name() == "_" || soleNumberType(field.Type()) != first {
				return nil
			}
		}
		return first
	}
	if hasInfo(t, types.IsBoolean|types.IsInteger|types.IsFloat) {
		return types.Typ[basicOf(t).Kind()]
	}
	return nil
}
