package emit

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A body is a function's SSA, tidied for writing: the bookkeeping of go/ssa's naive form is gone,
// each composite literal is one instruction, and blocks follow the blocks that dominate them.
type body struct {
	fn           *ssa.Function
	blocks       []*ssa.BasicBlock
	instructions map[*ssa.BasicBlock][]ssa.Instruction
	blockOf      map[ssa.Instruction]*ssa.BasicBlock
	users        map[ssa.Value][]ssa.Instruction
	literals     map[ssa.Instruction]*literal
	// parameterVariables are the variables that the C# parameters themselves can be.
	parameterVariables map[*ssa.Alloc]*ssa.Parameter

	removed map[ssa.Instruction]bool
	aliases map[ssa.Value]ssa.Value
	movedTo map[ssa.Instruction]ssa.Instruction // a literal, by the store whose place it takes
}

func newBody(fn *ssa.Function) *body {
	b := &body{
		fn:                 fn,
		instructions:       map[*ssa.BasicBlock][]ssa.Instruction{},
		literals:           map[ssa.Instruction]*literal{},
		parameterVariables: map[*ssa.Alloc]*ssa.Parameter{},
		removed:            map[ssa.Instruction]bool{},
		aliases:            map[ssa.Value]ssa.Value{},
		movedTo:            map[ssa.Instruction]ssa.Instruction{},
	}
	b.orderBlocks()
	b.rebuild()
	b.forEach(b.dropBookkeeping)
	b.rebuild()
	b.forEach(b.gatherLiteral)
	b.rebuild()
	b.forEach(b.mergeParameter)
	b.rebuild()
	return b
}

// orderBlocks finds the reverse postorder that has each true branch first, which is nearly source order.
func (b *body) orderBlocks() {
	var visit func(*ssa.BasicBlock)
	visit = func(block *ssa.BasicBlock) {
		if b.instructions[block] != nil {
			return
		}
		b.instructions[block] = block.Instrs
		for _, successor := range slices.Backward(block.Succs) {
			visit(successor)
		}
		b.blocks = append(b.blocks, block)
	}
	if b.fn.Recover != nil {
		visit(b.fn.Recover)
	}
	visit(b.fn.Blocks[0])
	slices.Reverse(b.blocks)
}

func (b *body) forEach(visit func(ssa.Instruction)) {
	for _, block := range b.blocks {
		for _, instruction := range b.instructions[block] {
			visit(instruction)
		}
	}
}

// rebuild applies the pending removals and moves, and finds every value's users again.
func (b *body) rebuild() {
	b.users = map[ssa.Value][]ssa.Instruction{}
	b.blockOf = map[ssa.Instruction]*ssa.BasicBlock{}
	for _, block := range b.blocks {
		var kept []ssa.Instruction
		for _, instruction := range b.instructions[block] {
			if moved := b.movedTo[instruction]; moved != nil {
				instruction = moved
			} else if b.removed[instruction] {
				continue
			}
			kept = append(kept, instruction)
			b.blockOf[instruction] = block
			b.resolveAliases(instruction)
			for _, operand := range b.operands(instruction) {
				b.users[operand] = append(b.users[operand], instruction)
			}
		}
		b.instructions[block] = kept
	}
	clear(b.removed)
	clear(b.movedTo)
	clear(b.aliases)
}

func (b *body) resolveAliases(instruction ssa.Instruction) {
	if len(b.aliases) == 0 {
		return
	}
	for _, operand := range instruction.Operands(nil) {
		for b.aliases[*operand] != nil {
			*operand = b.aliases[*operand]
		}
	}
}

// operands lists what an instruction uses, in the order that its C# evaluates them.
func (b *body) operands(instruction ssa.Instruction) (values []ssa.Value) {
	if literal := b.literals[instruction]; literal != nil {
		return literal.values
	}
	for _, operand := range instruction.Operands(nil) {
		if *operand != nil {
			values = append(values, *operand)
		}
	}
	return values
}

// soleUser is nil unless a value is used exactly once.
func (b *body) soleUser(value ssa.Value) ssa.Instruction {
	if users := b.users[value]; len(users) == 1 {
		return users[0]
	}
	return nil
}

func isLoad(value any) (*ssa.UnOp, bool) {
	load, ok := value.(*ssa.UnOp)
	return load, ok && load.Op == token.MUL
}

func (b *body) dropBookkeeping(instruction ssa.Instruction) {
	switch instruction := instruction.(type) {
	case *ssa.RunDefers:
		b.removed[instruction] = b.fn.Recover == nil
	case *ssa.Alloc:
		unnamedResult := instruction.Comment == "" && b.fn.Recover == nil
		if unnamedResult || instruction.Comment == "complit" || isDeferStack(elementOf(instruction.Type())) {
			b.forwardStores(instruction)
		}
	}
}

// forwardStores removes a variable whose every load can only see one store: the only one, or the one just before it.
func (b *body) forwardStores(variable *ssa.Alloc) {
	var latest *ssa.Store
	aliases := map[ssa.Value]ssa.Value{}
	for _, user := range b.users[variable] {
		if store, ok := user.(*ssa.Store); ok && store.Val != variable {
			latest = store
		} else if load, ok := isLoad(user); ok && latest != nil && (b.blockOf[latest] == b.blockOf[load] || isDeferStack(load.Type())) {
			aliases[load] = latest.Val
		} else {
			return
		}
	}
	b.removed[variable] = true
	for _, user := range b.users[variable] {
		b.removed[user] = true
	}
	for load, value := range aliases {
		b.aliases[load] = value
	}
}

func (b *body) mergeParameter(instruction ssa.Instruction) {
	store, ok := instruction.(*ssa.Store)
	if !ok {
		return
	}
	parameter, ok := store.Val.(*ssa.Parameter)
	variable, isVariable := store.Addr.(*ssa.Alloc)
	if ok && isVariable && len(b.users[parameter]) == 1 && variable.Pos() == parameter.Pos() && b.isLocal(variable) {
		b.parameterVariables[variable] = parameter
		b.removed[store] = true
	}
}

// maxLocalBytes keeps large arrays out of stack frames.
const maxLocalBytes = 256 << 10

// isLocal reports whether a variable can be a C# local rather than a box.
func (b *body) isLocal(variable *ssa.Alloc) bool {
	return !b.needsPointer(variable) && sizeOf(elementOf(variable.Type())) <= maxLocalBytes
}

// needsPointer reports whether an address is kept or passed on, and not only read and written through.
func (b *body) needsPointer(address ssa.Value) bool {
	for _, user := range b.users[address] {
		if b.literals[user] != nil {
			return true
		}
		switch user := user.(type) {
		case *ssa.UnOp:
		case *ssa.Store:
			if user.Val == address {
				return true
			}
		case *ssa.FieldAddr, *ssa.IndexAddr:
			if b.needsPointer(user.(ssa.Value)) {
				return true
			}
		default:
			return true
		}
	}
	return false
}

// initializingStore is the store that sets a new variable before anything can see it, if there is one.
func (b *body) initializingStore(variable *ssa.Alloc) *ssa.Store {
	if users := b.users[variable]; len(users) > 0 {
		if store, ok := users[0].(*ssa.Store); ok && store.Val != variable && b.blockOf[store] == b.blockOf[variable] {
			return store
		}
	}
	return nil
}

// callsBuiltin reports whether fn itself calls, or defers, the built-in function.
func callsBuiltin(fn *ssa.Function, name string) bool {
	for _, block := range fn.Blocks {
		for _, instruction := range block.Instrs {
			if call, ok := instruction.(ssa.CallInstruction); ok {
				if builtin, ok := call.Common().Value.(*ssa.Builtin); ok && builtin.Name() == name {
					return true
				}
			}
		}
	}
	return false
}

func isVoid(t types.Type) bool {
	tuple, ok := t.(*types.Tuple)
	return ok && tuple.Len() == 0
}
