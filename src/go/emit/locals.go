package emit

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"heddle/escape"
)

// Storage that does not escape is borrowed from a GoLocals, which takes it back at the end of a function or an iteration.
// A caller then relies on what its callees keep. So only the standard library does it, whose C# is not for editing.

// A lender is the GoLocals of the innermost body.
type lender struct {
	name  string
	lends map[any]bool
}

const (
	maxBorrowedBytes    = 4 << 10 // as in the runtime
	maxBorrowedElements = 8       // of a slice literal. A longer one is most often a table that is made once
)

// withLender writes a body, after its GoLocals if it uses one. A loan keeps what it points at alive until the
// body ends, which a test of the collector would see.
func (f *function) withLender(body *ast.BlockStmt, write func()) {
	outer, start := f.lender, len(f.lines)
	defer func() { f.lender = outer }()
	if f.lender = (lender{}); f.own[0].Standard && !f.watchesCollector && f.pkg.Locals[body] != nil {
		f.lender = lender{f.helperName("locals"), f.pkg.Locals[body]}
	}
	write()
	if name := f.lender.name; name != "" && slices.ContainsFunc(f.lines[start:], func(line string) bool { return strings.Contains(line, name+".") }) {
		f.lines = slices.Insert(f.lines, start, mark(body.Lbrace)+"using var "+name+" = new GoLocals();")
	}
}

func (f *function) borrows(storage any, element types.Type) bool {
	return f.lender.lends[storage] && sizeOf(element) > 0 && sizeOf(element) <= maxBorrowedBytes
}

// allocator is what has the methods that make this storage.
func (f *function) allocator(storage any, element types.Type) string {
	if f.borrows(storage, element) {
		return f.lender.name
	}
	return "Go"
}

// argument is a value as it is passed for a parameter of type t.
func (f *function) argument(syntax ast.Expr, value *expression, t types.Type) *expression {
	held := types.Default(value.t)
	if !types.IsInterface(t) || isNil(value) || types.IsInterface(held) || isPointer(held) || isUnsafePointer(held) || isFunction(held) ||
		isClass(held) || sizeOf(held) == 1 || !f.borrows(escape.Box{Argument: syntax}, held) {
		return f.assignable(value, t)
	}
	boxed := f.asInterface(called(anyType, f.lender.name+".Box", f.descriptor(held), value.exact()), t)
	boxed.lead = value.lead
	return boxed
}

// borrowsGathering leaves out interfaces, whose values need boxes anyway, so that a call of Printf stays plain.
func (f *function) borrowsGathering(call *ast.CallExpr, t types.Type) bool {
	return !types.IsInterface(elementOf(t)) && f.borrows(escape.Gathering{Call: call}, elementOf(t))
}

func (f *function) borrowedSlice(t types.Type, elements []*expression, end string) *expression {
	return called(t, f.lender.name+".Gather<"+f.elementName(t)+">", bracketed(elements, end))
}
