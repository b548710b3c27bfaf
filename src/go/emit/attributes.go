package emit

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// attributes give a method its Go name, and tell the JIT where inlining or quick code would change what Go code sees.
func (f *function) attributes() string {
	path, name := f.goNames(f.fn)
	if f.fn.Syntax() == nil {
		return fmt.Sprintf("[GoFunc(%s, %s, Wraps = true), MethodImpl(MethodImplOptions.AggressiveInlining)]", quote(path), quote(name))
	}
	attributes := append([]string{call("GoFunc", quote(path), quote(name))}, f.lineDirectives()...)
	if f.watchesCollector(outermost(f.fn), map[*ssa.Function]bool{}) {
		// The JIT's first, quick code keeps whatever a variable has held alive until the function returns.
		attributes = append(attributes, "MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)")
	} else if forbidsInlining(f.fn) || f.needsOwnFrame(f.fn) {
		attributes = append(attributes, "MethodImpl(MethodImplOptions.NoInlining)")
	}
	return "[" + strings.Join(attributes, ", ") + "]"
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

// needsOwnFrame reports whether fn could be on a stack that is read, as runtime.Caller and recover do.
// The JIT would otherwise inline it, or make its last call a jump.
func (c *conversion) needsOwnFrame(fn *ssa.Function) bool {
	if known, ok := c.readsStack[fn]; ok {
		return known
	}
	c.readsStack[fn] = true // as a recursive function stays
	for _, block := range fn.Blocks {
		for _, instruction := range block.Instrs {
			if call, ok := instruction.(ssa.CallInstruction); ok && c.mayReadStack(call.Common()) {
				return true
			}
		}
	}
	c.readsStack[fn] = false
	return false
}

func (c *conversion) mayReadStack(call *ssa.CallCommon) bool {
	if builtin, ok := call.Value.(*ssa.Builtin); ok {
		return builtin.Name() == "recover"
	}
	callee := call.StaticCallee()
	switch {
	case callee == nil:
		return true
	case callee.Pkg != nil && onlyCompute[callee.Pkg.Pkg.Path()]:
		return slices.ContainsFunc(call.Args, func(argument ssa.Value) bool { return types.IsInterface(argument.Type()) || isClass(argument.Type()) })
	case callee.Blocks != nil:
		return c.needsOwnFrame(callee)
	}
	return !c.isExternal(callee) || callee.Pkg.Pkg.Path() == "runtime"
}

// The bodies of imported functions are not at hand. Those of these packages call out only through their arguments.
var onlyCompute = wordSet(`encoding/binary internal/bytealg internal/byteorder internal/race math math/bits
	sync/atomic unicode unicode/utf16 unicode/utf8`)
