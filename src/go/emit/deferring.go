package emit

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// maxBoundArguments is how many the runtime's Go.Bind takes.
const maxBoundArguments = 4

// needsDefers reports whether the function has a defer statement that a finally block cannot stand for.
func (f *function) needsDefers() bool {
	found, simple := 0, 0
	walkFrame(f.body, func(node ast.Node) {
		if s, ok := node.(*ast.DeferStmt); ok {
			if found++; f.parents[s] == f.body && f.suitsFinally(s.Call) {
				simple++
			}
		}
	})
	results := f.info.TypeOf(f.typeOfBody()).(*types.Signature).Results()
	return found > 0 && (simple < found || frameHas(f.body, is[*ast.LabeledStmt]) || slices.ContainsFunc(slices.Collect(results.Variables()), f.isShared))
}

// typeOfBody is the expression whose type is the signature of the function at hand.
func (f *function) typeOfBody() ast.Expr {
	if decl, ok := f.parents[f.body].(*ast.FuncDecl); ok {
		return decl.Name
	}
	return f.parents[f.body].(ast.Expr)
}

// suitsFinally reports whether a deferred call can neither recover, nor ask where it is called, nor start a panic of its own.
func (f *function) suitsFinally(call *ast.CallExpr) bool {
	if literal, ok := ast.Unparen(call.Fun).(*ast.FuncLit); ok {
		return len(call.Args) == 0 && literal.Type.Results == nil && f.isQuiet(f.info, literal.Body) &&
			!frameHas(literal.Body, is[*ast.ReturnStmt]) && !frameHas(literal.Body, is[*ast.LabeledStmt])
	}
	if f.builtinCalled(call) == "close" {
		return !f.isInstrumented()
	}
	callee := staticCallee(f.info, call)
	if callee != nil && callee.Pkg().Path() == "sync" && len(call.Args) == 0 {
		return !f.isInstrumented()
	}
	decl, info := f.bodyOf(callee)
	return decl != nil && f.isQuiet(info, decl.Body) && !(len(call.Args) == 1 && isTuple(f.typeOf(call.Args[0])))
}

func (f *function) isQuiet(info *types.Info, body *ast.BlockStmt) bool {
	return !f.mayReadStack(info, body) && !frameHas(body, func(node ast.Node) bool {
		call, calls := node.(*ast.CallExpr)
		return is[*ast.DeferStmt](node) || calls && builtinCalled(info, call) == "panic"
	})
}

// isInstrumented reports whether weave traces the package, which shows the line of the return that unlocks or closes.
func (f *function) isInstrumented() bool {
	return slices.ContainsFunc(f.pkg.Types.Imports(), func(imported *types.Package) bool { return strings.HasPrefix(imported.Path(), "testing/weave") })
}

func (f *function) writeBody() {
	if !f.needsDefers() {
		f.writeBlock(f.body)
		return
	}
	end := f.body.Rbrace
	f.defers = f.helperName("defers")
	f.write(f.body.Lbrace, "var %s = new GoDefers();", f.defers)
	f.lines = append(f.lines, "try")
	f.writeBraced(end, func() {
		f.writeBlock(f.body)
		if f.signature.Results().Len() == 0 && !endsWith(f.body.List, token.RETURN) {
			f.write(end, "%s.Run();", f.defers)
		}
	})
	caught := f.helperName("caught")
	delete(f.scope.names, caught)
	f.write(end, "catch (Exception %s) { %s.Catch(%[1]s); }", caught, f.defers)
	f.write(end, "%s.Unwind();", f.defers)
	if f.results != nil {
		f.write(end, "return %s;", tupleOf(f.results))
	}
}

// writeWithFinally writes the statements after a defer in a try block.
func (f *function) writeWithFinally(s *ast.DeferStmt, rest []ast.Stmt) {
	var deferred []string
	if literal, ok := ast.Unparen(s.Call.Fun).(*ast.FuncLit); ok {
		deferred, _ = f.scoped(func() { f.writeBlock(literal.Body) })
	} else {
		deferred = []string{mark(s.Pos()) + f.callLater(s.Pos(), s.Call, true).text + ";"}
	}
	f.write(s.Pos(), "try")
	f.writeCommentAfter(s.End())
	f.writeBraced(f.body.Rbrace, func() {
		f.writeStatements(rest)
		f.writeCommentsBefore(f.body.Rbrace)
	})
	f.lines = append(f.lines, "finally", braces(deferred, token.NoPos))
}

// hasStandingReceiver recognises "defer x.mu.Unlock()", where finding x.mu later cannot panic or find another.
func (f *function) hasStandingReceiver(call *ast.CallExpr) bool {
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || f.info.Selections[method] == nil || f.passesEmbeddedPointer(method) || isPointer(f.typeOf(method.X)) || types.IsInterface(f.typeOf(method.X)) {
		return false
	}
	if _, wantsPointer := namedReceiver(receiverType(f.info.Selections[method].Obj())); !wantsPointer {
		return false
	}
	_, mayPanic := f.panicsIn(method.X)
	return !mayPanic
}

// callLater evaluates a call's operands now, and gives the call. A lambda needs copies even of variables that
// never change, as their C# locals may serve others later.
func (f *function) callLater(pos token.Pos, e *ast.CallExpr, inFinally bool) *expression {
	f.order(pos, func(o *ordering) { o.visitCall(e) })
	if f.builtinCalled(e) != "" {
		for _, argument := range e.Args {
			if f.evaluated[argument] == nil && !(inFinally && f.isFixed(argument)) {
				f.evaluated[argument] = f.kept(pos, nameFor(argument), f.expression(argument))
			}
		}
		return f.call(e)
	}
	standing := map[string]bool{}
	for node := range ast.Preorder(e) {
		if name, ok := node.(*ast.Ident); ok && inFinally && f.locals[f.fixedVariable(name)] != nil {
			standing[f.locals[f.fixedVariable(name)].text] = true
		}
	}
	receiverStands := inFinally && f.hasStandingReceiver(e)
	callee, arguments := f.callParts(e)
	if !f.namesMethod(e) {
		callee.text = f.kept(pos, nameFor(e.Fun), primary(nil, "%s", callee.text)).text
	}
	for i, argument := range arguments {
		hint := "argument"
		if selector := f.methodNamedBy(e.Fun); selector != nil && i == 0 {
			hint = nameFor(selector.X)
		}
		if !standing[argument.text] && (i > 0 || !receiverStands) {
			arguments[i] = f.kept(pos, hint, argument)
		}
	}
	return callee.apply(nil, arguments)
}

func (f *function) writeDefer(s *ast.DeferStmt) {
	push := f.defers + ".Push"
	if literal, ok := ast.Unparen(s.Call.Fun).(*ast.FuncLit); ok && f.callsRecover(f.info, literal.Body) {
		push += "Recovering"
	} else if decl, info := f.bodyOf(staticCallee(f.info, s.Call)); decl != nil && f.callsRecover(info, decl.Body) {
		push += "Recovering"
	}
	f.writePostponed(s.Pos(), s.Call, push)
}

// writePostponed hands a call to start, with its operands as they are now.
func (f *function) writePostponed(pos token.Pos, e *ast.CallExpr, start string) {
	if f.builtinCalled(e) == "close" {
		f.orderAll(pos, e.Args...)
		f.write(pos, "%s(%s.Close);", start, f.expression(e.Args[0]).operand())
		return
	}
	signature, _ := f.typeOf(e.Fun).Underlying().(*types.Signature)
	if f.builtinCalled(e) != "" || signature.Params().Len() >= maxBoundArguments {
		lines, declares := f.scoped(func() { f.write(pos, "%s(() => %s);", start, f.callLater(pos, e, false).text) })
		if declares {
			lines = []string{braces(lines, token.NoPos)} // so that each execution has its own
		}
		f.lines = append(f.lines, lines...)
		return
	}
	f.order(pos, func(o *ordering) { o.visitCall(e) })
	callee, arguments := f.callParts(e)
	if len(arguments) == 0 && signature.Results().Len() == 0 {
		f.write(pos, "%s(%s);", start, callee.text)
		return
	}
	for i, argument := range arguments {
		exact := *argument.exactly()
		exact.lead, arguments[i] = argument.lead, &exact
	}
	if callee.onReceiver {
		names := []string{"self", "a", "b", "c"}[:len(arguments)]
		callee.text = fmt.Sprintf("%s => self.%s", tuple(names), call(callee.text, names[1:]...))
	}
	operands := joined(append([]*expression{primary(nil, "%s", callee.text)}, arguments...))
	if start == f.defers+".Push" && len(arguments) == 1 && isPointer(arguments[0].t) && signature.Results().Len() == 0 {
		f.write(pos, "%s(%s);", start, operands)
	} else {
		f.write(pos, "%s(Go.Bind(%s));", start, operands)
	}
}
