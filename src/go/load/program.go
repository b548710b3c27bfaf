package load

import (
	"heddle/catalog"
	"heddle/syntax"
)

// NewProgram describes a main package that is given as files. Pass its Needs to Resolve.
func (l *Loader) NewProgram(files []string) *Unit {
	u := &Unit{Package: &catalog.Package{Path: "main", Name: "main", Files: files}, Sources: files, resolved: map[string]string{}}
	u.patched, u.problems = l.parseAll(files, nil)
	for _, file := range u.patched {
		for _, spec := range file.Imports {
			if path := syntax.ImportPath(spec); path != "unsafe" && path != "C" {
				u.resolved[path] = path
				u.Needs = sorted(append(u.Needs, path))
			}
		}
	}
	return u
}

// Program type-checks what NewProgram described.
func (l *Loader) Program(u *Unit) *Checked {
	if len(u.problems) > 0 {
		return failed(u.problems)
	}
	return l.check(&variant{
		unit: u, files: l.name(u.patched, nil), withBodies: true, importer: l.Package,
		original: func(pristine *Loader) *Checked { return pristine.Program(pristine.NewProgram(u.Files)) },
	})
}
