package emit

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"heddle/source"
)

type purpose int

const (
	production purpose = iota
	tests
	program
)

// A conversion writes the C# of one compilation, or of the part that tests add to one.
type conversion struct {
	purpose purpose
	fset    *token.FileSet
	prog    *ssa.Program
	own     []*source.Package
	sources map[*types.Package]*source.Package
	infos   map[*types.Package]*types.Info // of the syntax that go/ssa was given
	output  Output

	// What no one source file holds goes into the info file: more of each
	// package's class, and three classes that are private to the conversion.
	info                  strings.Builder
	types, calls, shared  *privateClass
	backlog               []func()
	initializers          map[*types.Initializer]*types.Func
	syntheticNames        map[*types.Func]string
	localTypeOwners       map[*types.TypeName]*ssa.Function
	instanceBeingWritten  *ssa.Function
	typeNames, identities map[types.Type]string
	lazy                  map[types.Object]*lazyVariable
	initialLoads          map[*ssa.UnOp]bool
	readsStack            map[*ssa.Function]bool
	startup               []string // statements that run before any package is initialised
}

// A privateClass holds members that are made on demand, once for each key.
type privateClass struct {
	name    string
	text    strings.Builder
	members map[string]string
	taken   map[string]bool
}

// member returns the qualified name for key, and the bare name too if the caller has yet to write it.
func (p *privateClass) member(key, hint string) (qualified, fresh string) {
	name, known := p.members[key]
	if !known {
		name = uniqueName(p.taken, escapeLocal(hint))
		p.members[key], fresh = name, name
	}
	return p.name + "." + name, fresh
}

func convert(purpose purpose, own []*source.Package, finish func(*conversion)) (output Output) {
	defer func() {
		if fault := recover(); fault != nil {
			output = Output{Diagnostics: []source.Diagnostic{{Category: source.ConverterFault, Message: fmt.Sprint(fault)}}}
		}
	}()
	c := newConversion(purpose, own)
	c.buildSSA()
	if !c.classNamesDiffer() {
		return c.output
	}
	for _, pkg := range own {
		c.findLazyVariables(pkg)
		for _, file := range pkg.Files {
			if c.converts(pkg, file) {
				c.writeFile(pkg, file)
			}
		}
		c.writePackageInfo(pkg)
	}
	finish(c)
	c.writeInfoFile()
	return c.output
}

func newConversion(purpose purpose, own []*source.Package) *conversion {
	private := func(name string) *privateClass {
		if purpose == tests {
			name = "Test" + name
		}
		return &privateClass{name: "Go" + name, members: map[string]string{}, taken: map[string]bool{}}
	}
	return &conversion{
		purpose:         purpose,
		fset:            own[0].Fset,
		own:             own,
		sources:         map[*types.Package]*source.Package{},
		infos:           map[*types.Package]*types.Info{},
		output:          Output{Files: map[string][]byte{}},
		types:           private("Types"),
		calls:           private("Calls"),
		shared:          private("Shared"),
		initializers:    map[*types.Initializer]*types.Func{},
		syntheticNames:  map[*types.Func]string{},
		localTypeOwners: map[*types.TypeName]*ssa.Function{},
		typeNames:       map[types.Type]string{},
		identities:      map[types.Type]string{},
		lazy:            map[types.Object]*lazyVariable{},
		initialLoads:    map[*ssa.UnOp]bool{},
		readsStack:      map[*ssa.Function]bool{},
	}
}

// extendsLibrary reports whether pkg's production files have been converted already.
func (c *conversion) extendsLibrary(pkg *source.Package) bool {
	return c.purpose == tests && pkg == c.own[0]
}

func (c *conversion) converts(pkg *source.Package, file *source.File) bool {
	return file.IsTest || !c.extendsLibrary(pkg)
}

func (c *conversion) buildSSA() {
	c.prog = ssa.NewProgram(c.fset, ssa.NaiveForm|ssa.InstantiateGenerics|ssa.BareInits|ssa.BuildSerially)
	var built []*ssa.Package
	for _, pkg := range c.own {
		files, info := withOrderedIndexing(c.withInitializerFunctions(pkg))
		c.sources[pkg.Types], c.infos[pkg.Types] = pkg, info
		built = append(built, c.prog.CreatePackage(pkg.Types, files, info, false))
	}
	for _, pkg := range c.own {
		c.addImports(pkg)
	}
	for _, pkg := range built {
		pkg.Build()
	}
}

func (c *conversion) addImports(pkg *source.Package) {
	for _, imported := range pkg.Imports {
		if c.sources[imported.Types] == nil {
			c.sources[imported.Types] = imported
			files, info := withOrderedIndexing(syntaxOf(imported), imported.Info)
			c.infos[imported.Types] = info
			c.prog.CreatePackage(imported.Types, files, info, false)
			c.addImports(imported)
		}
	}
}

// classNamesDiffer refuses paths such as a/b and a-b together: C# would take one's class for the other's.
func (c *conversion) classNamesDiffer() bool {
	paths := map[string][]string{}
	for pkg := range c.sources {
		paths[className(pkg)] = append(paths[className(pkg)], pkg.Path())
	}
	for _, class := range slices.Sorted(maps.Keys(paths)) {
		if slices.Sort(paths[class]); len(paths[class]) > 1 {
			message := fmt.Sprintf("%s would become one class, %s: rename one", strings.Join(paths[class], " and "), class)
			c.diagnose(source.UnsupportedLanguage, token.NoPos, "", message)
			return false
		}
	}
	return true
}

// later puts off writing a member, so that each is written whole before the next begins.
func (c *conversion) later(write func()) {
	c.backlog = append(c.backlog, write)
}

func (c *conversion) writeInfoFile() {
	for i := 0; i < len(c.backlog); i++ {
		c.backlog[i]()
	}
	for _, class := range []*privateClass{c.types, c.calls, c.shared} {
		fmt.Fprintf(&c.info, "\ninternal static unsafe class %s\n{\n%s}\n", class.name, class.text.String())
	}
	name := "package_info.cs"
	if c.purpose == tests {
		name = "package_test_info.cs"
	}
	c.addFile(name, c.own[0].Types.Path(), c.info.String())
}

func (c *conversion) addFile(name, origin, text string) {
	if c.output.Files[name] != nil || strings.HasSuffix(name, "_impl.cs") {
		c.diagnose(source.UnsupportedLanguage, token.NoPos, "", "the name "+name+" is taken; rename the Go file that converts to it")
	}
	const heading = "// <auto-generated> by heddle from %s </auto-generated>\n#pragma warning disable\n" +
		"using System;\nusing System.Runtime.CompilerServices;\n\nnamespace go;\n%s"
	c.output.Files[name] = fmt.Appendf(nil, heading, origin, text)
}

func classText(pkg *types.Package, members string) string {
	return fmt.Sprintf("\npublic static unsafe partial class %s\n{\n%s}\n", className(pkg), members)
}

func (c *conversion) position(pos token.Pos) token.Position {
	position := c.fset.PositionFor(pos, false)
	// weave's instrumenter moves code within a file, and says where it was.
	if directed := c.fset.Position(pos); directed.Filename == position.Filename {
		position = directed
	}
	position.Filename = position.Filename[strings.LastIndexByte(position.Filename, '/')+1:]
	return position
}

// diagnose records a diagnostic, and returns the reason for converted code to give when it gets there.
func (c *conversion) diagnose(category source.Category, pos token.Pos, declaration, message string) string {
	at := c.position(pos)
	c.output.Diagnostics = append(c.output.Diagnostics, source.Diagnostic{
		Category: category, Message: message, File: at.Filename, Line: at.Line, Column: at.Column, Declaration: declaration,
	})
	return quote(fmt.Sprintf("%s (%s:%d)", message, at.Filename, at.Line))
}
