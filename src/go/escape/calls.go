package escape

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// call hands the results to their sinks, of which there may be too few if they are dropped.
func (t *tracer) call(e *ast.CallExpr, results []sink) {
	info := t.study.info
	if info.Types[e.Fun].IsType() {
		t.conversion(e, results[0])
		return
	}
	switch callee := typeutil.Callee(info, e).(type) {
	case *types.Builtin:
		t.builtin(callee.Name(), e, results[0])
		return
	case *types.Func:
		if callee.Name() == "NoEscape" && callee.Pkg().Path() == "internal/abi" {
			t.hide(e.Args[0])
			return
		}
	}
	signature, ok := t.typeOf(e.Fun).Underlying().(*types.Signature)
	if !ok {
		t.operands(e, t.forever()) // of a type parameter's type
		return
	}
	sinks := t.parameterSinks(e, results)
	if method := t.methodCalled(e); method != nil {
		t.receiver(method, sinks(0))
		t.arguments(e, signature, func(i int) sink { return sinks(i + 1) })
	} else {
		t.value(e.Fun, nowhere)
		t.arguments(e, signature, sinks)
	}
}

// hide is for a pointer that Go's own library vouches for.
func (t *tracer) hide(pointer ast.Expr) {
	if cast, ok := pointer.(*ast.CallExpr); ok && t.study.info.Types[cast.Fun].IsType() {
		pointer = cast.Args[0]
	}
	t.value(pointer, nowhere)
}

func (t *tracer) methodCalled(e *ast.CallExpr) *ast.SelectorExpr {
	method, _ := ast.Unparen(e.Fun).(*ast.SelectorExpr)
	if selection := t.study.info.Selections[method]; selection == nil || selection.Kind() != types.MethodVal {
		return nil
	}
	return method
}

// parameterSinks says where each argument goes, with a method's receiver first.
func (t *tracer) parameterSinks(e *ast.CallExpr, results []sink) func(i int) sink {
	info := t.study.info
	if name, ok := e.Fun.(*ast.Ident); ok {
		if variable, ok := info.Uses[name].(*types.Var); ok && t.literals[variable] != nil {
			parameters := t.typeOf(t.literals[variable]).(*types.Signature).Params()
			return func(i int) sink { return sink{to: t.variable(parameters.At(i))} }
		}
	}
	var leaks summary
	if callee := typeutil.StaticCallee(info, e); callee != nil && (callee.Signature().Recv() != nil) == (t.methodCalled(e) != nil) {
		leaks = t.study.summaryOf(callee, t.subject)
	}
	return func(i int) (to sink) {
		if leaks == nil {
			return t.forever()
		}
		if leaks[i].toHeap != never {
			to = t.forever().following(leaks[i].toHeap)
		}
		for j, result := range results {
			if j < len(leaks[i].toResults) && leaks[i].toResults[j] != never {
				to = t.both(to, result.following(leaks[i].toResults[j]))
			}
		}
		return to
	}
}

func (t *tracer) arguments(e *ast.CallExpr, signature *types.Signature, parameter func(i int) sink) {
	count, fixed := len(e.Args), signature.Params().Len()
	if count == 1 {
		if several, ok := t.typeOf(e.Args[0]).(*types.Tuple); ok {
			count = several.Len()
		}
	}
	var gathered sink
	if signature.Variadic() && !e.Ellipsis.IsValid() {
		if fixed--; count > fixed {
			gathered = t.allocate(Gathering{e}, parameter(fixed))
		}
	}
	sinks := slices.Repeat([]sink{gathered}, count)
	for i := range fixed {
		sinks[i] = parameter(i)
		if count == len(e.Args) && types.IsInterface(signature.Params().At(i).Type()) && !isInterface(t.typeOf(e.Args[i])) {
			// The box's value goes on by itself, so that an assertion need not know how it is held.
			t.allocate(Box{e.Args[i]}, sinks[i])
		}
	}
	t.values(e.Args, sinks)
}

// postponed is the call of a go or defer statement, whose operands wait in a sink.
func (t *tracer) postponed(e *ast.CallExpr, waiting sink) {
	t.call(e, []sink{nowhere})
	t.operands(e, waiting)
	for _, argument := range e.Args {
		waiting.following(-1).take(t.named[Box{argument}])
	}
	waiting.following(-1).take(t.named[Gathering{e}])
}

func (t *tracer) operands(e *ast.CallExpr, to sink) {
	if method := t.methodCalled(e); method != nil {
		t.receiver(method, to)
	} else {
		t.value(e.Fun, to)
	}
	for _, argument := range e.Args {
		t.allParts(argument, to)
	}
}

func (t *tracer) allParts(e ast.Expr, to sink) {
	count := 1
	if several, ok := t.typeOf(e).(*types.Tuple); ok {
		count = several.Len()
	}
	t.values([]ast.Expr{e}, slices.Repeat([]sink{to}, count))
}

func (t *tracer) conversion(e *ast.CallExpr, to sink) {
	from, into := t.typeOf(e.Args[0]), t.typeOf(e)
	switch {
	case copiesText(from, into):
		t.allocate(e, to)
		to = nowhere
	case mayBe(from, isUnsafePointer) && !is[*types.Pointer](into.Underlying()) && !isUnsafePointer(into.Underlying()):
		to = t.forever() // as a number, it cannot be followed
	case mayBe(into, isUnsafePointer):
		to = t.both(to, t.forever().following(1)) // nor can what it points at, which may be read as words
	}
	t.value(e.Args[0], to)
}

func (t *tracer) builtin(name string, e *ast.CallExpr, to sink) {
	if len(e.Args) == 1 && is[*types.Tuple](t.typeOf(e.Args[0])) {
		t.allParts(e.Args[0], t.forever())
		return
	}
	switch name {
	case "new":
		t.value(e.Args[0], t.allocate(e, to))
	case "make":
		t.allocate(e, to)
		t.discard(e.Args[1:]...)
	case "append":
		t.value(e.Args[0], t.both(to, t.copiedElements(e.Args[0])))
		for _, added := range e.Args[1:] {
			if e.Ellipsis.IsValid() {
				t.value(added, t.copiedElements(added))
			} else {
				t.value(added, t.forever())
			}
		}
	case "copy":
		t.value(e.Args[0], nowhere)
		t.value(e.Args[1], t.copiedElements(e.Args[1]))
	case "min", "max", "Add", "Slice", "SliceData", "String", "StringData":
		for _, argument := range e.Args {
			t.value(argument, to)
		}
	case "len", "cap", "clear", "close", "delete", "complex", "real", "imag", "Sizeof", "Alignof", "Offsetof":
		t.discard(e.Args...)
	default:
		for _, argument := range e.Args {
			t.value(argument, t.forever())
		}
	}
}

func (t *tracer) copiedElements(slice ast.Expr) sink {
	known, ok := t.typeOf(slice).Underlying().(*types.Slice)
	if ok && !holdsPointers(known.Elem()) || isString(t.typeOf(slice)) {
		return nowhere
	}
	return t.forever().following(1)
}

// calledLiterals finds each "name := func..." whose variable is only ever called.
func calledLiterals(info *types.Info, body *ast.BlockStmt) map[*types.Var]*ast.FuncLit {
	literals, called := map[*types.Var]*ast.FuncLit{}, map[ast.Expr]bool{}
	for node := range ast.Preorder(body) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			if literal, ok := node.Rhs[0].(*ast.FuncLit); ok && node.Tok == token.DEFINE {
				if variable, ok := info.Defs[node.Lhs[0].(*ast.Ident)].(*types.Var); ok {
					literals[variable] = literal
				}
			}
		case *ast.CallExpr:
			called[node.Fun] = true
		case *ast.Ident:
			if variable, ok := info.Uses[node].(*types.Var); ok && !called[node] {
				delete(literals, variable)
			}
		}
	}
	return literals
}
