package emit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// An openDefer is a defer statement that runs at most once. Its operands wait in locals and its call
// is written at each return, so that nothing is allocated unless the function panics.
type openDefer struct {
	statement *ssa.Defer
	flag      string
	operands  map[ssa.Value]*expression
}

// maxOpenCalls bounds the copies of deferred calls in one function.
const maxOpenCalls = 48

// findOpenDefers gives all of the function's defers in the order that they run, or nil if any needs a GoDefers.
func (f *function) findOpenDefers() (open []*openDefer) {
	returns, possible := 0, true
	f.forEach(func(instruction ssa.Instruction) {
		switch instruction := instruction.(type) {
		case *ssa.RunDefers:
			returns++
		case *ssa.Defer:
			_, builtin := instruction.Call.Value.(*ssa.Builtin)
			possible = possible && !isInLoop(instruction.Block()) && (!builtin || instruction.Call.Value.Name() == "close")
			open = append(open, &openDefer{statement: instruction})
		case *ssa.Alloc:
			possible = possible && !isDeferStack(elementOf(instruction.Type())) // the body of a range-over-func loop defers
		}
	})
	if !possible || returns*len(open) > maxOpenCalls {
		return nil
	}
	return open
}

func isInLoop(start *ssa.BasicBlock) bool {
	seen := map[*ssa.BasicBlock]bool{}
	for next := slices.Clone(start.Succs); len(next) > 0 && !seen[start]; next = next[1:] {
		if !seen[next[0]] {
			seen[next[0]] = true
			next = append(next, next[0].Succs...)
		}
	}
	return seen[start]
}

// keptOperands lists what a go or defer statement has to hold on to until its call.
func keptOperands(common *ssa.CallCommon) (kept []ssa.Value) {
	for _, operand := range append([]ssa.Value{common.Value}, common.Args...) {
		switch operand.(type) {
		case *ssa.Const, *ssa.Function, *ssa.Builtin:
		default:
			if !slices.Contains(kept, operand) {
				kept = append(kept, operand)
			}
		}
	}
	return kept
}

// calledClosure is the function literal, with captured variables, that is called where it stands.
func (f *function) calledClosure(common *ssa.CallCommon, operand ssa.Value) *ssa.Function {
	if closure, ok := operand.(*ssa.MakeClosure); ok && operand == common.Value && len(f.users[operand]) == 1 && f.isAdjacent(closure) {
		return closure.Fn.(*ssa.Function)
	}
	return nil
}

// isAdjacent reports whether a closure is made just before its user, and so is still an expression there.
func (f *function) isAdjacent(closure *ssa.MakeClosure) bool {
	instructions := f.instructions[f.blockOf[closure]]
	return instructions[slices.Index(instructions, ssa.Instruction(closure))+1] == f.users[closure][0]
}

// keptText evaluates an operand for a go or defer statement.
func (f *function) keptText(statement ssa.CallInstruction, operand ssa.Value) string {
	common := statement.Common()
	_, starting := statement.(*ssa.Go)
	switch {
	case f.calledClosure(common, operand) != nil:
		return strings.TrimSuffix(f.use(operand).closure, ".Invoke")
	case operand == common.Value && common.IsInvoke():
		return f.operand(operand) + ".NotNil()"
	case operand == common.Value && starting:
		return call("Go.Startable", f.text(operand))
	}
	return f.text(operand)
}

func (f *function) keptIn(name string, common *ssa.CallCommon, operand ssa.Value) *expression {
	e := named(name)
	if f.calledClosure(common, operand) != nil {
		e.closure = name + ".Invoke"
	}
	return e
}

// withOperands writes something while the operands have other expressions.
func (f *function) withOperands(operands map[ssa.Value]*expression, write func() string) string {
	saved := map[ssa.Value]*expression{}
	for operand := range operands {
		saved[operand] = f.values[operand]
	}
	maps.Copy(f.values, operands)
	defer maps.Copy(f.values, saved)
	return write()
}

// postponed hands a call to start. Its operands are evaluated now, in a block so that each execution has its own.
func (f *function) postponed(statement ssa.CallInstruction, start, extra string) string {
	common := statement.Common()
	if common.StaticCallee() != nil && len(common.Args) == 0 && common.Signature().Results().Len() == 0 && f.use(common.Value).closure != "" {
		return fmt.Sprintf("%s(%s%s);", start, f.use(common.Value).closure, extra)
	}
	var steps []string
	operands := map[ssa.Value]*expression{}
	for _, operand := range keptOperands(common) {
		name := f.temporary()
		steps = append(steps, fmt.Sprintf("var %s = %s;", name, f.keptText(statement, operand)))
		operands[operand] = f.keptIn(name, common, operand)
	}
	later := f.withOperands(operands, func() string { return f.call(common, nil).text })
	return "{ " + strings.Join(append(steps, fmt.Sprintf("%s(() => %s%s);", start, later, extra)), " ") + " }"
}

func (f *function) declareOpenDefers() {
	for _, open := range f.openDefers {
		common := open.statement.Common()
		open.flag, open.operands = f.local("deferred"), map[ssa.Value]*expression{}
		f.plain("bool %s = false;", open.flag)
		for _, operand := range keptOperands(common) {
			name, t := f.temporary(), f.typeName(operand.Type())
			if closure := f.calledClosure(common, operand); closure != nil {
				t = f.functionName(closure, f.class)
			}
			f.plain("%s %s = default;", t, name)
			open.operands[operand] = f.keptIn(name, common, operand)
		}
	}
}

func (f *function) writeDefer(line int, statement *ssa.Defer) {
	index := slices.IndexFunc(f.openDefers, func(open *openDefer) bool { return open.statement == statement })
	if index < 0 {
		f.statement(line, "%s", f.postponed(statement, f.text(statement.DeferStack)+".Push", recovery(statement.Common())))
		return
	}
	open, steps := f.openDefers[index], ""
	for _, operand := range keptOperands(statement.Common()) {
		steps += open.operands[operand].text + " = " + f.keptText(statement, operand) + "; "
	}
	f.statement(line, "%s%s = true;", steps, open.flag)
}

func (f *function) writeRunDefers(line int) {
	if f.openDefers == nil {
		f.statement(line, "defers.Run();")
	}
	for _, open := range slices.Backward(f.openDefers) {
		deferred := f.withOperands(open.operands, func() string { return f.call(open.statement.Common(), nil).text })
		f.statement(line, "if (%[1]s) { %[1]s = false; %s; }", open.flag, deferred)
	}
}

// writeWithDefers writes a function's blocks so that a panic runs its deferred calls.
func (f *function) writeWithDefers() {
	// The results outlive the try block, since a recovered function returns them.
	for _, instruction := range f.instructions[f.fn.Recover] {
		if load, ok := isLoad(instruction); ok {
			f.declare(load.X.(*ssa.Alloc), 0, "")
		}
	}
	if f.openDefers = f.findOpenDefers(); f.openDefers == nil {
		f.plain("var defers = new GoDefers();")
	} else {
		f.plain("GoDefers defers;")
	}
	f.declareOpenDefers()
	f.plain("try {")
	f.writeSequence(f.blocks[:len(f.blocks)-1])
	if f.openDefers == nil {
		f.plain("} catch (Exception caught) { defers.Catch(caught); }")
	} else {
		f.plain("} catch (Exception caught) { (defers = new()).Catch(caught); }")
	}
	for _, open := range f.openDefers {
		f.plain("if (%s) %s", open.flag, f.withOperands(open.operands, func() string {
			return f.postponed(open.statement, "defers.Push", recovery(open.statement.Common()))
		}))
	}
	f.statement(0, "defers.Unwind();")
	f.writeSequence(f.blocks[len(f.blocks)-1:])
}

// recovery is the argument that tells the runtime whether a deferred function may recover.
// A wrapper hands the right on, and an imported function's body is not at hand.
func recovery(common *ssa.CallCommon) string {
	if _, ok := common.Value.(*ssa.Builtin); ok {
		return ""
	}
	callee := common.StaticCallee()
	switch {
	case callee == nil || callee.Blocks == nil || callee.Syntax() == nil:
		return ", GoRecovers.Unknown"
	case callsBuiltin(callee, "recover"):
		return ", GoRecovers.Yes"
	}
	return ""
}
