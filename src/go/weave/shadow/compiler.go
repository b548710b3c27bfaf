package shadow

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// The compiler turns a call of one of sync/atomic's functions into an instruction, by its name,
// so no patch to that package can catch it, and the module cache takes no overlay. A shadow's
// compiler is therefore a script that renames those calls on their way to the real one.
// It also asks for the race detector's instrumentation, which the shadow's runtime receives.

// MarkVersion changes the compiler's answer to -V=full, so that Go's build cache keeps what it
// makes apart from plain builds. Change the mark with what this file does to a package.
func MarkVersion(version string) string { return strings.TrimSpace(version) + "+weave3" }

// The scheduler's own memory is no part of a model, nor is that of package testing.
func isWatched(path string) bool {
	return !strings.HasPrefix(path, "internal/heddle/") && path != "testing" && path != "internal/race"
}

const atomicFunction = `((?:Load|Store|Swap|CompareAndSwap|Add|And|Or)(?:Int32|Int64|Uint32|Uint64|Uintptr|Pointer))`

var isAtomicFunction = regexp.MustCompile("^" + atomicFunction + "$").MatchString

var compilerPath = filepath.Join("pkg", "tool", runtime.GOOS+"_"+runtime.GOARCH, "compile")

func compilerScript(helper, origin string) []byte {
	quote := func(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
	return fmt.Appendf(nil, "#!/bin/sh\nexec %s compile %s \"$@\"\n", quote(helper), quote(filepath.Join(origin, compilerPath)))
}

// CompilerArguments returns the real compiler's arguments, with renamed copies in place of
// the files that need it. The copies go beside the output, which the go command removes.
func CompilerArguments(given []string) ([]string, error) {
	arguments, err := expand(given)
	if err != nil {
		return nil, err
	}
	output, hasNosplit := slices.Index(arguments, "-o"), false
	for i, argument := range arguments {
		if output < 0 || !strings.HasSuffix(argument, ".go") || strings.HasPrefix(argument, "-") || arguments[max(0, i-1)] == "-p" {
			continue
		}
		text, err := os.ReadFile(argument)
		if err != nil {
			return nil, err
		}
		hasNosplit = hasNosplit || bytes.Contains(text, []byte("\n//go:nosplit"))
		renamed, err := renameAtomics(argument, text)
		if err != nil {
			return nil, err
		}
		if renamed == nil {
			continue
		}
		arguments[i] = filepath.Join(filepath.Dir(arguments[output+1]), fmt.Sprintf("weave%d_%s", i, filepath.Base(argument)))
		if err := os.WriteFile(arguments[i], renamed, 0o600); err != nil {
			return nil, err
		}
	}
	if path := slices.Index(arguments, "-p"); path >= 0 && isWatched(arguments[path+1]) {
		arguments = append([]string{"-race", "-d=checkptr=0"}, arguments...)
		// Instrumented and unoptimised, such a function outgrows the stack that the linker allows it.
		arguments = slices.DeleteFunc(arguments, func(flag string) bool { return hasNosplit && flag == "-N" })
	}
	return arguments, nil
}

// A long command line comes in a file of the go command's, one argument a line. Go 1.26 escapes
// an awkward one with backslashes, and Go 1.27 quotes it too.
func expand(given []string) (arguments []string, err error) {
	if len(given) != 1 || !strings.HasPrefix(given[0], "@") {
		return slices.Clone(given), nil
	}
	unescape := strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\"`, `"`, `\$`, "$", "\\`", "`")
	text, err := os.ReadFile(given[0][1:])
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSuffix(line, "\n")
		if quoted, isQuoted := strings.CutPrefix(line, `"`); isQuoted {
			line = strings.TrimSuffix(quoted, `"`)
		}
		arguments = append(arguments, unescape.Replace(line))
	}
	return arguments, err
}

// renameAtomics returns nil if there is nothing to rename. Syntax errors are left for the compiler.
func renameAtomics(path string, text []byte) ([]byte, error) {
	if !bytes.Contains(text, []byte("sync/atomic")) {
		return nil, nil
	}
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	file, err := parser.ParseFile(token.NewFileSet(), path, text, 0)
	if err != nil {
		return nil, nil
	}
	uses := atomicUses(file)
	if len(uses) == 0 {
		return nil, nil
	}
	for _, use := range slices.Backward(uses) {
		text = slices.Insert(text, int(use.Pos()-file.FileStart), []byte("Weave")...)
	}
	path, err = filepath.Abs(path)
	return append([]byte("//line "+path+":1:1\n"), text...), err
}

// An imported name is one that the parser finds no declaration for.
func atomicUses(file *ast.File) (uses []*ast.Ident) {
	var names []string
	for _, spec := range file.Imports {
		if strings.Trim(spec.Path.Value, "\"`") != "sync/atomic" {
			continue
		}
		if names = append(names, "atomic"); spec.Name != nil {
			names[len(names)-1] = spec.Name.Name
		}
	}
	isImported := map[ast.Expr]bool{}
	for _, name := range file.Unresolved {
		isImported[name] = true
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if isImported[node.X] && slices.Contains(names, node.X.(*ast.Ident).Name) && isAtomicFunction(node.Sel.Name) {
				uses = append(uses, node.Sel)
			}
		case *ast.Ident:
			if isImported[node] && slices.Contains(names, ".") && isAtomicFunction(node.Name) {
				uses = append(uses, node)
			}
		}
	}
	return uses
}
