package emit

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// maxValueBytes is the most that is passed by value or kept in a CLR array, whose limit for each is 64 KB.
const maxValueBytes = 16 << 10

func (f *function) literal(e *ast.CompositeLit) *expression {
	t := f.typeOf(e)
	elided := isPointer(t) // as in []*T{{...}}
	if elided {
		t = elementOf(t)
	}
	var value *expression
	switch {
	case len(e.Elts) == 0 && (structOf(t) != nil || arrayOf(t) != nil):
		value = f.zero(t)
	case structOf(t) != nil:
		value = f.structLiteral(e, t)
	case mapOf(t) != nil:
		value = f.mapLiteral(e, t)
	default:
		value = f.rowLiteral(e, t)
	}
	value = f.closed(value)
	value.fresh = true
	pointer := f.newVariable(e, value)
	if elided {
		return f.closed(pointer.as(f.typeOf(e)))
	}
	value.address = func() *expression { return pointer }
	return value
}

// elements evaluates a literal's elements, and gives the text that ends their list.
func (f *function) elements(e *ast.CompositeLit, evaluate func(i int, key, value ast.Expr) *expression) (elements []*expression, end string) {
	previous := e.Lbrace
	for i, element := range e.Elts {
		lead := f.lead(previous, element.Pos())
		var made expression
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			made = *evaluate(i, pair.Key, pair.Value)
		} else {
			made = *evaluate(i, nil, element)
		}
		made.lead, previous = lead, element.End()
		elements = append(elements, &made)
	}
	if comments := f.lead(previous, e.Rbrace); comments != "" && len(elements) > 0 {
		end = "," + indented(comments[:strings.LastIndexByte(comments, '\n')]) + "\n"
	}
	return elements, end
}

func bracketed(elements []*expression, end string) string {
	for i, element := range elements {
		if element.level == lambdaLevel { // C# cannot parse its attribute here
			elements[i] = &expression{text: "(" + element.text + ")", level: primaryLevel, lead: element.lead}
		}
	}
	return "[" + joined(elements) + end + "]"
}

// fieldPath is the C# names that lead to a literal's element, which are several in a wide carrier or for a promoted field.
func (f *function) fieldPath(t types.Type, i int, key ast.Expr) (names []string, field *types.Var, indices []int) {
	indices = []int{i}
	if key != nil {
		_, indices, _ = types.LookupFieldOrMethod(t, true, f.info.Uses[key.(*ast.Ident)].Pkg(), key.(*ast.Ident).Name)
	}
	for _, index := range indices {
		names, field = append(names, strings.Split(f.fieldName(t, index), ".")...), structOf(t).Field(index)
		t = field.Type()
	}
	return names, field, indices
}

// regroupsFields reports whether C# may have to give a literal's fields in another order.
func (f *function) regroupsFields(e *ast.CompositeLit) bool {
	t := f.typeOf(e)
	if isPointer(t) {
		t = elementOf(t)
	}
	return structOf(t) != nil && slices.ContainsFunc(e.Elts, func(element ast.Expr) bool {
		pair, ok := element.(*ast.KeyValueExpr)
		if ok {
			names, _, _ := f.fieldPath(t, 0, pair.Key)
			ok = len(names) > 1
		}
		return ok
	})
}

func (f *function) structLiteral(e *ast.CompositeLit, t types.Type) *expression {
	var paths [][]string
	var offsets []int64
	values, end := f.elements(e, func(i int, key, value ast.Expr) *expression {
		names, field, indices := f.fieldPath(t, i, key)
		if paths = append(paths, names); len(indices) == 1 {
			offsets = append(offsets, partOffset(t, indices[0]))
		}
		if field.Name() == "_" && f.isConstant(value) {
			return f.zero(field.Type())
		}
		return f.valueAs(value, field.Type())
	})
	members := initializer(paths, values, end)
	result := primary(t, "new %s%s", f.typeName(t), members)
	if e.Type == nil {
		result.text, result.loose = "new()"+members, result.text
	}
	if len(offsets) == len(values) {
		result.numbers = flatten(t, sizeOf(t), offsets, values)
	}
	return result
}

func initializer(paths [][]string, values []*expression, end string) string {
	var members []*expression
	for i, path := range paths {
		member := &expression{text: path[0] + " = " + values[i].text, level: primaryLevel, lead: values[i].lead}
		if len(path) > 1 {
			if slices.ContainsFunc(paths[:i], func(other []string) bool { return other[0] == path[0] }) {
				continue
			}
			var innerPaths [][]string
			var inner []*expression
			for j, other := range paths {
				if other[0] == path[0] {
					innerPaths, inner = append(innerPaths, other[1:]), append(inner, primary(nil, "%s", values[j].text))
				}
			}
			member.text = path[0] + " =" + initializer(innerPaths, inner, "")
		}
		members = append(members, member)
	}
	if members[0].lead == "" {
		return " { " + joined(members) + cmp.Or(end, " ") + "}"
	}
	return "\n{" + joined(members) + cmp.Or(end, "\n") + "}"
}

func (f *function) mapLiteral(e *ast.CompositeLit, t types.Type) *expression {
	if len(e.Elts) == 0 {
		return f.make(e, t, nil)
	}
	entries, end := f.elements(e, func(_ int, key, value ast.Expr) *expression {
		return primary(nil, "%s", tupleOf([]*expression{f.valueAs(key, mapOf(t).Key()), f.valueAs(value, elementOf(t))}))
	})
	return called(t, f.maker(t), f.descriptor(t), bracketed(entries, end))
}

// rowLiteral is an array or a slice.
func (f *function) rowLiteral(e *ast.CompositeLit, t types.Type) *expression {
	if long := f.packedRow(e, t); long != nil {
		return long
	}
	element, size := elementOf(t), sizeOf(elementOf(t))
	var keys []*expression
	var offsets []int64
	next, length, keyed := int64(0), int64(0), size > maxValueBytes
	values, end := f.elements(e, func(_ int, key, value ast.Expr) *expression {
		index := f.number(next, intType)
		if key != nil {
			index, next, keyed = f.constant(key, intType), int64(f.bitsOf(key)), true
		}
		keys, offsets = append(keys, index), append(offsets, next*size)
		next, length = next+1, max(length, next+1)
		return f.valueAs(value, element)
	})
	if array := arrayOf(t); array != nil {
		length = array.Len()
	}
	if isSlice(t) && !keyed && basicOf(element) != nil && length <= maxBorrowedElements && f.borrows(e, element) {
		return f.borrowedSlice(t, values, end)
	}
	numbers := flatten(element, length*size, offsets, values)
	result := f.row(t, length, keys, values, end, keyed, numbers)
	if arrayOf(t) != nil {
		result.numbers = numbers
	}
	return result
}

// Numbers alone become data in the assembly, which costs the compiler and the JIT nothing. A short table is not worth it.
func (f *function) row(t types.Type, length int64, keys, values []*expression, end string, keyed bool, numbers []string) *expression {
	const shortTable, shortKeyedTable = 8, 128
	element, isArray := f.elementName(t), arrayOf(t) != nil
	switch {
	case numbers != nil && keyed && len(values) > shortKeyedTable:
		values, end = []*expression{primary(nil, "%s", list(numbers))}, ""
	case numbers != nil && !keyed && basicOf(elementOf(t)) == nil && len(values) > shortTable:
		for _, value := range values {
			value.text = strings.Join(value.numbers, ", ")
		}
	case keyed:
		for i, value := range values {
			lead := value.lead
			value.lead = ""
			values[i] = &expression{text: tupleOf([]*expression{keys[i], value}), level: primaryLevel, lead: lead}
		}
		if isArray {
			return called(t, generic("Go.KeyedArray", []string{f.typeName(t), element}), bracketed(values, end))
		}
		return called(t, "Go.KeyedSlice<"+element+">", decimal(length), bracketed(values, end))
	case isArray:
		return called(t, generic("Go.Array", []string{f.typeName(t), element}), bracketed(values, end))
	default:
		return f.sliceOf(t, values, end)
	}
	number := f.typeName(soleNumberType(elementOf(t)))
	if isArray {
		return called(t, generic("Go.Array", []string{f.typeName(t), number}), bracketed(values, end))
	}
	return called(t, generic("Go.Table", []string{element, number}), bracketed(values, end))
}

// The CLR checks each delegate that is stored in an array, and one that reflect has made names no element types.
func (f *function) sliceOf(t types.Type, values []*expression, end string) *expression {
	method := "GoSlice.Of"
	if isFunction(elementOf(t)) && len(values) > 0 {
		method = "GoSlice.Gather"
	}
	return called(t, method+"<"+f.elementName(t)+">", bracketed(values, end))
}

// flatten lists the numbers of a constant literal that is made of one kind of them, and so lies in memory as their array.
func flatten(t types.Type, bytes int64, offsets []int64, values []*expression) []string {
	const maxZeros = 1 << 12
	basic := soleNumberType(t)
	if basic == nil || slices.ContainsFunc(values, func(value *expression) bool { return value.numbers == nil }) {
		return nil
	}
	count, given := bytes/sizeOf(basic), 0
	for _, value := range values {
		given += len(value.numbers)
	}
	if count > int64(4*given+maxZeros) {
		return nil
	}
	zero := "0"
	if basic.Kind() == types.Bool {
		zero = "false"
	}
	numbers := slices.Repeat([]string{zero}, int(count))
	for i, value := range values {
		copy(numbers[offsets[i]/sizeOf(basic):], value.numbers)
	}
	return numbers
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
