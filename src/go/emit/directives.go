package emit

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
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

// holdAddresses keeps what the uintptr arguments of a //go:uintptrescapes function point at alive until it returns.
func (f *function) holdAddresses(decl *ast.FuncDecl, declared *types.Signature) {
	if decl.Doc == nil || !slices.ContainsFunc(decl.Doc.List, func(line *ast.Comment) bool { return line.Text == "//go:uintptrescapes" }) {
		return
	}
	var addresses []string
	for parameter := range declared.Params().Variables() {
		t, spread := parameter.Type(), ""
		if isSlice(t) {
			t, spread = elementOf(t), ".. "
		}
		if basic := basicOf(t); basic != nil && basic.Kind() == types.Uintptr && parameter.Name() != "" && parameter.Name() != "_" {
			addresses = append(addresses, spread+f.variable(parameter).text)
		}
	}
	f.write(decl.Pos(), "using var %s = new GoHeld([%s]);", f.helperName("held"), strings.Join(addresses, ", "))
}
