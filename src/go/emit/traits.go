package emit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// What a function may do, as far as the bodies at hand show. Those are the conversion's own, and generic ones.

type traits struct {
	bodies                            map[*types.Package]map[*types.Func]*ast.FuncDecl
	readsStack, asksForLine, computes map[*types.Func]bool
}

func staticCallee(info *types.Info, call *ast.CallExpr) *types.Func {
	return typeutil.StaticCallee(info, call)
}

func (c *conversion) declarationOf(function *types.Func) *ast.FuncDecl {
	pkg := c.sources[function.Pkg()]
	if pkg == nil {
		return nil
	}
	if c.bodies[pkg.Types] == nil {
		c.bodies[pkg.Types] = map[*types.Func]*ast.FuncDecl{}
		for _, file := range pkg.Files {
			for _, decl := range file.Syntax.Decls {
				if decl, ok := decl.(*ast.FuncDecl); ok {
					c.bodies[pkg.Types][pkg.Info.Defs[decl.Name].(*types.Func)] = decl
				}
			}
		}
	}
	return c.bodies[pkg.Types][function.Origin()]
}

func (c *conversion) bodyOf(function *types.Func) (*ast.FuncDecl, *types.Info) {
	if function == nil || !c.isOwn(function.Pkg()) && typeParametersOf(function) == nil {
		return nil, nil
	}
	if decl := c.declarationOf(function); decl != nil && decl.Body != nil {
		return decl, c.sources[function.Pkg()].Info
	}
	return nil, nil
}

// remembered finds a trait of a function once. While it does, the function has the cautious answer.
func remembered(known map[*types.Func]bool, function *types.Func, cautious bool, find func() bool) bool {
	if _, ok := known[function]; !ok {
		known[function] = cautious
		known[function] = find()
	}
	return known[function]
}

func hasCall(info *types.Info, body ast.Node, matches func(*ast.CallExpr) bool) bool {
	return frameHas(body, func(node ast.Node) bool {
		call, ok := node.(*ast.CallExpr)
		return ok && !info.Types[call.Fun].IsType() && info.Types[call].Value == nil && matches(call)
	})
}

func (c *conversion) callsRecover(info *types.Info, body ast.Node) bool {
	return hasCall(info, body, func(call *ast.CallExpr) bool { return builtinCalled(info, call) == "recover" })
}

func rangesOver(info *types.Info, node ast.Node, matches func(types.Type) bool) bool {
	loop, ok := node.(*ast.RangeStmt)
	return ok && (matches(info.TypeOf(loop.X)) || types.IsInterface(info.TypeOf(loop.X))) // a type parameter could be anything
}

// mayReadStack reports whether a function could be on a stack that is read, as runtime.Caller and recover do.
func (c *conversion) mayReadStack(info *types.Info, body ast.Node) bool {
	return frameHas(body, func(node ast.Node) bool { return rangesOver(info, node, isFunction) }) || hasCall(info, body, func(call *ast.CallExpr) bool {
		if name := builtinCalled(info, call); name != "" {
			return name == "recover"
		}
		callee := staticCallee(info, call)
		if callee == nil {
			return true
		}
		if callsOutOnlyThroughArguments[callee.Pkg().Path()] {
			return slices.ContainsFunc(typesOf(callee.Signature().Params()), func(t types.Type) bool { return types.IsInterface(t) || isFunction(t) })
		}
		if decl, info := c.bodyOf(callee); decl != nil {
			return remembered(c.readsStack, callee, true, func() bool { return c.mayReadStack(info, decl.Body) })
		}
		return !c.isExternal(callee) || callee.Pkg().Path() == "runtime"
	})
}

var callsOutOnlyThroughArguments = wordSet(`encoding/binary internal/bytealg internal/byteorder internal/race math math/bits
	sync/atomic unicode unicode/utf16 unicode/utf8`)

// mayAskForLine reports whether a callee could report the line that it is called from.
func (c *conversion) mayAskForLine(info *types.Info, call *ast.CallExpr) bool {
	if info.Types[call.Fun].IsType() || builtinCalled(info, call) != "" {
		return false
	}
	callee := staticCallee(info, call)
	if callee == nil {
		return strings.HasSuffix(c.position(call.Pos()).Filename, "_test.go")
	}
	if reportsCaller[callee.Pkg().Path()] {
		return true
	}
	if decl, info := c.bodyOf(callee); decl != nil {
		return remembered(c.asksForLine, callee, false, func() bool {
			return hasCall(info, decl.Body, func(inner *ast.CallExpr) bool { return c.mayAskForLine(info, inner) })
		})
	}
	return c.sources[callee.Pkg()] == nil || !c.sources[callee.Pkg()].Standard
}

var reportsCaller = wordSet(`log log/slog runtime runtime/debug testing testing/weave testing/weave/access`)

// onlyComputes reports whether evaluating a node changes nothing but its own function's variables.
func (c *conversion) onlyComputes(info *types.Info, node ast.Node) bool {
	return !frameHas(node, func(node ast.Node) bool {
		isForeign := func(place ast.Expr) bool { return !isOwnVariable(info, place) }
		switch node := node.(type) {
		case *ast.GoStmt, *ast.DeferStmt, *ast.SendStmt, *ast.SelectStmt:
			return true
		case *ast.UnaryExpr:
			return node.Op == token.ARROW
		case *ast.AssignStmt:
			return slices.ContainsFunc(node.Lhs, isForeign)
		case *ast.IncDecStmt:
			return isForeign(node.X)
		case *ast.RangeStmt:
			return node.Tok == token.ASSIGN || rangesOver(info, node, func(t types.Type) bool { return isClass(t) && mapOf(t) == nil })
		case *ast.CallExpr:
			return !info.Types[node.Fun].IsType() && info.Types[node].Value == nil && !c.callOnlyComputes(info, node)
		}
		return false
	})
}

func isOwnVariable(info *types.Info, place ast.Expr) bool {
	name, ok := ast.Unparen(place).(*ast.Ident)
	return ok && (name.Name == "_" || info.ObjectOf(name) == nil || !isGlobal(info.ObjectOf(name)))
}

var changingBuiltins = wordSet(`clear close copy delete print println recover`)

// The functions of these packages change nothing, unless they are handed it.
var computingPackages = wordSet(`errors math math/bits path strconv strings unicode unicode/utf16 unicode/utf8`)

func (c *conversion) callOnlyComputes(info *types.Info, call *ast.CallExpr) bool {
	if name := builtinCalled(info, call); name != "" {
		return !changingBuiltins[name]
	}
	callee := staticCallee(info, call)
	if decl, info := c.bodyOf(callee); decl != nil {
		return remembered(c.computes, callee, false, func() bool { return c.onlyComputes(info, decl.Body) })
	}
	return callee != nil && computingPackages[callee.Pkg().Path()] && !slices.ContainsFunc(parametersOf(callee.Signature()), func(parameter *types.Var) bool {
		return basicOf(parameter.Type()) == nil
	})
}

var collectorFunctions = wordSet(`runtime.GC runtime.SetFinalizer runtime.AddCleanup weak.Make`)

// forcesCollection reports whether a function, a literal in it or a helper of a test or program that it calls
// forces a collection or asks to be told of one.
func (c *conversion) forcesCollection(info *types.Info, body *ast.BlockStmt, visited map[*types.Func]bool) bool {
	if body == nil {
		return false
	}
	for node := range ast.Preorder(body) {
		call, ok := node.(*ast.CallExpr)
		if !ok || staticCallee(info, call) == nil || visited[staticCallee(info, call)] {
			continue
		}
		callee := staticCallee(info, call)
		visited[callee] = true
		decl, inner := c.bodyOf(callee)
		isHelper := decl != nil && (callee.Pkg().Name() == "main" || isInTestFile(c.sources[callee.Pkg()], decl.Pos()))
		if collectorFunctions[callee.FullName()] || isHelper && c.forcesCollection(inner, decl.Body, visited) {
			return true
		}
	}
	return false
}
