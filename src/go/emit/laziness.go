package emit

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"heddle/source"
)

// Most of a host's start is spent in the JIT, on tables and errors that no test reads. A variable whose
// initialiser only builds data is therefore made on first use, by the static constructor of a class of its own.

type lazyVariable struct {
	stretch     int  // counts the initialisers before it that could change a variable
	keepInitial bool // another's initialiser copies its value, perhaps after the program has changed it
}

// findLazyVariables looks at production files only, so that the test build agrees with them.
func (c *conversion) findLazyVariables(pkg *source.Package) {
	stretch := 0
	for _, initializer := range pkg.Info.InitOrder {
		variable, fn := initializer.Lhs[0], c.prog.FuncValue(c.initializers[initializer])
		if isInTestFile(pkg, variable.Pos()) {
			continue
		}
		copied, inert := c.copiedByInert(fn, variable, stretch)
		if !inert || len(initializer.Lhs) > 1 {
			stretch++
		} else if variable.Name() != "_" && !sharesAddress(variable.Type()) {
			c.lazy[variable] = &lazyVariable{stretch: stretch}
			for _, load := range copied {
				c.lazy[load.X.(*ssa.Global).Object()].keepInitial = true
				c.initialLoads[load] = true
			}
		}
	}
}

func isInTestFile(pkg *source.Package, pos token.Pos) bool {
	return slices.ContainsFunc(pkg.Files, func(file *source.File) bool {
		return file.IsTest && file.Syntax.FileStart <= pos && pos < file.Syntax.FileEnd
	})
}

// copiedByInert reports whether fn does nothing but build variable's value, and which lazy variables it reads.
func (c *conversion) copiedByInert(fn *ssa.Function, variable *types.Var, stretch int) (copied []*ssa.UnOp, inert bool) {
	for _, instruction := range fn.Blocks[0].Instrs {
		if load, ok := isLoad(instruction); ok && !isFresh(load.X) {
			global, ok := load.X.(*ssa.Global)
			if !ok || c.lazy[global.Object()] == nil || global.Pkg != fn.Pkg || c.lazy[global.Object()].stretch != stretch {
				return nil, false
			}
			copied = append(copied, load)
		} else if !onlyBuilds(instruction, variable) {
			return nil, false
		}
	}
	return copied, true
}

func onlyBuilds(instruction ssa.Instruction, variable *types.Var) bool {
	switch instruction := instruction.(type) {
	case *ssa.Alloc, *ssa.MakeInterface, *ssa.ChangeType, *ssa.ChangeInterface, *ssa.Convert, *ssa.MakeMap, *ssa.RunDefers, *ssa.Return:
		return true
	case *ssa.UnOp:
		return instruction.Op == token.MUL
	case *ssa.FieldAddr, *ssa.IndexAddr:
		return isFresh(instruction.(ssa.Value))
	case *ssa.Slice:
		return isFresh(instruction.X) && instruction.Low == nil && instruction.High == nil
	case *ssa.Store:
		global, ok := instruction.Addr.(*ssa.Global)
		return ok && global.Object() == variable || isFresh(instruction.Addr)
	case *ssa.MapUpdate:
		return !contains(instruction.Key.Type(), types.IsInterface)
	case *ssa.Call:
		callee := instruction.Call.StaticCallee()
		return isDeferStack(instruction.Type()) || callee != nil && callee.String() == "errors.New"
	}
	return false
}

// isFresh reports whether an address is surely within a variable that its function made.
func isFresh(address ssa.Value) bool {
	switch address := address.(type) {
	case *ssa.FieldAddr:
		return isFresh(address.X)
	case *ssa.IndexAddr:
		_, fixed := address.Index.(*ssa.Const)
		return fixed && isFresh(address.X)
	case *ssa.Alloc:
		return true
	}
	return false
}

func lazyClass(variable types.Object) string {
	return basicPlane(variable.Name()) + "_lazy"
}

func (c *conversion) writeVariable(out *strings.Builder, file *source.File, variable *types.Var) {
	name, t := memberName(variable), c.typeName(variable.Type())
	lazy := c.lazy[variable]
	if lazy == nil {
		if box, lack := c.variableBox(file, variable); lack != "" {
			fmt.Fprintf(out, "\n    public static GoBox<%s> %s => throw GoProgram.Abandon(%s);\n", t, name, lack)
		} else {
			fmt.Fprintf(out, "\n    public static readonly GoBox<%s> %s = %s;\n", t, name, box)
		}
		return
	}
	class, initial, keep := lazyClass(variable), "", ""
	if lazy.keepInitial {
		initial, keep = fmt.Sprintf(" internal static readonly %s GoInitial;", t), " GoInitial = GoBox.V;"
	}
	fmt.Fprintf(out, "\n    public static GoBox<%s> %s => %s.GoBox;\n", t, name, class)
	fmt.Fprintf(out, "    static class %s { internal static readonly GoBox<%s> GoBox = new();%s static %[1]s() { init_%[4]s();%s } }\n",
		class, t, initial, basicPlane(variable.Name()), keep)
}
