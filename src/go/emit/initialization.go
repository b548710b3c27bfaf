package emit

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"heddle/source"
)

// initializer is the method that gives variables their first values.
// One for all of a package's would have no file to stand in, and can outgrow the CLR's limits.
func (f *function) initializer(initializer *types.Initializer) string {
	pos, value := initializer.Lhs[0].Pos(), initializer.Rhs
	body := &ast.BlockStmt{Lbrace: pos, List: []ast.Stmt{&ast.ExprStmt{X: value}}, Rbrace: value.End()}
	f.frame, f.statement = &frame{signature: &types.Signature{}, body: body}, value
	f.watchesCollector = f.forcesCollection(f.info, body, map[*types.Func]bool{})
	lines, _ := f.scoped(func() {
		defer f.containFault(pos, f.frame, f.scope)
		f.study(body)
		f.nameClosures(body, f.goName, false)
		targets := make([]target, len(initializer.Lhs))
		for i, variable := range initializer.Lhs {
			if variable.Name() != "_" {
				targets[i].place = f.variable(variable)
			}
		}
		f.orderAll(f.callPosition(value), value)
		f.assign(f.callPosition(value), targets, []*expression{f.expression(value)}, true)
	})
	return fmt.Sprintf("%s\n%sstatic void %s()\n%s", f.attributes(f.goName, body, body), mark(pos), f.initializerName(initializer), braces(lines, token.NoPos))
}

func (c *conversion) initializerName(initializer *types.Initializer) string {
	if first := initializer.Lhs[0]; first.Name() != "_" {
		return "init_" + basicPlane(first.Name())
	}
	return c.positionalInitName(initializer.Lhs[0].Pos())
}

func (c *conversion) positionalInitName(pos token.Pos) string {
	at := c.position(pos)
	return fmt.Sprintf("init_%s_%d_%d", sanitize(at.Filename), at.Line, at.Column)
}

func initFunctions(pkg *source.Package) (functions []*types.Func) {
	for _, file := range pkg.Files {
		for _, decl := range file.Syntax.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Name.Name == "init" && decl.Recv == nil {
				functions = append(functions, pkg.Info.Defs[decl.Name].(*types.Func))
			}
		}
	}
	return functions
}

// Cached dependents call the production InitPackage, so a test build swaps in its own steps through a partial method.
const initPackageText = `
private static bool InitStarted;

static %s() => GoHost.Initialize(InitPackage);

public static void InitPackage()
{
    if (InitStarted) return;
    InitStarted = true;
    bool replaced = false;
    InitForTests(ref replaced);
    if (replaced) return;
%s}

static partial void InitForTests(ref bool replaced);

static partial void TraceCompanion(string name);`

const initForTestsText = `
static partial void InitForTests(ref bool replaced)
{
    replaced = true;
%s}

static partial void TraceCompanion(string name) => GoProgram.OnCompanionCall?.Invoke(name);`

func (c *conversion) initialization(pkg *source.Package) string {
	var steps []string
	for _, imported := range pkg.Imports {
		steps = append(steps, className(imported.Types)+".InitPackage()")
	}
	steps = append(steps, c.embeddings(pkg)...)
	for _, initializer := range pkg.Info.InitOrder {
		if c.lazy[initializer.Lhs[0]] == nil {
			steps = append(steps, c.initializerName(initializer)+"()")
		}
	}
	for _, function := range initFunctions(pkg) {
		steps = append(steps, c.declaredName(function)+"()")
	}
	if c.extendsLibrary(pkg) {
		return fmt.Sprintf(initForTestsText, statements(steps))
	}
	return fmt.Sprintf(initPackageText, className(pkg.Types), statements(steps))
}

func statements(steps []string) string {
	var text strings.Builder
	for _, step := range steps {
		text.WriteString(indentation + indented(step) + ";\n")
	}
	return text.String()
}

func (c *conversion) writeEntryPoint(main *source.Package) {
	steps := c.startup
	for _, pkg := range c.initializationOrder() {
		steps = append(steps, className(pkg.Types)+".InitPackage()")
	}
	start := "private static void Main(string[] arguments) => GoProgram.Run(arguments, () =>\n{\n" + statements(append(steps, className(main.Types)+".main()")) + "});"
	fmt.Fprintf(&c.infoText, "\ninternal static unsafe class GoEntryPoint\n%s\n", braces([]string{start}, token.NoPos))
}

// initializationOrder is the specification's: again and again, the first package by path whose imports are done.
func (c *conversion) initializationOrder() (order []*source.Package) {
	waiting := slices.SortedFunc(maps.Values(c.sources), func(a, b *source.Package) int {
		return strings.Compare(a.Types.Path(), b.Types.Path())
	})
	done := map[string]bool{}
	for len(waiting) > 0 {
		next := slices.IndexFunc(waiting, func(pkg *source.Package) bool {
			return !slices.ContainsFunc(pkg.Imports, func(imported *source.Package) bool { return !done[imported.Types.Path()] })
		})
		done[waiting[next].Types.Path()] = true
		order = append(order, waiting[next])
		waiting = slices.Delete(waiting, next, next+1)
	}
	return order
}
