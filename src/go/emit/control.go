package emit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

func (f *function) writeBlocks() {
	f.forEach(func(instruction ssa.Instruction) {
		if phi, ok := instruction.(*ssa.Phi); ok {
			name := f.temporary()
			f.plain("%s %s;", f.typeName(phi.Type()), name)
			f.values[phi] = named(name)
		}
	})
	if callsBuiltin(f.fn, "recover") {
		f.statement(0, "var recoverable = GoDefers.ClaimPanic();")
	}
	if f.fn.Recover == nil {
		f.writeSequence(f.blocks)
	} else {
		f.writeWithDefers()
	}
}

func (f *function) writeSequence(blocks []*ssa.BasicBlock) {
	for i, block := range blocks {
		if len(block.Preds) > 1 || len(block.Preds) == 1 && block.Preds[0] != blocks[i-1] {
			fmt.Fprintf(&f.out, "    %s: ;\n", label(block))
		}
		var next *ssa.BasicBlock
		if i+1 < len(blocks) {
			next = blocks[i+1]
		}
		instructions := f.instructions[block]
		for _, instruction := range instructions[:len(instructions)-1] {
			f.writeInstruction(instruction)
		}
		f.writeExit(block, instructions[len(instructions)-1], next)
	}
}

func label(block *ssa.BasicBlock) string {
	return fmt.Sprintf("%s_%d", sanitize(block.Comment), block.Index)
}

func (f *function) writeExit(block *ssa.BasicBlock, exit ssa.Instruction, next *ssa.BasicBlock) {
	operands := f.operands(exit)
	if len(block.Succs) == 1 {
		_, operands = f.phisOnEdge(block, block.Succs[0])
	}
	line := f.take(operands, f.lineOf(exit.Pos()), true).line
	switch exit := exit.(type) {
	case *ssa.Return:
		if len(exit.Results) == 0 {
			f.statement(line, "return;")
		} else {
			f.statement(line, "return %s;", tuple(f.texts(exit.Results)))
		}
	case *ssa.Panic:
		f.statement(line, "throw %s;", f.panicking(exit))
	case *ssa.Jump:
		f.writeEdge(line, block, block.Succs[0], next)
	case *ssa.If:
		condition, taken, other := f.text(exit.Cond), block.Succs[0], block.Succs[1]
		if taken == next {
			condition, taken, other = "!"+f.operand(exit.Cond), other, taken
		}
		if steps := f.edge(block, taken, nil); len(steps) > 1 {
			f.statement(line, "if (%s) { %s }", condition, strings.Join(steps, " "))
		} else {
			f.statement(line, "if (%s) %s", condition, steps[0])
		}
		f.writeEdge(line, block, other, next)
	}
}

func (f *function) writeEdge(line int, from, to, next *ssa.BasicBlock) {
	if steps := f.edge(from, to, next); steps != nil {
		f.statement(line, "%s", strings.Join(steps, " "))
	}
}

// edge gives the statements that go from one block to another. In naive form no phi feeds another of its block.
func (f *function) edge(from, to, next *ssa.BasicBlock) (steps []string) {
	phis, values := f.phisOnEdge(from, to)
	for i, phi := range phis {
		steps = append(steps, f.text(phi)+" = "+f.text(values[i])+";")
	}
	if to != next {
		steps = append(steps, "goto "+label(to)+";")
	}
	return steps
}

func (f *function) phisOnEdge(from, to *ssa.BasicBlock) (phis, values []ssa.Value) {
	for _, instruction := range f.instructions[to] {
		if phi, ok := instruction.(*ssa.Phi); ok {
			phis, values = append(phis, phi), append(values, phi.Edges[slices.Index(to.Preds, from)])
		}
	}
	return phis, values
}

// isRangeState recognises the variable in which go/ssa keeps how a range-over-func loop is going.
func isRangeState(address ssa.Value) bool {
	variable, ok := address.(*ssa.Alloc)
	return ok && strings.HasPrefix(variable.Comment, "jump$")
}

// panicking turns go/ssa's own panics about misbehaving iterators into the runtime errors that Go has.
func (f *function) panicking(exit *ssa.Panic) string {
	switch exit.Block().Comment {
	case "yield-invalid":
		state, _ := isLoad(f.operands(f.instructions[f.blocks[0]][len(f.instructions[f.blocks[0]])-1])[0].(*ssa.BinOp).X)
		return call("GoErrors.RangeMisuse", "ref "+f.place(state.X))
	case "rangefunc.resume.busy":
		return call("GoErrors.Runtime", quote("range function recovered a loop body panic and did not resume panicking"))
	}
	return call("Go.Panic", f.text(exit.X))
}

// lineOfReturn is where deferred calls seem to be made: at the return statement, or the closing brace.
func (f *function) lineOfReturn(run *ssa.RunDefers) int {
	instructions := f.instructions[f.blockOf[run]]
	return cmp.Or(f.lineOf(instructions[len(instructions)-1].Pos()), f.lineOf(f.fn.Syntax().End()-1))
}
