package convert

import (
	"heddle/emit"
	"heddle/load"
	"heddle/source"
)

func isCommand(pkg *source.Package) bool {
	return pkg != nil && pkg.Types.Name() == "main" && pkg.Types.Scope().Lookup("main") != nil
}

// program converts a main package with an entry point, which one with tests cannot have beside theirs.
func (c *conversion) program(checked *load.Checked, listsTestFiles bool) error {
	if listsTestFiles {
		defer c.describeTestFiles()
	}
	godebug, err := c.Native.DefaultGodebug(c.unit.Package, c.unit.Path)
	if err != nil {
		return err
	}
	c.manifest.Program = true
	_, err = c.production(checked, func(pkg *source.Package) emit.Output { return emit.Program(pkg, godebug) })
	return err
}
