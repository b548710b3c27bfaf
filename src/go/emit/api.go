// Package emit writes type-checked Go as C#, statement by statement. doc/architecture.md has its passes.
//
// Calls may run at the same time, also on packages that share imports.
package emit

import "heddle/source"

// Output is the C# of one conversion.
type Output struct {
	Files       map[string][]byte // by base name
	Diagnostics []source.Diagnostic
	Externals   []External

	// What the C# needs and the Go does not.
	ExtraGotos, Temporaries int
}

// An External is a function with no Go body, which a companion has to implement.
type External struct {
	Name        string `json:"name"`      // as in Go: Sum or (*Digest).block
	Class       string `json:"class"`     // the partial class, in namespace go
	Signature   string `json:"signature"` // the partial method, with no body
	File        string `json:"file"`
	Line        int    `json:"line"`
	Implemented bool   `json:"implemented"`
}

// Library converts a production package: x.cs for each x.go, and package_info.cs.
func Library(pkg *source.Package) Output {
	return convert(production, []*source.Package{pkg}, func(c *conversion) {})
}

// Tests converts the test files of augmented, which is the package with its
// same-package tests, those of external, which may be nil, and the host, a main package.
// It adds package_test_info.cs. The result compiles together with Library's.
func Tests(augmented, external, host *source.Package) Output {
	own := []*source.Package{augmented}
	if external != nil {
		own = append(own, external)
	}
	return convert(tests, append(own, host), func(c *conversion) { c.writeEntryPoint(host) })
}

// Program converts a main package as Library does, and adds an entry point.
func Program(pkg *source.Package, defaultGodebug string) Output {
	return convert(program, []*source.Package{pkg}, func(c *conversion) {
		if defaultGodebug != "" {
			c.startup = append([]string{"GoProgram.DefaultGodebug = " + quote(defaultGodebug)}, c.startup...)
		}
		c.writeEntryPoint(pkg)
	})
}
