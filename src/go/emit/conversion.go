package emit

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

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
	own     []*source.Package
	sources map[*types.Package]*source.Package
	output  Output

	// What no one source file holds goes into the info file: more of each package's
	// class, three classes that are private to the conversion, and the table of lines.
	infoText             strings.Builder
	types, calls, shared *privateClass
	lineTable            lineTable
	backlog              []func()
	startup              []string // statements that run before any package is initialised

	traits
	instances           *types.Context
	methodSets          typeutil.MethodSetCache
	localTypes          map[*types.Named]localType
	spelled, identities map[types.Type]string
	untyped             map[types.Type]bool
	structs             map[*source.Package]*structIndex
	genericUses         map[*source.Package]map[types.Object]bool
	lazy                map[types.Object]*lazyVariable
	initialReads        map[*ast.Ident]bool
}

// A privateClass holds members that are made on demand, once for each key.
type privateClass struct {
	name    string
	lines   []string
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

func (p *privateClass) add(format string, arguments ...any) {
	p.lines = append(p.lines, fmt.Sprintf(format, arguments...))
}

func convert(purpose purpose, own []*source.Package, finish func(*conversion)) (output Output) {
	defer func() {
		if fault := recover(); fault != nil {
			output = Output{Diagnostics: []source.Diagnostic{{Category: source.ConverterFault, Message: fmt.Sprint(fault)}}}
		}
	}()
	c := newConversion(purpose, own)
	for _, pkg := range own {
		c.sources[pkg.Types] = pkg
	}
	for _, pkg := range own {
		c.addImports(pkg)
	}
	if !c.classNamesDiffer() {
		return c.output
	}
	for _, pkg := range own {
		c.nameTypeParameters(pkg)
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
	if slices.ContainsFunc(c.output.Diagnostics, func(d source.Diagnostic) bool { return d.Category == source.CSBuild }) {
		c.output.Files = nil // they could not be compiled with it
	}
	return c.output
}

func newConversion(purpose purpose, own []*source.Package) *conversion {
	c := &conversion{
		purpose: purpose, fset: own[0].Fset, own: own,
		sources: map[*types.Package]*source.Package{},
		output:  Output{Files: map[string][]byte{}},
		traits: traits{
			bodies:     map[*types.Package]map[*types.Func]*ast.FuncDecl{},
			readsStack: map[*types.Func]bool{}, asksForLine: map[*types.Func]bool{}, computes: map[*types.Func]bool{},
		},
		instances:    types.NewContext(),
		localTypes:   map[*types.Named]localType{},
		spelled:      map[types.Type]string{},
		untyped:      map[types.Type]bool{},
		structs:      map[*source.Package]*structIndex{},
		genericUses:  map[*source.Package]map[types.Object]bool{},
		identities:   map[types.Type]string{},
		lazy:         map[types.Object]*lazyVariable{},
		initialReads: map[*ast.Ident]bool{},
	}
	private := func(name string) *privateClass {
		return &privateClass{name: c.privateName(name), members: map[string]string{}, taken: map[string]bool{}}
	}
	c.types, c.calls, c.shared = private("Types"), private("Calls"), private("Shared")
	return c
}

func (c *conversion) privateName(name string) string {
	if c.purpose == tests {
		return "GoTest" + name
	}
	return "Go" + name
}

func (c *conversion) isOwn(pkg *types.Package) bool { return slices.Contains(c.own, c.sources[pkg]) }

// extendsLibrary reports whether pkg's production files have been converted already.
func (c *conversion) extendsLibrary(pkg *source.Package) bool {
	return c.purpose == tests && pkg == c.own[0]
}

func (c *conversion) converts(pkg *source.Package, file *source.File) bool {
	return file.IsTest || !c.extendsLibrary(pkg)
}

func (c *conversion) addImports(pkg *source.Package) {
	for _, imported := range pkg.Imports {
		if c.sources[imported.Types] == nil {
			c.sources[imported.Types] = imported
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
		fmt.Fprintf(&c.infoText, "\ninternal static unsafe class %s\n%s\n", class.name, braces(class.lines, token.NoPos))
	}
	name := "package_info.cs"
	if c.purpose == tests {
		name = "package_test_info.cs"
	}
	c.addFile(name, c.own[0].Types.Path(), "", &vocabulary{}, inFull(c.infoText.String()))
	c.output.Files[name] = append(c.output.Files[name], c.lineTable.class(c.privateName("Lines"))...)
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
