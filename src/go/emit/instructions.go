package emit

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

func (f *function) writeInstruction(instruction ssa.Instruction) {
	line := f.lineOf(instruction.Pos())
	switch value := instruction.(type) {
	case *ssa.Phi:
	case ssa.Value:
		if variable, ok := value.(*ssa.Alloc); ok && f.literals[variable] == nil {
			f.allocate(variable)
			return
		}
		f.nameRepeatedOperands(instruction)
		brought := f.take(f.operands(instruction), line, false)
		e := f.compute(value)
		e.line, e.turn = brought.line, brought.turn
		if e.timing == hasEffect || e.prompt || e.turn == 0 {
			f.turns++
			e.turn = f.turns
		}
		e.at(brought.timing)
		e.prompt = e.prompt || brought.prompt || f.inOrder.hold(instruction.Pos())
		f.define(value, e)
	default:
		if store, ok := value.(*ssa.Store); ok && f.undeclared[store] == nil && f.use(store.Addr).place == "" {
			f.settle(func(e *expression) bool { return e.timing == hasEffect }) // C# would trip over a nil pointer before the calls
		}
		f.writeStatement(instruction, f.take(f.operands(instruction), line, true).line)
	}
}

func (f *function) writeStatement(instruction ssa.Instruction, line int) {
	switch instruction := instruction.(type) {
	case *ssa.Store:
		if variable := f.undeclared[instruction]; variable != nil {
			f.declare(variable, line, f.text(instruction.Val))
		} else {
			f.statement(line, "%s;", f.store(instruction))
		}
	case *ssa.MapUpdate:
		f.statement(line, "Go.Store%s(%s, %s, %s);", f.mapArguments(instruction.Map.Type()),
			f.text(instruction.Map), f.text(instruction.Key), f.text(instruction.Value))
	case *ssa.Send:
		f.statement(line, "Go.Send<%s>(%s, %s);", f.elementName(instruction.Chan), f.text(instruction.Chan), f.text(instruction.X))
	case *ssa.RunDefers:
		f.writeRunDefers(f.lineOfReturn(instruction))
	case *ssa.Go:
		f.statement(line, "%s", f.postponed(instruction, "Goroutine.Start", ""))
	case *ssa.Defer:
		f.writeDefer(line, instruction)
	default:
		panic(fmt.Sprintf("unknown instruction %T", instruction))
	}
}

// standingValue is the expression for a value that no instruction computes.
func (f *function) standingValue(value ssa.Value) *expression {
	switch value := value.(type) {
	case *ssa.Const:
		return f.constant(value)
	case *ssa.Global:
		return boxAddress(qualified(value.Pkg.Pkg, f.class, memberName(value.Object())))
	case *ssa.Function:
		return f.functionValue(value, value, f.functionName(value, f.class))
	}
	panic(fmt.Sprintf("%s is used before it is computed", value.Name()))
}

func (f *function) compute(value ssa.Value) *expression {
	if l := f.literals[value.(ssa.Instruction)]; l != nil {
		return f.literal(value.(ssa.Instruction), l)
	}
	switch value := value.(type) {
	case *ssa.UnOp:
		return f.unary(value)
	case *ssa.BinOp:
		return f.binary(value)
	case *ssa.Call:
		return f.call(value.Common(), value)
	case *ssa.FieldAddr:
		return f.fieldAddress(value)
	case *ssa.IndexAddr:
		return f.elementAddress(value)
	case *ssa.Field:
		if reason := withheld(value.X.Type(), value.Field); reason != "" {
			return primary("Go.Unsupported<%s>(%s)", f.typeName(value.Type()), quote(reason)).at(hasEffect)
		}
		return primary("%s.%s", f.operand(value.X), fieldName(value.X.Type(), value.Field))
	case *ssa.Index:
		return f.element(value.X, value.Index)
	case *ssa.Slice:
		return f.slice(value).at(mayPanic).promptly()
	case *ssa.Lookup:
		return f.lookup(value)
	case *ssa.Extract:
		return f.extract(value)
	case *ssa.Convert:
		return f.convert(value, value.X)
	case *ssa.ChangeType:
		return f.changeType(value)
	case *ssa.ChangeInterface:
		return f.same(value.X)
	case *ssa.SliceToArrayPointer:
		return primary("%s.ArrayPointer(%d)", f.operand(value.X), arrayOf(elementOf(value.Type())).Len()).at(mayPanic)
	case *ssa.MakeInterface:
		return primary("%s", f.boxed(value.X.Type(), f.text(value.X)))
	case *ssa.TypeAssert:
		return f.assertion(value).promptly()
	case *ssa.MakeClosure:
		return f.closure(value)
	case *ssa.MakeSlice:
		return f.makeSlice(value).at(mayPanic).promptly()
	case *ssa.MakeMap:
		return f.makeMap(value)
	case *ssa.MakeChan:
		return primary("new GoChan(%s, %d)", f.offset(value.Size), sizeOf(elementOf(value.Type()))).at(mayPanic).promptly()
	case *ssa.Range:
		if isString(value.X.Type()) {
			return primary("new GoStringRange(%s)", f.text(value.X))
		}
		return primary("new GoMapRange(%s)", f.text(value.X)).at(readsMemory)
	case *ssa.Next:
		if value.IsString {
			return primary("%s.Next()", f.text(value.Iter)).at(hasEffect)
		}
		return primary("%s.Next%s()", f.text(value.Iter), f.mapArguments(value.Iter.(*ssa.Range).X.Type())).at(hasEffect)
	case *ssa.Select:
		return f.selection(value)
	}
	panic(fmt.Sprintf("unknown instruction %T", value))
}

// same is the value of an instruction that changes only the Go type.
func (f *function) same(value ssa.Value) *expression {
	e := f.use(value)
	return &expression{text: e.text, primary: e.primary, repeatable: e.repeatable, numbers: e.numbers}
}

func (f *function) elementName(container ssa.Value) string {
	return f.typeName(elementOf(container.Type()))
}

// index is an index or bound of any integer type as a long.
func (f *function) index(value ssa.Value) string {
	if bits, constant := constantInteger(value); f.typeName(value.Type()) == "ulong" && (!constant || int64(bits) < 0) {
		return call("Go.Index", f.text(value))
	}
	return f.offset(value)
}

// offset is an integer of any type as a long.
func (f *function) offset(value ssa.Value) string {
	if bits, ok := constantInteger(value); ok {
		return fmt.Sprint(int64(bits))
	}
	if f.typeName(value.Type()) == "ulong" {
		return "(long)" + f.operand(value)
	}
	return f.text(value)
}

func (f *function) element(whole, index ssa.Value) *expression {
	switch t := whole.Type(); {
	case isString(t):
		return primary("%s[%s]", f.operand(whole), f.index(index)).at(mayPanic)
	case isSlice(t):
		return primary("%s.At<%s>(%s)", f.sliceOperand(whole), f.elementName(whole), f.index(index)).at(mayPanic)
	}
	array := arrayOf(whole.Type())
	return primary("%s.At<%s>(%s, %d)", f.operand(whole), f.typeName(array.Elem()), f.index(index), array.Len()).at(mayPanic)
}

func (f *function) slice(slicing *ssa.Slice) *expression {
	whole, t := f.sliceOperand(slicing.X), slicing.X.Type()
	method := ".Sub<"
	if isPointer(t) {
		t, method = elementOf(t), ".SubArray<"
		whole = fmt.Sprintf("%s.Slice(%d)", whole, arrayOf(t).Len())
	}
	if slicing.Low == nil && slicing.High == nil {
		return primary("%s", whole)
	}
	bounds := []string{"0"}
	if slicing.Low != nil {
		bounds[0] = f.index(slicing.Low)
	}
	for _, bound := range []ssa.Value{slicing.High, slicing.Max} {
		if bound != nil {
			bounds = append(bounds, f.index(bound))
		}
	}
	if isString(t) {
		return primary("%s", call(whole+".Sub", bounds...))
	}
	if slicing.High == nil {
		method = ".Sub<"
	}
	return primary("%s", call(whole+method+f.typeName(elementOf(t))+">", bounds...))
}

func (f *function) makeSlice(made *ssa.MakeSlice) *expression {
	if made.Len == made.Cap {
		return primary("%s(%s)", f.maker(elementOf(made.Type())), f.offset(made.Len))
	}
	return primary("%s(%s, %s)", f.maker(elementOf(made.Type())), f.offset(made.Len), f.offset(made.Cap))
}

func (f *function) makeMap(made *ssa.MakeMap) *expression {
	hint := "0"
	if made.Reserve != nil {
		hint = f.offset(made.Reserve)
	}
	return primary("new GoMap(%s, %s)", f.descriptor(made.Type().Underlying()), hint)
}

func (f *function) mapArguments(t types.Type) string {
	return generic("", []string{f.typeName(t.Underlying().(*types.Map).Key()), f.typeName(elementOf(t))})
}

// searched is a map to look in or delete from.
func (f *function) searched(table ssa.Value) string {
	if t := table.Type().Underlying().(*types.Map); contains(t.Key(), types.IsInterface) {
		return call("Go.OrEmpty", f.text(table), f.descriptor(t))
	}
	return f.text(table)
}

func (f *function) lookup(lookup *ssa.Lookup) *expression {
	name := "Go.Lookup"
	if lookup.CommaOk {
		name = "Go.TryLookup"
	}
	t := lookup.X.Type()
	return primary("%s%s(%s, %s)", name, f.mapArguments(t), f.searched(lookup.X), f.text(lookup.Index)).at(readsMemory)
}

func (f *function) assertion(assert *ssa.TypeAssert) *expression {
	method := "Assert<" + f.typeName(assert.AssertedType) + ">"
	if types.IsInterface(assert.AssertedType) {
		method = "AssertInterface"
	}
	value, wanted := f.operand(assert.X), f.descriptor(assert.AssertedType)
	if assert.CommaOk {
		return primary("%s.Try%s(%s)", value, method, wanted)
	}
	if f.checksMethodValue(assert) {
		return primary("%s.NotNil()", value).at(mayPanic)
	}
	return primary("%s.%s(%s, %s)", value, method, wanted, f.descriptor(assert.X.Type())).at(mayPanic)
}

// go/ssa asserts an interface to its own type before it binds a method, only to panic on nil.
func (f *function) checksMethodValue(assert *ssa.TypeAssert) bool {
	for _, user := range f.users[assert.X] {
		if closure, ok := user.(*ssa.MakeClosure); ok && isBoundMethod(closure.Fn.(*ssa.Function)) {
			return true
		}
	}
	return false
}

func (f *function) selection(selection *ssa.Select) *expression {
	cases := make([]string, len(selection.States))
	for i, state := range selection.States {
		if cases[i] = call("new GoCase", f.text(state.Chan)); state.Dir == types.SendOnly {
			cases[i] = fmt.Sprintf("Go.SendCase<%s>(%s, %s)", f.elementName(state.Chan), f.text(state.Chan), f.text(state.Send))
		}
	}
	return primary("GoChan.Select([%s], block: %t)", list(cases), selection.Blocking).at(hasEffect)
}

func (f *function) extract(extract *ssa.Extract) *expression {
	whole := f.text(extract.Tuple)
	if _, ok := extract.Tuple.(*ssa.Select); !ok {
		return named(fmt.Sprintf("%s.Item%d", whole, extract.Index+1))
	}
	fixed := map[int]string{0: "((long)" + whole + ".Index)", 1: "(" + whole + ".Received is not null)"}
	return named(cmp.Or(fixed[extract.Index], fmt.Sprintf("Go.Received<%s>(%s.Received)", f.typeName(extract.Type()), whole)))
}

func (f *function) unary(operation *ssa.UnOp) *expression {
	switch operation.Op {
	case token.MUL:
		if f.initialLoads[operation] {
			return named(lazyClass(operation.X.(*ssa.Global).Object()) + ".GoInitial")
		}
		return f.load(operation.X)
	case token.ARROW:
		name := "Go.Receive"
		if operation.CommaOk {
			name = "Go.TryReceive"
		}
		return primary("%s<%s>(%s)", name, f.elementName(operation.X), f.text(operation.X)).at(hasEffect)
	case token.NOT:
		return compound("!%s", f.operand(operation.X))
	}
	return f.negation(operation)
}
