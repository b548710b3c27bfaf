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

// withInitializerFunctions turns each variable's initialiser into a function of its own file.
// One function for them all would have no file to stand in, and can outgrow the CLR's limits.
func (c *conversion) withInitializerFunctions(pkg *source.Package) ([]*ast.File, *types.Info) {
	info := *pkg.Info
	info.InitOrder = nil
	info.Defs = maps.Clone(info.Defs)
	info.FileVersions = map[*ast.File]string{}
	var files []*ast.File
	for _, file := range pkg.Files {
		extended := *file.Syntax
		extended.Decls = slices.Clone(extended.Decls)
		for _, initializer := range pkg.Info.InitOrder {
			if pos := initializer.Rhs.Pos(); extended.FileStart <= pos && pos < extended.FileEnd {
				extended.Decls = append(extended.Decls, c.initializerFunction(pkg.Types, &info, initializer))
			}
		}
		info.FileVersions[&extended] = pkg.Info.FileVersions[file.Syntax]
		files = append(files, &extended)
	}
	return files, &info
}

func (c *conversion) initializerFunction(pkg *types.Package, info *types.Info, initializer *types.Initializer) *ast.FuncDecl {
	define := func(object types.Object) *ast.Ident {
		name := &ast.Ident{NamePos: object.Pos(), Name: object.Name()}
		info.Defs[name] = object
		return name
	}
	first := initializer.Lhs[0]
	name := "init_" + first.Name()
	if first.Name() == "_" {
		name = c.positionalInitName(first.Pos())
	}
	function := types.NewFunc(first.Pos(), pkg, name, types.NewSignatureType(nil, nil, nil, nil, nil, false))
	c.initializers[initializer], c.syntheticNames[function] = function, name

	assignment := &ast.AssignStmt{TokPos: first.Pos(), Tok: token.ASSIGN, Rhs: []ast.Expr{initializer.Rhs}}
	for _, variable := range initializer.Lhs {
		assignment.Lhs = append(assignment.Lhs, define(variable))
	}
	body := &ast.BlockStmt{Lbrace: first.Pos(), List: []ast.Stmt{assignment}, Rbrace: initializer.Rhs.End()}
	return &ast.FuncDecl{Name: define(function), Type: &ast.FuncType{Func: first.Pos(), Params: &ast.FieldList{}}, Body: body}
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

    static %s() => global::go.GoHost.Initialize(InitPackage);

    public static void InitPackage()
    {
        if (InitStarted) return;
        InitStarted = true;
        bool replaced = false;
        InitForTests(ref replaced);
        if (replaced) return;
%s    }

    static partial void InitForTests(ref bool replaced);

    static partial void TraceCompanion(string name);
`

const initForTestsText = `
    static partial void InitForTests(ref bool replaced)
    {
        replaced = true;
%s    }

    static partial void TraceCompanion(string name) => GoProgram.OnCompanionCall?.Invoke(name);
`

func (c *conversion) writeInitialization(out *strings.Builder, pkg *source.Package) {
	var steps []string
	for _, imported := range pkg.Imports {
		steps = append(steps, className(imported.Types)+".InitPackage()")
	}
	steps = append(steps, c.embeddings(pkg)...)
	for _, initializer := range pkg.Info.InitOrder {
		if c.lazy[initializer.Lhs[0]] == nil {
			steps = append(steps, c.declaredName(c.initializers[initializer])+"()")
		}
	}
	for _, function := range initFunctions(pkg) {
		steps = append(steps, c.declaredName(function)+"()")
	}
	if c.extendsLibrary(pkg) {
		fmt.Fprintf(out, initForTestsText, statements(steps))
	} else {
		fmt.Fprintf(out, initPackageText, className(pkg.Types), statements(steps))
	}
}

func statements(steps []string) string {
	var text strings.Builder
	for _, step := range steps {
		text.WriteString("        " + step + ";\n")
	}
	return text.String()
}

func (c *conversion) writeEntryPoint(main *source.Package) {
	steps := c.startup
	for _, pkg := range c.initializationOrder() {
		steps = append(steps, className(pkg.Types)+".InitPackage()")
	}
	const text = "\ninternal static unsafe class GoEntryPoint\n{\n" +
		"    private static void Main(string[] arguments) => GoProgram.Run(arguments, () =>\n    {\n%s    });\n}\n"
	fmt.Fprintf(&c.info, text, statements(append(steps, className(main.Types)+".main()")))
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
