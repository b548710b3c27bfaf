package emit

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// attributes give a method its Go name, and tell the JIT where inlining or quick code would change what Go code sees.
func (f *function) attributes() string {
	if f.fn.Syntax() == nil && !isBoundMethod(f.fn) {
		return "[MethodImpl(MethodImplOptions.AggressiveInlining)]"
	}
	path := "runtime" // for the method of the predeclared error
	if pkg := outermost(f.fn).Object().Pkg(); pkg != nil {
		path = f.packagePath(pkg)
	}
	text := call("GoFunc", quote(path), quote(f.goFunctionName(f.fn)))
	if f.watchesCollector(outermost(f.fn), map[*ssa.Function]bool{}) {
		// The JIT's first, quick code keeps whatever a variable has held alive until the function returns.
		text += ", MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)"
	} else if callsBuiltin(f.fn, "recover") || callsRecoverer(f.fn) || forbidsInlining(f.fn) || f.needsOwnFrame(f.fn) {
		text += ", MethodImpl(MethodImplOptions.NoInlining)"
	}
	return "[" + text + "]"
}

func forbidsInlining(fn *ssa.Function) bool {
	decl, ok := fn.Syntax().(*ast.FuncDecl)
	return ok && decl.Doc != nil && slices.ContainsFunc(decl.Doc.List, func(line *ast.Comment) bool { return line.Text == "//go:noinline" })
}

// watchesCollector reports whether fn, a function literal in it or a test's helper that it calls
// forces a collection or asks to be told of one.
func (c *conversion) watchesCollector(fn *ssa.Function, visited map[*ssa.Function]bool) bool {
	if visited[fn] {
		return false
	}
	visited[fn] = true
	for _, block := range fn.Blocks {
		for _, instruction := range block.Instrs {
			if call, ok := instruction.(*ssa.Call); ok && call.Common().StaticCallee() != nil {
				callee, _ := call.Common().StaticCallee().Object().(*types.Func)
				if callee != nil && collectorFunctions[callee.Origin().FullName()] {
					return true
				}
				if callee != nil && strings.HasSuffix(c.position(callee.Pos()).Filename, "_test.go") &&
					c.watchesCollector(call.Common().StaticCallee(), visited) {
					return true
				}
			}
		}
	}
	return slices.ContainsFunc(fn.AnonFuncs, func(literal *ssa.Function) bool { return c.watchesCollector(literal, visited) })
}

var collectorFunctions = map[string]bool{"runtime.GC": true, "runtime.SetFinalizer": true, "runtime.AddCleanup": true, "weak.Make": true}

// needsOwnFrame reports whether fn, or a function of its package that it calls, counts stack frames.
// The JIT would otherwise inline it, or make its last call a jump.
func (c *conversion) needsOwnFrame(fn *ssa.Function) bool {
	if known, ok := c.readsStack[fn]; ok {
		return known
	}
	c.readsStack[fn] = false
	for _, block := range fn.Blocks {
		for _, instruction := range block.Instrs {
			if call, ok := instruction.(*ssa.Call); ok && c.looksAtCaller(call.Common(), fn) {
				c.readsStack[fn] = true
				return true
			}
		}
	}
	return false
}

func (c *conversion) looksAtCaller(call *ssa.CallCommon, caller *ssa.Function) bool {
	callee := call.StaticCallee()
	if callee == nil || callee.Pkg == nil {
		return call.IsInvoke() && call.Method.Name() == "Helper"
	}
	if callee.Pkg == caller.Pkg {
		return c.isExternal(callee) && framesAreCountedIn(callee.Pkg) || c.needsOwnFrame(callee)
	}
	return framesAreCountedIn(callee.Pkg)
}

// These packages report their caller's line.
func framesAreCountedIn(pkg *ssa.Package) bool {
	switch pkg.Pkg.Path() {
	case "runtime", "runtime/debug", "testing", "log", "log/slog":
		return true
	}
	return false
}
