package load

import (
	"cmp"
	"go/ast"
	"go/parser"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"heddle/catalog"
	"heddle/overlay"
	"heddle/weave/divert"
	"heddle/weave/shadow"
)

// parseFile reads a file as weave has it: instrumented, or with the library's hooks.
func (l *Loader) parseFile(path string, hooks divert.Hooks) (*ast.File, error) {
	text, err := os.ReadFile(cmp.Or(l.Instrumented[path], path))
	name, isStandard := strings.CutPrefix(path, filepath.Join(l.catalog.Go.Root, "src")+string(filepath.Separator))
	if err == nil && isStandard && l.dataDir != "" {
		text, err = shadow.EditForConversion(name, text)
	}
	if err == nil {
		text, err = hooks.Apply(text)
	}
	if err != nil {
		return nil, err
	}
	return parser.ParseFile(l.fset, path, text, parser.ParseComments|parser.SkipObjectResolution)
}

// divertOverlay applies an overlay's hooks to its own files, and returns them for the originals.
func (l *Loader) divertOverlay(o *overlay.Overlay) (hooks divert.Hooks, err error) {
	for _, file := range o.Files {
		hooks = append(hooks, divert.In(file)...)
	}
	for i := 0; len(hooks) > 0 && i < len(o.Files) && err == nil; i++ {
		o.Files[i], err = l.parseFile(l.fset.File(o.Files[i].FileStart).Name(), hooks)
	}
	return hooks, err
}

// An instrumented file is named after its content, so as an input it makes the unit's key differ.
func (l *Loader) noteInstrumented(u *Unit) {
	const access = catalog.Weave + "/access"
	for _, path := range u.Sources {
		if rewritten := l.Instrumented[path]; rewritten != "" {
			resolved := map[string]string{access: access}
			maps.Copy(resolved, u.resolved)
			u.Inputs, u.resolved = append(u.Inputs, rewritten), resolved
		}
	}
}
