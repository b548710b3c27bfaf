package emit

import (
	"fmt"
	"go/ast"
	"go/token"
	"path/filepath"
	"strings"
)

// lineDirectives gives the attributes that tell the runtime where //line directives put the function's lines.
func (f *function) lineDirectives(syntax ast.Node) (attributes []string) {
	file := f.fset.File(syntax.Pos())
	last := file.PositionFor(syntax.End()-1, false).Line
	name, shift := file.Name(), 0
	for line := file.PositionFor(syntax.Pos(), false).Line; line <= last; line++ {
		end := file.Pos(file.Size())
		if line < file.LineCount() {
			end = file.LineStart(line+1) - 1
		}
		directed, known := file.Position(end), f.position(end).Line
		if directed.Filename != name || directed.Line-known != shift {
			name, shift = directed.Filename, directed.Line-known
			attributes = append(attributes, fmt.Sprintf("GoLineDirective(%d, %s, %d)", known, quote(directedName(file, name)), directed.Line))
		}
	}
	return attributes
}

// directedName undoes the parser's joining of a relative name to the file's folder, which is no business of the output.
func directedName(file *token.File, name string) string {
	if name == "" {
		return "??"
	}
	folder := filepath.Dir(file.Name())
	for up := ""; folder != "/" && folder != "."; up, folder = up+"../", filepath.Dir(folder) {
		if rest, within := strings.CutPrefix(name, folder+"/"); within {
			return up + rest
		}
	}
	return name
}
