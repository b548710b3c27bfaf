// Package source describes type-checked Go, as the loader hands it to the emitter.
package source

import (
	"go/ast"
	"go/token"
	"go/types"

	"heddle/escape"
	"heddle/syntax"
)

// A Package is one variant of a Go package, with library overlays applied.
// Packages that are only imported may lack the bodies of non-generic functions, and the elements of tables.
type Package struct {
	Fset    *token.FileSet
	Types   *types.Package
	Info    *types.Info // every map filled, Instances and FileVersions too
	Files   []*File     // in the order that the go command compiles them
	Imports []*Package  // direct, sorted by path, without unsafe

	Standard bool
	// Overlaid is set if the library's own Go is laid over the package.
	Overlaid bool
	// LocalTypes has the position of each type that a function defines, in order, even if its body was dropped.
	LocalTypes []token.Pos
	// AssemblyData gives, for each variable that assembly fills, that file's name.
	AssemblyData map[string]string

	// Locals is the storage that does not escape. Only the standard library has any.
	Locals escape.Locals

	// LongTables has the elements that the loader took out of literals.
	LongTables *syntax.LongTables
	// Instances are the generic functions and types to make for C#, with their type arguments, as in Max[int].
	Instances []string

	// Companions holds the text of each *_impl.cs that is compiled with the package.
	Companions []string
	// Embeds holds the files of each //go:embed variable.
	Embeds map[*types.Var][]EmbeddedFile
	// Unsupported gives the reason for each function whose body the loader had to drop.
	Unsupported map[*ast.FuncDecl]Diagnostic
	// LostInitialisers names the variables that the loader had to drop together with a value.
	LostInitialisers map[string]bool
}

// A File is one Go source file. Its Name is unique in the package and its external tests.
type File struct {
	Name   string // base name: x.go becomes x.cs
	Syntax *ast.File
	IsTest bool
}

// An EmbeddedFile is named by its slash-separated path from the package's folder.
type EmbeddedFile struct {
	Name    string
	Content []byte
}

// A Category says whose work a diagnostic calls for.
type Category string

const (
	GoError               Category = "go-error"
	UnsupportedLanguage   Category = "unsupported-language"
	UnsupportedAPI        Category = "unsupported-api"
	MissingImplementation Category = "missing-implementation"
	CSBuild               Category = "cs-build"
	Cgo                   Category = "cgo"
	ConverterFault        Category = "converter-fault"
)

// A Diagnostic names something that could not be converted.
type Diagnostic struct {
	Category    Category `json:"category"`
	Message     string   `json:"message"`
	File        string   `json:"file,omitempty"`
	Line        int      `json:"line,omitempty"`
	Column      int      `json:"column,omitempty"`
	Declaration string   `json:"declaration,omitempty"`
}
