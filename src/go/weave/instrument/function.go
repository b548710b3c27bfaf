package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// A function is the one whose body is being rewritten.
type function struct {
	prologue      string   // statements that the body has to start with
	sharedResults []string // a pointer to each, and its label
	hasGoto       bool
}

func forbidsCalls(decl *ast.FuncDecl) bool {
	if decl.Doc != nil {
		for _, comment := range decl.Doc.List {
			if strings.HasPrefix(comment.Text, "//go:nosplit") {
				return true
			}
		}
	}
	return false
}

func (r *rewriter) body(signature *ast.FuncType, block *ast.BlockStmt) string {
	outer := r.function
	defer func() { r.function = outer }()
	r.function = &function{}
	for node := range ast.Preorder(block) {
		if branch, ok := node.(*ast.BranchStmt); ok && branch.Tok == token.GOTO {
			r.function.hasGoto = true
		}
	}
	if signature.Results != nil {
		r.watchResults(signature.Results)
	}
	text := r.statement(block)
	if r.function.prologue == "" {
		return text
	}
	return "{ " + r.function.prologue + r.at(block.Lbrace+1) + text[1:]
}

// Named results are read after the last deferred call. Pointers reach them where they are shadowed.
func (r *rewriter) watchResults(results *ast.FieldList) {
	for _, field := range results.List {
		for _, name := range field.Names {
			if !r.sharing.isShared(r.variable(name)) {
				continue
			}
			pointer := r.temporary()
			result := pointer + ", " + label(name)
			r.function.prologue += pointer + " := &" + name.Name + "; defer " + hook("Inspected", result) + "; "
			r.function.sharedResults = append(r.function.sharedResults, result)
		}
	}
}

// The go command runs an example only if its last comment gives the output. Line directives are
// comments too, so that one is repeated after them.
func (r *rewriter) withOutput(decl *ast.FuncDecl, body string) string {
	if !strings.HasPrefix(decl.Name.Name, "Example") {
		return body
	}
	for _, group := range slices.Backward(r.file.Comments) {
		if encloses(decl.Body, group.Pos()) {
			return strings.TrimSuffix(body, "}") + "\n\n" + r.original(group) + "\n}"
		}
	}
	return body
}

// valueMethods declares the file's methods that copy their receiver, for access.Dispatch.
func (r *rewriter) valueMethods() (text string) {
	for _, decl := range r.file.Decls {
		method, ok := decl.(*ast.FuncDecl)
		if !ok || method.Recv == nil {
			continue
		}
		field := method.Recv.List[0]
		named, isNamed := types.Unalias(r.info.TypeOf(field.Type)).(*types.Named)
		if isNamed && named.TypeParams() == nil && len(field.Names) > 0 && !isBlank(field.Names[0]) {
			text += "var _ = " + hook("ReadBy["+r.original(field.Type)+"]", strconv.Quote(method.Name.Name)) + "\n"
		}
	}
	return text
}
