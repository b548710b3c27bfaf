// Package instrument rewrites Go source so that each access to memory that goroutines could share
// is a call into testing/weave/access. It edits text, and keeps positions with line directives.
package instrument

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/token"
	"go/types"
	"go/version"
	"strconv"
	"strings"
)

const (
	hooks = "_weave."
	// The hooks are generic. This is also the oldest version that a build constraint can ask for,
	// and it means the same as every older one.
	oldestLanguage = "go1.21"
	// From here on, each turn of a loop has its own variables.
	loopVariableLanguage = "go1.22"
)

// A unit is a type-checked package.
type unit struct {
	program *program
	fset    *token.FileSet
	pkg     *types.Package
	info    *types.Info
	files   []*ast.File
	sharing *sharing
}

type rewriter struct {
	*unit
	file     *ast.File
	source   []byte
	hoisted  map[ast.Expr]string
	names    int
	function *function
}

func (u *unit) rewrite(file *ast.File, source []byte) []byte {
	r := &rewriter{unit: u, file: file, source: source, hoisted: map[ast.Expr]string{}}
	var out strings.Builder
	head := bytes.TrimPrefix(source[:file.Name.End()-file.FileStart], []byte("\uFEFF"))
	if language := u.info.FileVersions[file]; language != "" && version.Compare(language, oldestLanguage) < 0 {
		out.WriteString("//go:build " + oldestLanguage + "\n\n")
		head = withoutConstraints(head)
	}
	fmt.Fprintf(&out, "//line %s:1:1\n%s", u.fset.File(file.FileStart).Name(), head)
	out.WriteString(`; import _weave "testing/weave/access"`)
	from := file.Name.End()
	for _, decl := range file.Decls {
		out.WriteString(r.between(from, decl.Pos()) + r.declaration(decl) + r.at(decl.End()))
		from = decl.End()
	}
	out.WriteString(r.between(from, file.FileEnd) + "\nvar _ = " + hooks + "Instrumented()\n" + r.valueMethods())
	return []byte(out.String())
}

// The file has been chosen for this build already.
func withoutConstraints(head []byte) []byte {
	var kept []byte
	for line := range bytes.Lines(head) {
		if text := string(bytes.TrimSpace(line)); constraint.IsGoBuild(text) || constraint.IsPlusBuild(text) {
			line = []byte("\n")
		}
		kept = append(kept, line...)
	}
	return kept
}

func (u *unit) hasOwnLoopVariables(file *ast.File) bool {
	language := u.info.FileVersions[file]
	return language == "" || version.Compare(language, loopVariableLanguage) >= 0
}

// Initialisers run before any model, so only the functions in them are rewritten.
func (r *rewriter) declaration(node ast.Node) string {
	switch node := node.(type) {
	case *ast.FuncDecl:
		if node.Body != nil && !forbidsCalls(node) {
			return r.between(node.Pos(), node.Body.Pos()) + r.withOutput(node, r.body(node.Type, node.Body))
		}
		return r.original(node)
	case *ast.FuncLit:
		return r.value(node)
	}
	return r.splice(node, r.declaration)
}

func (r *rewriter) between(from, to token.Pos) string {
	return string(r.source[from-r.file.FileStart : to-r.file.FileStart])
}

func (r *rewriter) original(node ast.Node) string { return r.between(node.Pos(), node.End()) }

// at makes the text that follows it stand at pos.
func (r *rewriter) at(pos token.Pos) string {
	position := r.fset.Position(pos)
	return fmt.Sprintf("/*line :%d:%d*/", position.Line, max(1, position.Column))
}

func children(parent ast.Node) (list []ast.Node) {
	ast.Inspect(parent, func(node ast.Node) bool {
		if _, isComment := node.(*ast.CommentGroup); node != nil && node != parent && !isComment {
			list = append(list, node)
		}
		return node == parent
	})
	return list
}

// splice is the node's text with each child replaced.
func (r *rewriter) splice(node ast.Node, replace func(child ast.Node) string) string {
	var out strings.Builder
	from := node.Pos()
	for _, child := range children(node) {
		if text := replace(child); text != r.original(child) {
			out.WriteString(r.between(from, child.Pos()) + " " + text + " " + r.at(child.End()))
			from = child.End()
		}
	}
	return out.String() + r.between(from, node.End())
}

func (r *rewriter) temporary() string {
	r.names++
	return "_weave" + strconv.Itoa(r.names)
}

// label is how a trace shows the expression.
func label(e ast.Expr) string { return quoted(types.ExprString(ast.Unparen(e))) }

func quoted(text string) string {
	if runes := []rune(text); len(runes) > 60 {
		text = string(runes[:57]) + "..."
	}
	return strconv.Quote(text)
}

func hook(name string, arguments ...string) string {
	return hooks + name + "(" + strings.Join(arguments, ", ") + ")"
}

func truth(value bool) string {
	if value {
		return hooks + "Yes"
	}
	return hooks + "No"
}

// shape is the underlying type, or that of all of a type parameter's types, or else nil.
func shape(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	if _, isParameter := types.Unalias(t).(*types.TypeParam); isParameter {
		return commonShape(t.Underlying())
	}
	return t.Underlying()
}

func commonShape(t types.Type) (common types.Type) {
	switch t := t.Underlying().(type) {
	case *types.Interface:
		for embedded := range t.EmbeddedTypes() {
			if common = commonShape(embedded); common != nil {
				break
			}
		}
	case *types.Union:
		for term := range t.Terms() {
			next := commonShape(term.Type())
			if next == nil || common != nil && !types.Identical(common, next) {
				return nil
			}
			common = next
		}
	default:
		return t
	}
	return common
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

func (u *unit) shapeOf(e ast.Expr) types.Type { return shape(u.info.TypeOf(e)) }
